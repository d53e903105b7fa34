{ Division. No routine calls another or opens a DO loop, so each takes one entry of the PC stack.
  DIVQ is exact only for a divisor below 0x8000. With AF clear, DIVS does nothing but shift the dividend's top bit
  into AF and clear AQ, which is what the first DIVQ needs. }

{ AR = AR / SR0. The sign of SR1 is that of the quotient. }
        .routine __divide_signed, body
        ay0 = ar;
        ar = sr0 xor ay0;
        ar = abs sr0, sr1 = ar;
        ar = pass ay0, sr0 = ar;
        ar = abs ar;
        jump divide_magnitudes;
        .endroutine

        .routine __divide_unsigned, body
        sr1 = 0;
divide_magnitudes:
        af = pass sr0, ay0 = ar;
        if lt jump large_divisor;
        af = pass 0;
        divs af, sr0;
        .rept 16
        divq sr0;
        .endr
give_sign:
        af = pass sr1, ar = ay0;
        if lt ar = -ay0;
        rts;
large_divisor:                          { it goes once or not at all }
        af = ay0 - sr0;
        ay0 = 0;
        if not ac jump give_sign;
        ay0 = 1;
        jump give_sign;
        .endroutine

        .macro negate_if_negative sign, high, low
        af = pass sign;
        if ge jump done;
        ar = -low;
        ar = -high + c - 1, low = ar;
        high = ar;
done:
        .endm

{ SR = SR / AX1:AX0, with the remainder in MR1:MR0. MY0 has the sign of the quotient and SI that of the remainder. }
        .routine __divide_long_signed, body
        ay0 = sr1;
        ar = ax1 xor ay0, si = sr1;
        my0 = ar;
        negate_if_negative sr1, sr1, sr0;
        negate_if_negative ax1, ax1, ax0;
        jump divide_long_magnitudes;
        .endroutine

        .routine __divide_long_unsigned, body
        si = 0;
        my0 = 0;
divide_long_magnitudes:
        af = pass ax1, mr0 = sr0;
        if ne jump bit_by_bit;
        af = pass ax0, ay0 = sr1;
        if lt jump bit_by_bit;

        af = pass 0;                    { a short divisor: 32 steps, with the low word put in after 15 }
        divs af, ax0;
        cntr = 15;
high_word:
        divq ax0;
        if not ce jump high_word;
        ar = ay0;
        ay0 = mr0;
        cntr = 17;
low_word:
        divq ax0;
        if not ce jump low_word;
        sr = lshift ar by 1 (hi);
        ar = 1;
        ar = ar and af, sr0 = ay0;      { the 16th bit of the quotient has gone on into AF }
        af = pass ar, ay1 = my0;
        ar = sr1 or af, my0 = ax0;
        mr = mr - sr0 * my0 (uu), sr1 = ar;
        mr1 = 0;
        my0 = ay1;
        jump give_long_signs;

bit_by_bit:                             { the carry takes each bit of the quotient round to the bottom of SR }
        mr = 0;
        cntr = 32;
next_bit:
        double_quotient;
        ay0 = mr0;
        ar = mr0 + ay0 + c, ay1 = mr1;
        ar = mr1 + ay1 + c, ay0 = ar;
        ar = ay0 - ax0, ay1 = ar;
        ar = ay1 - ax1 + c - 1, mr0 = ar;
        mr1 = ar;
        if ac jump fitted;
        mr0 = ay0;
        mr1 = ay1;
fitted: if not ce jump next_bit;
        double_quotient;

give_long_signs:
        ar = my0;
        negate_if_negative ar, sr1, sr0;
        ar = si;
        negate_if_negative ar, mr1, mr0;
        rts;
        .endroutine

        .macro double_quotient
        ay0 = sr0;
        ar = sr0 + ay0 + c, ay0 = sr1;
        ar = sr1 + ay0 + c, sr0 = ar;
        sr1 = ar;
        .endm
