/* The intermediate form as text. A variable reads name.index:bytes, and a temporary tindex:bytes. */
#include "bench/ir/inspect.h"

static const char *const op_names[] = {
    "move",       "extend",      "truncate", "tag",    "negate",   "not",    "add",
    "subtract",   "and",         "or",       "xor",    "multiply", "divide", "remainder",
    "shift_left", "shift_right", "load",     "store",  "label",    "jump",   "branch",
    "jump_table", "argument",    "call",     "return",
};
static const char *const condition_names[] = {"==", "!=", "<", ">=", ">", "<="};
static const char *const space_names[] = {"any", "data", "const", "frame"};

static void print_operand(GString *out, const ir_program_t *program, const ir_function_t *function,
                          ir_operand_t operand)
{
    const char *name;
    switch (operand.kind) {
    case IR_NONE: return;
    case IR_CONSTANT: g_string_append_printf(out, " %u", operand.value); break;
    case IR_VARIABLE:
        name = function->variables.items[operand.index].name;
        g_string_append_printf(out, " %s%s%u", name ? name : "t", name ? "." : "", operand.index);
        break;
    case IR_GLOBAL: g_string_append_printf(out, " &%s", program->globals.items[operand.index].name); break;
    case IR_FUNCTION:
        g_string_append_printf(out, " &%s", program->functions.items[operand.index].name);
        break;
    case IR_OBJECT:
        g_string_append_printf(out, " &%s.%u", function->objects.items[operand.index].name, operand.index);
        break;
    }
    if (operand.kind != IR_CONSTANT && operand.value)
        g_string_append_printf(out, "%+d", (int32_t)operand.value);
    g_string_append_printf(out, ":%u", operand.bytes);
}

void ir_print_instruction(GString *out, const ir_program_t *program, const ir_function_t *function,
                          const ir_instruction_t *instruction)
{
    ir_op_t op = instruction->op;
    if (op == IR_LABEL) {
        g_string_append_printf(out, "L%u:", instruction->label);
        return;
    }
    g_string_append_printf(out, "%*s", 3 + 2 * (int)instruction->loop_depth, "");
    print_operand(out, program, function, instruction->result);
    g_string_append_printf(out, "%s %s%s%s", instruction->result.kind ? " =" : "", op_names[op],
                           instruction->is_signed ? ".signed" : "",
                           instruction->is_volatile ? ".volatile" : "");
    if (op == IR_LOAD || op == IR_STORE || op == IR_TAG)
        g_string_append_printf(out, ".%s", space_names[instruction->space]);
    if (op == IR_ARGUMENT)
        g_string_append_printf(out, ".%u", instruction->position);
    print_operand(out, program, function, instruction->a);
    if (instruction->offset)
        g_string_append_printf(out, " %+d", instruction->offset);
    if (op == IR_BRANCH)
        g_string_append_printf(out, " %s", condition_names[instruction->condition]);
    else if (instruction->b.kind)
        g_string_append_c(out, ',');
    print_operand(out, program, function, instruction->b);
    for (uint32_t index = 0; index < ir_target_count(instruction); index++)
        g_string_append_printf(out, " L%u", ir_target(instruction, index));
}

static void print_function(GString *out, const ir_program_t *program, const ir_function_t *function)
{
    g_string_append_printf(out, "\nfunction %s(", function->name);
    for (size_t index = 0; index < function->signature.parameter_bytes.count; index++)
        print_operand(out, program, function, ir_variable(function, index));
    g_string_append_printf(out, " ):%u%s", function->signature.result_bytes,
                           function->address_taken ? " address_taken" : "");
    if (function->pinned_bank != IR_NO_BANK)
        g_string_append_printf(out, " bank %d", function->pinned_bank);
    VECTOR_EACH (object, function->objects)
        g_string_append_printf(out, "\n    object %s.%td[%u]", object->name, object - function->objects.items,
                               object->cells);
    VECTOR_EACH (instruction, function->code) {
        g_string_append_c(out, '\n');
        ir_print_instruction(out, program, function, instruction);
    }
    g_string_append_c(out, '\n');
}

void ir_print(GString *out, const ir_program_t *program)
{
    const ir_function_t *main = &program->functions.items[program->main_index];
    VECTOR_EACH (global, program->globals) {
        g_string_append_printf(out, "%s %s[%u]", global->is_const ? "const" : "global", global->name,
                               global->cells);
        VECTOR_EACH (initial, global->initials) {
            g_string_append_printf(out, " @%u", initial->offset);
            print_operand(out, program, main, initial->value);
        }
        g_string_append_c(out, '\n');
    }
    VECTOR_EACH (function, program->functions)
        print_function(out, program, function);
}
