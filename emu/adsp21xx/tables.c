/* The names and spellings of the ADSP-21xx's registers, conditions, computations and control clauses. */
#include "emu/adsp21xx/instruction.h"

enum { MOVABLE = ADSP_READABLE | ADSP_WRITABLE, DATA = MOVABLE | ADSP_BANKED };

#define REGISTER_INFO(name, bits, properties) [ADSP_##name] = {#name, bits, properties},
const adsp_register_info_t adsp_registers[ADSP_REGISTER_COUNT] = {
#include "emu/adsp21xx/registers.def"
};

const char *const adsp_condition_names[ADSP_CONDITION_COUNT] = {
    "EQ",     "NE",  "GT",  "LE", "LT",     "GE",     "AV",   "NOT AV",      "AC",
    "NOT AC", "NEG", "POS", "MV", "NOT MV", "NOT CE", "TRUE", "NOT FLAG_IN", "FLAG_IN",
};

const char *adsp_termination_name(adsp_condition_t repeats_while)
{
    if (repeats_while == ADSP_IF_NOT_CE)
        return "CE";
    return repeats_while == ADSP_ALWAYS ? "FOREVER" : adsp_condition_names[repeats_while ^ 1];
}

#define PRODUCTS(function, syntax, zero_syntax)                                                              \
    [function] = {syntax, zero_syntax, "SS", true, true}, {syntax, NULL, "SU", true, true},                  \
    {syntax, NULL, "US", true, true},                                                                        \
    {                                                                                                        \
        syntax, NULL, "UU", true, true                                                                       \
    }
#define SHIFTS(function, name)                                                                               \
    [function] = {name " x", NULL, "HI", true, true}, {"SR OR " name " x", NULL, "HI", true, true},          \
    {name " x", NULL, "LO", true, true},                                                                     \
    {                                                                                                        \
        "SR OR " name " x", NULL, "LO", true, true                                                           \
    }

const adsp_function_info_t adsp_functions[ADSP_FUNCTION_COUNT] = {
    [ADSP_MULTIPLY_ROUNDED] = {"x * y", NULL, "RND", true, true},
    [ADSP_ADD_PRODUCT_ROUNDED] = {"MR + x * y", "MR (RND)", "RND", true, true},
    [ADSP_SUBTRACT_PRODUCT_ROUNDED] = {"MR - x * y", NULL, "RND", true, true},
    PRODUCTS(ADSP_MULTIPLY, "x * y", "0"),
    PRODUCTS(ADSP_ADD_PRODUCT, "MR + x * y", "MR"),
    PRODUCTS(ADSP_SUBTRACT_PRODUCT, "MR - x * y", NULL),

    [ADSP_PASS_Y] = {"PASS y", "PASS 0", NULL, false, true},
    [ADSP_Y_PLUS_1] = {"y + 1", "PASS 1", NULL, false, true},
    [ADSP_X_PLUS_Y_CARRY] = {"x + y + C", "x + C", NULL, true, true},
    [ADSP_X_PLUS_Y] = {"x + y", "PASS x", NULL, true, true},
    [ADSP_NOT_Y] = {"NOT y", "NOT 0", NULL, false, true},
    [ADSP_MINUS_Y] = {"-y", NULL, NULL, false, true},
    [ADSP_X_MINUS_Y_BORROW] = {"x - y + C - 1", "x + C - 1", NULL, true, true},
    [ADSP_X_MINUS_Y] = {"x - y", "x - 0", NULL, true, true},
    [ADSP_Y_MINUS_1] = {"y - 1", "PASS -1", NULL, false, true},
    [ADSP_Y_MINUS_X] = {"y - x", "-x", NULL, true, true},
    [ADSP_Y_MINUS_X_BORROW] = {"y - x + C - 1", "-x + C - 1", NULL, true, true},
    [ADSP_NOT_X] = {"NOT x", NULL, NULL, true, false},
    [ADSP_X_AND_Y] = {"x AND y", "x AND 0", NULL, true, true},
    [ADSP_X_OR_Y] = {"x OR y", "x OR 0", NULL, true, true},
    [ADSP_X_XOR_Y] = {"x XOR y", "x XOR 0", NULL, true, true},
    [ADSP_ABS_X] = {"ABS x", NULL, NULL, true, false},

    SHIFTS(ADSP_LSHIFT, "LSHIFT"),
    SHIFTS(ADSP_ASHIFT, "ASHIFT"),
    SHIFTS(ADSP_NORM, "NORM"),
    [ADSP_EXP_HI] = {"EXP x", NULL, "HI", true, false},
    [ADSP_EXP_HIX] = {"EXP x", NULL, "HIX", true, false},
    [ADSP_EXP_LO] = {"EXP x", NULL, "LO", true, true},
    [ADSP_EXPADJ] = {"EXPADJ x", NULL, NULL, true, false},
};

#define RESULT_BUS ADSP_AR, ADSP_MR0, ADSP_MR1, ADSP_MR2, ADSP_SR0, ADSP_SR1

const adsp_register_t adsp_x_operands[3][8] = {
    [ADSP_MAC] = {ADSP_MX0, ADSP_MX1, RESULT_BUS},
    [ADSP_ALU] = {ADSP_AX0, ADSP_AX1, RESULT_BUS},
    [ADSP_SHIFTER] = {ADSP_SI, ADSP_NONE, RESULT_BUS},
};

const adsp_register_t adsp_y_operands[2][4] = {
    [ADSP_MAC] = {ADSP_MY0, ADSP_MY1, ADSP_MF, ADSP_ZERO},
    [ADSP_ALU] = {ADSP_AY0, ADSP_AY1, ADSP_AF, ADSP_ZERO},
};

/* clang-format off */
#define MODE(name, bit) \
    {"DIS", #name, 3 << (bit), 2 << (bit), ADSP_DO_MODES, ADSP_##name}, \
    {"ENA", #name, 3 << (bit), 3 << (bit), ADSP_DO_MODES, ADSP_##name}
#define PIN(name, pin) \
    {"TOGGLE", name, 3 << 2 * (pin), 1 << 2 * (pin), ADSP_DO_FLAGS, pin}, \
    {"RESET", name, 3 << 2 * (pin), 2 << 2 * (pin), ADSP_DO_FLAGS, pin}, \
    {"SET", name, 3 << 2 * (pin), 3 << 2 * (pin), ADSP_DO_FLAGS, pin}
/* clang-format on */

const adsp_control_t adsp_controls[] = {
    MODE(SEC_REG, 4),
    MODE(BIT_REV, 6),
    MODE(AV_LATCH, 8),
    MODE(AR_SAT, 10),
    MODE(M_MODE, 12),
    MODE(TIMER, 14),
    MODE(G_MODE, 2),
    PIN("FLAG_OUT", 0),
    PIN("FL0", 1),
    PIN("FL1", 2),
    PIN("FL2", 3),
    {"PUSH", "STS", ADSP_POP_STS, ADSP_PUSH_STS, ADSP_DO_STACKS, 0},
    {"POP", "STS", ADSP_POP_STS, ADSP_POP_STS, ADSP_DO_STACKS, 0},
    {"POP", "CNTR", ADSP_POP_CNTR, ADSP_POP_CNTR, ADSP_DO_STACKS, 0},
    {"POP", "PC", ADSP_POP_PC, ADSP_POP_PC, ADSP_DO_STACKS, 0},
    {"POP", "LOOP", ADSP_POP_LOOP, ADSP_POP_LOOP, ADSP_DO_STACKS, 0},
    {"DIS", "INTS", ADSP_ENA_INTS, ADSP_DIS_INTS, ADSP_DO_STACKS, 0},
    {"ENA", "INTS", ADSP_ENA_INTS, ADSP_ENA_INTS, ADSP_DO_STACKS, 0},
};

const size_t adsp_control_count = sizeof adsp_controls / sizeof *adsp_controls;
