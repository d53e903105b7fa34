#!/bin/bash
# Images and symbol maps, in and out. The records here are worked by hand.
# shellcheck source=bench/tests/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

printf ' org $1000\ngo ldaa #$2a\n staa $80\ndone bra done\n org $fffe\n fdb go\n' >small.asm
stackbench build small.asm --cpu 6801 -o small.s19 --map symbols.txt
equal "S-records are written" "$(<small.s19)" $'S1091000862A978020FE01\nS105FFFE1000ED\nS9030000FC'
equal "a map is written" "$(<symbols.txt)" $'1000 go\n1004 done'
stackbench build small.asm --cpu 6801 -o small.hex
equal "Intel HEX is written" "$(<small.hex)" $':06100000862A978020FE05\n:02FFFE001000F1\n:00000001FF'
stackbench build small.asm --cpu 6801 -o small.bin
equal "a 6801 binary ends at FFFF" "$(wc -c <small.bin)" 61440

printf 'S00600004844521B\r\nS105FFFE1000ED\r\ns1091000862a978020fe01\r\n\r\nS5030002FA\r\nS9030000FC\r\n\032' >'messy é.S19'
for image in small.s19 small.hex small.bin 'messy é.S19'; do
    run stackbench run "$image" --cpu 6801 --map symbols.txt --until 'done' --dump M:80:1 --format csv
    equal "$image runs from reset" "$(field cycles) $(field dump)" "5 2A"
done

printf '\x86\x2a\x20\xfe' >raw.bin
run stackbench run raw.bin --cpu 6801 --entry 0x2000 --until 0x2002 --format csv
equal "a bare binary goes to its entry" "$(field cycles)" 2

printf -- '--- Symbol List (sorted by symbol)\n0.l    1002\nend    1004   (R )\n--- End of Symbol List.\n' >dasm.sym
printf 'Crasm 1.8:  page  1\n1000 862A  1  go ldaa #42\nERRORS:  0\n?1004   Abs END\n' >crasm.lst
for map in dasm.sym crasm.lst; do
    run stackbench run small.s19 --cpu 6801 --map $map --until end --format csv
    equal "$map names an address" "$(field cycles)" 5
done
refuses "an unknown symbol" 1 "the nearest is done" stackbench run small.s19 --cpu 6801 --map symbols.txt --until dome

printf ' mov 0b1h,#2\n lcall far\n sjmp $\n .bank 2\nfar: mov 30h,#7\n ret\n' >banked.asm
stackbench build banked.asm --cpu 8051 -o banked.ihx
has "a bank has a type 04 record" "$(<banked.ihx)" $':020000040002F8\n:0480000075300722AE'
run stackbench run banked.ihx --cpu 8051 --until 0x6 --dump I:30:1 --format csv
equal "a banked image runs" "$(field cycles) $(field dump) $(field code_bytes) $(field common_bytes)" "8 07 12 8"
refuses "a bank out of the mask's reach" 1 "banked.ihx:3: this is in bank 2" stackbench run banked.ihx --cpu 8051 --bank-mask 1

bad() {
    printf '%b' "$2" >"$1"
    refuses "$3" 1 "$1:$3" stackbench run "$1" --cpu 8051
}
bad sum.ihx ':0100000000FF\n:0100010000FF\n:00000001FF\n' "2: the checksum is FF, and should be FE"
bad overlap.ihx ':020000000000FE\n:0100010000FE\n:00000001FF\n' "2: this overlaps what line 1 puts at 0x0001"
bad cut.ihx ':0100000000FF\n' "1: there is no end record"
bad short.ihx ':0100000000\n' "1: the record has 10 hex digits, and its count calls for 12"
bad count.s19 'S104000000FB\nS5030002FA\n' "2: this counts 2 data records, and there are 1"
bad text.s19 'hello\n' "1: expected a record"
