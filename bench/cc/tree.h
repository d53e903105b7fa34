/* The parsed program: typed trees in which every conversion is explicit, constants are folded, and break,
 * continue and case have become numbered labels. */
#pragma once

#include "bench/cc/type.h"

typedef struct node node_t;
typedef struct symbol symbol_t;
typedef VECTOR(node_t *) node_list_t;
typedef VECTOR(symbol_t *) symbol_list_t;

typedef enum {
    NODE_CONSTANT,    /* value */
    NODE_SYMBOL,      /* symbol */
    NODE_LITERAL,     /* symbol, initialised each time that this is reached */
    NODE_DEREFERENCE, /* *left */
    NODE_MEMBER,      /* left.member */
    NODE_ADDRESS,     /* &left */
    NODE_CONVERT,     /* (type)left */
    NODE_ARITHMETIC,  /* left op right, or op left; what is added to a pointer is already in cells */
    NODE_COMPARE,     /* left condition right */
    NODE_AND,
    NODE_OR,
    NODE_CHOICE, /* test ? left : right */
    NODE_COMMA,
    NODE_ASSIGN,
    NODE_UPDATE, /* left = right, where right has a NODE_OLD_VALUE; is_postfix yields that */
    NODE_OLD_VALUE,
    NODE_CALL,       /* left(list) */
    NODE_STATEMENTS, /* ({ list left; }) */

    /* Statements have no type. Any expression may stand as one. */
    NODE_INITIALIZE, /* symbol */
    NODE_UNLESS,     /* to label unless test */
    NODE_WHEN,       /* to label if test */
    NODE_SWITCH,     /* by test to the one of list that has its value, or else to label */
    NODE_LABEL,      /* label; value if it is a case */
    NODE_GOTO,       /* label */
    NODE_RETURN,     /* left, or nothing */
} node_kind_t;

struct node {
    node_kind_t kind;
    ir_op_t op;
    ir_condition_t condition;
    uint32_t label;
    unsigned depth;
    bool has_call, is_postfix, has_default;
    const type_t *type;
    place_t place;
    node_t *test, *left, *right;
    node_list_t list;
    int64_t value;
    symbol_t *symbol;
    const member_t *member;
};

/* One part of an initialiser. Later parts override earlier ones, and one without a value clears. */
typedef struct {
    member_t where; /* its offset is from the start of the whole object */
    node_t *value;
} initial_t;

typedef enum {
    SYMBOL_LOCAL,
    SYMBOL_GLOBAL,
    SYMBOL_FUNCTION,
    SYMBOL_TYPEDEF,
    SYMBOL_ENUMERATOR
} symbol_kind_t;

struct symbol {
    symbol_kind_t kind;
    const char *name;
    const type_t *type;
    place_t place;
    bool is_external, is_defined, is_initialized, is_string;
    bool may_repeat; /* an inline or weak definition, which gives way to another */
    bool address_taken;
    node_t *constant; /* the value of an enumerator or a const integer */
    VECTOR(initial_t) initials;

    symbol_list_t parameters;
    const type_t *defined_type; /* of a function, with the parameters as its callers pass them */
    node_t *body;
    uint32_t label_count;
    int bank;

    ir_operand_t home; /* given when it is lowered */
};

/* A constant, or an offset from a global or a function. */
typedef struct {
    symbol_t *symbol;
    int64_t value;
} static_value_t;

/* False if the value is not known before the program runs. */
bool cc_static_value(const node_t *node, static_value_t *result);

/* Parses a translation unit, and adds the functions and globals that it defines, in source order. */
void cc_parse(const types_t *types, const token_t *tokens, symbol_list_t *definitions);

/* Links the definitions into a program and optimises it. The place is for an error about the whole. */
ir_program_t *cc_link(const types_t *types, const symbol_list_t *definitions, place_t place);
