/* Makes, measures and compares types. */
#include "bench/cc/type.h"

#include "bench/base/limits.h"

#include <inttypes.h>

types_t *types_new(arena_t *arena, const target_t *target)
{
    unsigned cell_bits = 8 * target->data_cell_bytes;
    const unsigned bits[RANK_COUNT] = {1, 8, cell_bits, cell_bits, 16, 16, 32};
    types_t *types = ARENA_NEW(arena, types_t);
    *types = (types_t){.arena = arena, .target = target, .void_type = {.kind = TYPE_VOID, .cells = 1}};
    for (rank_t rank = 0; rank < RANK_COUNT; rank++)
        for (int is_signed = 0; is_signed < 2; is_signed++)
            types->integers[rank][is_signed] = (type_t){.kind = TYPE_INTEGER,
                                                        .cells = MAX(bits[rank] / cell_bits, 1),
                                                        .rank = rank,
                                                        .bits = bits[rank],
                                                        .is_signed = is_signed};
    return types;
}

const type_t *type_integer(const types_t *types, rank_t rank, bool is_signed)
{
    return &types->integers[rank][is_signed];
}

const type_t *type_int(const types_t *types)
{
    return type_integer(types, RANK_INT, true);
}

static void derive(type_t *type, type_kind_t kind, const type_t *base, place_t place)
{
    type->kind = kind;
    type->base = base;
    type->depth = MAX(type->depth, (kind == TYPE_ARRAY ? type_nesting(base) : base->depth) + 1);
    if (type->depth > LIMIT_NESTING)
        fail_at(place, "a type is nested deeper than the limit of %d", LIMIT_NESTING);
}

const type_t *type_pointer(const types_t *types, const type_t *base, place_t place)
{
    type_t *type = ARENA_NEW(types->arena, type_t);
    derive(type, TYPE_POINTER, base, place);
    unsigned bytes = base->kind == TYPE_FUNCTION ? 2 : types->target->pointer_bytes;
    type->bits = 8 * bytes;
    type->cells = bytes / types->target->data_cell_bytes;
    return type;
}

const type_t *type_array(const types_t *types, const type_t *element, int64_t length, place_t place)
{
    if (!type_is_complete(element))
        fail_at(place, "an array cannot hold %s, which has no known size", type_describe(types, element));
    int64_t size = length * MAX(type_cells(element), 1);
    if (size > LARGEST_OBJECT_CELLS)
        fail_at(place, "the array's size, %" PRId64 ", is over the limit of %d", size, LARGEST_OBJECT_CELLS);
    type_t *type = ARENA_NEW(types->arena, type_t);
    derive(type, TYPE_ARRAY, element, place);
    type->qualifiers = element->qualifiers;
    type->length = (int32_t)length;
    type->cells = (uint32_t)MAX(length, 0) * type_cells(element);
    return type;
}

const type_t *type_function(type_t *function, const type_t *result, place_t place)
{
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        fail_at(place, "a function cannot return %s", result->kind == TYPE_ARRAY ? "an array" : "a function");
    VECTOR_EACH (parameter, function->parameters)
        function->depth = MAX(function->depth, parameter->type->depth + 1);
    derive(function, TYPE_FUNCTION, result, place);
    function->cells = 1;
    return function;
}

const type_t *type_qualified(const types_t *types, const type_t *type, unsigned qualifiers)
{
    if (!(qualifiers & ~type->qualifiers) || type->kind == TYPE_FUNCTION)
        return type;
    type_t *copy = arena_copy(types->arena, type, sizeof *type);
    copy->qualifiers |= qualifiers;
    if (type->kind == TYPE_ARRAY)
        copy->base = type_qualified(types, type->base, qualifiers);
    return copy;
}

const type_t *type_unqualified(const types_t *types, const type_t *type)
{
    if (!type->qualifiers)
        return type;
    type_t *copy = arena_copy(types->arena, type, sizeof *type);
    copy->qualifiers = 0;
    return copy;
}

const type_t *type_promoted(const types_t *types, const type_t *type)
{
    if (type->kind != TYPE_INTEGER)
        return type;
    return type_integer(types, MAX(type->rank, RANK_INT), type->is_signed || type->bits < 16);
}

const type_t *type_common(const types_t *types, const type_t *left, const type_t *right)
{
    left = type_promoted(types, left);
    right = type_promoted(types, right);
    if (left->rank != right->rank)
        return left->rank > right->rank ? left : right;
    return left->is_signed ? right : left;
}

uint32_t type_cells(const type_t *type)
{
    return type->record ? type->record->cells : type->cells;
}

unsigned type_nesting(const type_t *type)
{
    return type->record ? type->record->depth : type->depth;
}

bool type_is_complete(const type_t *type)
{
    if (type->record)
        return type->record->is_complete;
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION && type->length != UNKNOWN_LENGTH;
}

bool type_is_scalar(const type_t *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_POINTER;
}

bool type_is_bool(const type_t *type)
{
    return type->kind == TYPE_INTEGER && type->rank == RANK_BOOL;
}

static bool parameters_compatible(const type_t *left, const type_t *right)
{
    if (!left->has_prototype || !right->has_prototype)
        return true;
    if (left->parameters.count != right->parameters.count || left->is_variadic != right->is_variadic)
        return false;
    for (size_t index = 0; index < left->parameters.count; index++)
        if (!type_compatible(left->parameters.items[index].type, right->parameters.items[index].type))
            return false;
    return true;
}

bool type_compatible(const type_t *left, const type_t *right)
{
    if (left == right)
        return true;
    if (left->kind != right->kind)
        return false;
    switch (left->kind) {
    case TYPE_INTEGER: return left->rank == right->rank && left->is_signed == right->is_signed;
    case TYPE_POINTER:
        return left->base->qualifiers == right->base->qualifiers && type_compatible(left->base, right->base);
    case TYPE_ARRAY:
        return type_compatible(left->base, right->base) &&
               (left->length == right->length || MIN(left->length, right->length) == UNKNOWN_LENGTH);
    case TYPE_FUNCTION: return type_compatible(left->base, right->base) && parameters_compatible(left, right);
    default: return left->record == right->record;
    }
}

int64_t type_wrap(const type_t *type, int64_t value)
{
    if (type_is_bool(type))
        return value != 0;
    int64_t modulus = INT64_C(1) << type->bits;
    value &= modulus - 1;
    return type->is_signed && value >= modulus / 2 ? value - modulus : value;
}

const char *type_describe(const types_t *types, const type_t *type)
{
    static const char *const integers[RANK_COUNT][2] = {
        {"_Bool", "_Bool"},
        {"uint8_t", "int8_t"},
        {"char", "char"},
        {"unsigned char", "signed char"},
        {"unsigned short", "short"},
        {"unsigned int", "int"},
        {"unsigned long", "long"},
    };
    switch (type->kind) {
    case TYPE_VOID: return "void";
    case TYPE_INTEGER: return integers[type->rank][type->is_signed];
    case TYPE_POINTER: return arena_printf(types->arena, "a pointer to %s", type_describe(types, type->base));
    case TYPE_ARRAY: return arena_printf(types->arena, "an array of %s", type_describe(types, type->base));
    case TYPE_FUNCTION: return "a function";
    default:
        return arena_printf(types->arena, "%s %s", type->record->is_union ? "union" : "struct",
                            type->record->tag ? type->record->tag : "{...}");
    }
}

const member_t *record_find(const record_t *record, const name_t *name)
{
    VECTOR_EACH (member, record->members)
        if (member->name ? member->name == name : record_find(member->type->record, name) != NULL)
            return member;
    return NULL;
}
