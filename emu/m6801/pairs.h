/* The 6801's commonest ops in compiled C and threaded code, for which the interpreter has handlers in pairs.
 * Only speed depends on what is listed. */
#pragma once

// clang-format off
#define LEADERS(M, ...) \
    M(0xDE, LDX, DIRECT, , __VA_ARGS__) \
    M(0xEE, LDX, INDEXED, , __VA_ARGS__) \
    M(0xDF, STX, DIRECT, , __VA_ARGS__) \
    M(0xDC, LDD, DIRECT, , __VA_ARGS__) \
    M(0xEC, LDD, INDEXED, , __VA_ARGS__) \
    M(0xDD, STD, DIRECT, , __VA_ARGS__) \
    M(0xED, STD, INDEXED, , __VA_ARGS__) \
    M(0xE6, LDAB, INDEXED, , __VA_ARGS__) \
    M(0xD7, STAB, DIRECT, , __VA_ARGS__) \
    M(0xE7, STAB, INDEXED, , __VA_ARGS__) \
    M(0x08, INX, INHERENT, , __VA_ARGS__) \
    M(0x09, DEX, INHERENT, , __VA_ARGS__) \
    M(0x30, TSX, INHERENT, , __VA_ARGS__) \
    M(BLOCKS_POINTER_WORD, POINTER_WORD, memory, , __VA_ARGS__)

#define ENDERS(M, ...) \
    M(0x26, BNE, RELATIVE, , __VA_ARGS__) \
    M(0xBD, JSR, EXTENDED, , __VA_ARGS__) \
    M(0x6E, JMP, INDEXED, , __VA_ARGS__) \
    M(0x39, RTS, INHERENT, , __VA_ARGS__)
// clang-format on
