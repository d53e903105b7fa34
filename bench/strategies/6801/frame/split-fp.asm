summary: a parameter stack apart from the return stack, with frame pointers stacked beside the return addresses
source: J. M. Rees, "Split-stack Stack Frame Example: 6801"
option[cpu=6801]: alloc plain calls loop chain add inline
option[cpu=6801]: result registers stack
option: alloc plain
option: result registers
summary[alloc=loop|chain]: a parameter stack whose locals are cleared before its pointer moves, so an interrupt can spoil the zeros
include: parts/software.inc
include: parts/allocators.inc
base: locals
result: $result
cleanup[result=stack]: callee
sweep-flat[cpu=6801]: alloc=calls
sweep-flat[cpu=6801]: alloc=loop
sweep-flat[cpu=6801]: alloc=chain
sweep-flat[cpu=6801]: alloc=add
sweep-flat[cpu=6801]: alloc=inline
sweep-flat[cpu=6801]: result=stack
---
; The frame pointer is below the locals, so that they and the arguments are at positive offsets.
        .variable fp, 2, near

        .macro load_base
        ldx     fp
        .endm

        .macro push_arg bytes
        push_in_line bytes
        .endm

; Every `alloc` but `plain` clears the locals, whatever `clear` says, so
; those five can be compared with one another.
        .macro allocate_locals locals, keep
        .if alloc == "plain" || locals == 0
        allocate locals, keep
        .else
        set_aside keep
        .if alloc == "inline"
        allocate_cleared locals
        .else
        allocate_by_routine locals
        .endif
        take_back keep
        .endif
        .endm

; A function with nothing on the stack needs no frame.
        .macro enter locals, args, keep
        .if locals + args
        push_word fp, keep
        allocate_locals locals, keep
        stx     fp
        .endif
        .endm

; A result on the stack takes the place of the arguments.
        .macro leave locals, args, drop, keep
        .if result == "stack" && keep
        move_psp locals + drop - keep, keep
        .cause  args
        store_indexed keep == 4 ? 2 : 0, keep
        .if keep == 4
        ldd     upper
        std     0,x
        .endif
        .cause  frame
        .elif locals + drop
        move_psp locals + drop, keep
        .endif
        .if locals + args
        pull_word fp, keep
        .endif
        .endm

        .if result == "stack"
        .macro pop_result bytes
        ldx     psp
        .if bytes == 4
        ldd     0,x
        std     upper
        .endif
        .if bytes == 1
        ldab    0,x
        .else
        ldd     bytes - 2,x
        .endif
        move_psp bytes, bytes
        .endm

        .macro store_result
        pop_result 2
        std     __result
        .endm
        .endif
