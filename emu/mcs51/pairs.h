/* The 8051's commonest ops in compiled C and threaded code, for which the interpreter has handlers in pairs.
 * Only speed depends on what is listed. */
#pragma once

// clang-format off
#define LEADERS(M, ...) \
    M(0xF5, MOV, DIRECT, ACC, __VA_ARGS__) \
    M(0xE5, MOV, ACC, DIRECT, __VA_ARGS__) \
    M(0x85, MOV, DIRECT, DIRECT, __VA_ARGS__) \
    M(0xE6, MOV, ACC, AT_RI, __VA_ARGS__) \
    M(0xE0, MOVX, ACC, AT_DPTR, __VA_ARGS__) \
    M(0xF0, MOVX, AT_DPTR, ACC, __VA_ARGS__) \
    M(0xE2, MOVX, ACC, AT_RI_PAGED, __VA_ARGS__) \
    M(0xF2, MOVX, AT_RI_PAGED, ACC, __VA_ARGS__) \
    M(0x24, ADD, ACC, IMMEDIATE, __VA_ARGS__) \
    M(0x34, ADDC, ACC, IMMEDIATE, __VA_ARGS__) \
    M(0x05, INC, DIRECT, NONE, __VA_ARGS__) \
    M(0x15, DEC, DIRECT, NONE, __VA_ARGS__) \
    M(0xA3, INC, DPTR_PAIR, NONE, __VA_ARGS__) \
    M(0xE4, CLR, ACC, NONE, __VA_ARGS__) \
    M(0xC0, PUSH, DIRECT, NONE, __VA_ARGS__) \
    M(0xD0, POP, DIRECT, NONE, __VA_ARGS__) \
    M(BLOCKS_POINTER_BYTE, POINTER_BYTE, ram, , __VA_ARGS__)

#define ENDERS(M, ...) \
    M(0x70, JNZ, RELATIVE, NONE, __VA_ARGS__) \
    M(0x73, JMP, AT_A_DPTR, NONE, __VA_ARGS__) \
    M(0x12, LCALL, ADDRESS16, NONE, __VA_ARGS__) \
    M(0x22, RET, NONE, NONE, __VA_ARGS__)
// clang-format on
