/* The ADSP-21xx's commonest ops in compiled C, threaded code and filters, for which the interpreter has
 * handlers in pairs. Only speed depends on what is listed. */
#pragma once

// clang-format off
#define LEADERS(M, ...) \
    M(OP_MOVE, MOVE, , , __VA_ARGS__) \
    M(OP_SET_INDEX, SET_INDEX, , , __VA_ARGS__) \
    M(OP_SET_MODIFIER, SET_MODIFIER, , , __VA_ARGS__) \
    M(OP_MODIFY, MODIFY, NEAR, , __VA_ARGS__) \
    M(OP_READ, READ, NEAR, , __VA_ARGS__) \
    M(OP_READ_THREAD, READ_THREAD, , , __VA_ARGS__) \
    M(OP_WRITE, WRITE, NEAR, , __VA_ARGS__) \
    M(OP_READ_DIRECT, READ_DIRECT, NEAR, , __VA_ARGS__) \
    M(OP_READ_PM, READ_PM, NEAR, , __VA_ARGS__) \
    M(OP_CALL_IN_LINE, CALL_IN_LINE, , , __VA_ARGS__) \
    M(OP_RETURN_IN_LINE, RETURN_IN_LINE, , , __VA_ARGS__) \
    M(ADSP_X_AND_Y, COMPUTE, ADSP_X_AND_Y, , __VA_ARGS__) \
    M(ADSP_X_PLUS_Y, COMPUTE, ADSP_X_PLUS_Y, , __VA_ARGS__) \
    M(ADSP_X_MINUS_Y, COMPUTE, ADSP_X_MINUS_Y, , __VA_ARGS__)

#define ENDERS(M, ...) \
    M(OP_JUMP_IF_EQ, JUMP_IF, OP_JUMP_IF_EQ, , __VA_ARGS__) \
    M(OP_JUMP_IF_NE, JUMP_IF, OP_JUMP_IF_NE, , __VA_ARGS__) \
    M(OP_WRITE_DIRECT, WRITE_DIRECT, NEAR, , __VA_ARGS__) \
    M(OP_JUMP_INDIRECT, JUMP_INDIRECT, , , __VA_ARGS__) \
    M(OP_SET_OVERLAY, SET_OVERLAY, , , __VA_ARGS__) \
    M(OP_END_LOOP, END_LOOP, , , __VA_ARGS__) \
    M(OP_POP_PC, POP_PC, , , __VA_ARGS__) \
    M(OP_JUMP_TO_MOVED, JUMP_TO_MOVED, , , __VA_ARGS__) \
    M(OP_JUMP_TO_LOADED, JUMP_TO_LOADED, , , __VA_ARGS__) \
    M(OP_COPY_OVERLAY, COPY_OVERLAY, , , __VA_ARGS__) \
    M(OP_RETURN, RETURN, , , __VA_ARGS__)
// clang-format on
