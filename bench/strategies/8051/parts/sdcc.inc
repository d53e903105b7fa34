; What the SDCC tool chains share. Each names its convention first.
kind: toolchain
cpu: 8051
option: model large medium small
option: sdcc sdcc *      ; the compiler
option: flags *          ; more of its flags, between blanks or plus signs
option: trampoline *     ; an sdas8051 file to link in place of its bank trampoline
command: {here}/sdcc-build '$sdcc' {out} $convention $model '$flags' '$trampoline' {banks} {iram} {defines} {sources}
image: program.ihx
map: program.map
figures: figures.map
