; Arithmetic and logic. Each unit has its own result register: AR, MR or SR. The second forms draw a cell that is
; still in memory to an X register, where it can meet a constant.
primitive plus:       +      ( left:any right:any -- n:ar ) macro=binary operator=+
primitive plus_by:    +      ( left:x right:number -- n:ar ) macro=binary operator=+
primitive minus:      -      ( left:any right:any -- n:ar ) macro=binary operator=-
primitive minus_by:   -      ( left:x right:number -- n:ar ) macro=binary operator=-
primitive bit_and:    and    ( left:any right:any -- n:ar ) macro=binary operator=and
primitive and_with:   and    ( left:x right:number -- n:ar ) macro=binary operator=and
primitive bit_or:     or     ( left:any right:any -- n:ar ) macro=binary operator=or
primitive bit_xor:    xor    ( left:any right:any -- n:ar ) macro=binary operator=xor
primitive one_plus:   1+     ( left:alu -- n:ar ) macro=with_one operator=+
primitive one_minus:  1-     ( left:alu -- n:ar ) macro=with_one operator=-
primitive negate:     negate ( left:alu -- n:ar ) macro=unary operator=-
primitive invert:     invert ( left:alu -- n:ar ) macro=unary operator=not
primitive absolute:   abs    ( left:x -- n:ar )   macro=unary operator=abs
primitive least:      min    ( left:ar right:ay0 -- left' ) commutes macro=choose condition=gt
primitive greatest:   max    ( left:ar right:ay0 -- left' ) commutes macro=choose condition=lt
primitive d_plus:     d+     ( lower:x upper lower2:ay0 upper2 -- sum:sr0 carried:ar )

primitive two_star:   2*     ( n:result -- shifted:sr0 ) macro=shift_by kind=lshift count=1
primitive two_slash:  2/     ( n:result -- shifted:sr0 ) macro=shift_by kind=ashift count=-1
primitive zero_less:  0<     ( n:result -- shifted:sr0 ) macro=shift_by kind=ashift count=-15
primitive left_shift: lshift ( n:result count:register|number -- shifted:sr0 ) macro=shift kind=lshift sign=1
primitive right_shift: rshift ( n:result count:register|number -- shifted:sr0 ) macro=shift kind=norm sign=-1

primitive star:       *      ( left:result right:my1 -- lower:mr0 ) commutes changes=mr1 macro=multiply signs=uu
primitive um_star:    um*    ( left:result right:my1 -- lower:mr0 upper:mr1 ) commutes macro=multiply signs=uu
primitive m_star:     m*     ( left:result right:my1 -- lower:mr0 upper:mr1 ) commutes macro=multiply signs=ss
primitive um_mod:     um/mod ( lower:mr0 upper:mr1 divisor:ax0 -- lower' quotient:ay0 ) changes=upper,ar,sr0
---
{ One operation of the ALU on cells that may be anywhere. Unless one is in an X register and the other in AY0,
  one of them goes by way of a scratch register of the class that is missing. }
        .macro operate to, left, left_in, operator, right, right_in
        .if left_in == "number" || left_in == "address"
        .if right_in == "ay0" || right_in == "number" || right_in == "address"
        sr1 = left;
        operate to, sr1, "sr1", operator, right, right_in;
        .else
        ay1 = left;
        to = ay1 operator right;
        .endif
        .elif right_in == "number"
        operate_on_number to, left, left_in, operator, right;
        .elif left_in == "ay0" && right_in == "address"
        sr1 = right;
        to = left operator sr1;
        .elif left_in == "ay0" || right_in == "ay0"
        to = left operator right;
        .else
        ay1 = right;
        to = left operator ay1;
        .endif
        .endm

{ An instruction can hold a number that has one bit set, or one bit clear; a sum may use its negative instead. }
        .macro operate_on_number to, left, left_in, operator, number
        .set adds, operator == "+" || operator == "-"
        .set one_set, (number & (number - 1)) == 0
        .set one_clear, number != 0xFFFF && (~number & (~number - 1) & 0xFFFF) == 0
        .set negative_fits, (-number & (-number - 1) & 0xFFFF) == 0 || ((number - 1) & (number - 2)) == 0
        .if left_in == "ay0" && adds && number == 1 && to == "ar"
        to = left operator 1;
        .elif left_in != "ay0" && (number == 0 || (to == "ar" && (one_set || one_clear || (adds && negative_fits))))
        to = left operator number;
        .else
        operate to, left, left_in, operator, number, "address";
        .endif
        .endm

        .macro binary left, left_in, operator, right, right_in
        operate ar, left, left_in, operator, right, right_in;
        .endm

        .macro with_one left, operator
        ar = left operator 1;
        .endm

        .macro unary left, operator
        ar = operator left;
        .endm

        .macro choose condition
        none = ar - ay0;
        if condition ar = pass ay0;
        .endm

        .macro d_plus lower, upper, upper2
        sr1 = upper;
        ar = lower + ay0, ay1 = upper2;
        ar = sr1 + ay1 + c, sr0 = ar;
        .endm

        .macro shift_by kind, n, count
        sr = kind n by count (lo);
        .endm

{ NORM shifts the other way from LSHIFT, which saves negating a count. }
        .macro shift kind, sign, n, count, count_in
        .if count_in == "number"
        shift_by lshift, n, sign * (count < 16 ? count : 16);
        .else
        se = count;
        sr = kind n (lo);
        .endif
        .endm

        .macro multiply left, signs
        mr = left * my1 (signs);
        .endm

        .macro um_mod
        .if defined(copies_primitives)
        call divide_mixed_routine;
        .else
        divide_mixed;
        .endif
        .endm

        .routine divide_mixed_routine, body
        divide_mixed;
        rts;
        .endroutine

{ MR1:MR0 / AX0 leaves the quotient in AY0 and the remainder in MR0. DIVQ takes a divisor of 15 bits and gives no
  remainder; a wider one goes by shifting and subtracting. AY1 keeps the count of a DO loop meanwhile. }
        .macro divide_mixed
        ar = pass af, my0 = ax0;
        af = pass ax0, ay1 = ar;
        cntr = 16;
        if ge jump narrow;
        af = pass mr0, mr0 = mr1;
        do next_bit until ce;
        ar = pass af, ay0 = mr0;
        af = ar + af;
        ar = mr0 + ay0 + c;
        ay0 = ar;
        if ac jump fits;
        none = ay0 - ax0;
        if not ac jump next_bit;
fits:   ar = ay0 - ax0;
        af = af + 1;
next_bit:
        mr0 = ar;
        ar = pass af;
        ay0 = ar;
        jump divided;
narrow: sr = lshift mr1 by 1 (hi);
        sr = sr or lshift mr0 by 1 (lo);
        af = pass sr1, ay0 = sr0;
        astat = 0;
        do one_bit until ce;
one_bit:
        divq ax0;
        mx0 = ay0;
        mr = mr - mx0 * my0 (uu);
divided:
        af = pass ay1;
        .endm
