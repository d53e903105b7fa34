/* Writes ADSP-21xx instructions in the algebraic syntax. Some words do the same as another, or set fields
 * that the syntax cannot express; those are written as .WORD with their meaning in a comment, so that every
 * text assembles back to its word. */
#include "emu/adsp21xx/disassemble.h"

#include "emu/adsp21xx/instruction.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[72];
    bool inexact; /* the text would assemble to another word */
} writer_t;

__attribute__((format(printf, 2, 3))) static void print(writer_t *writer, const char *format, ...)
{
    size_t length = strlen(writer->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(writer->text + length, sizeof writer->text - length, format, arguments);
    va_end(arguments);
}

static const char *name_of(adsp_register_t reg)
{
    return adsp_registers[reg].name;
}

static void print_number(writer_t *writer, int value, unsigned as_unsigned)
{
    if (value > -256 && value < 256)
        print(writer, "%d", value);
    else
        print(writer, "0x%04X", as_unsigned);
}

static void print_template(writer_t *writer, const char *syntax, const adsp_compute_t *compute)
{
    for (; *syntax; syntax++) {
        if (*syntax == 'y' && compute->y >= ADSP_CONSTANT)
            print_number(writer, (int16_t)compute->constant, compute->constant);
        else if (*syntax == 'y' && compute->y == ADSP_ZERO)
            print(writer, "0");
        else if (*syntax == 'x' || *syntax == 'y')
            print(writer, "%s", name_of(*syntax == 'x' ? compute->x : compute->y));
        else
            print(writer, "%c", *syntax);
    }
}

/* With a constant for Y and no X, an ALU function comes to a number. */
static void print_constant_result(writer_t *writer, const adsp_compute_t *compute)
{
    uint16_t value = compute->constant;
    switch (compute->function) {
    case ADSP_Y_PLUS_1: value++; break;
    case ADSP_Y_MINUS_1: value--; break;
    case ADSP_NOT_Y: value = ~value; break;
    case ADSP_MINUS_Y: value = -value; break;
    default: break;
    }
    adsp_compute_t usual;
    writer->inexact |=
        !adsp_pass_constant(value, &usual) || usual.function != compute->function || usual.y != compute->y;
    print(writer, "PASS ");
    print_number(writer, (int16_t)value, value);
}

static void print_compute(writer_t *writer, const adsp_compute_t *compute)
{
    const adsp_function_info_t *info = &adsp_functions[compute->function];
    if (compute->result == ADSP_NONE)
        print(writer, "NONE = ");
    else /* MR0 and SR0 lose their digit */
        print(writer, "%.2s = ", name_of(compute->result));
    if (compute->y == ADSP_CONSTANT && !info->uses_x) {
        print_constant_result(writer, compute);
        return;
    }
    if (compute->y == ADSP_ZERO && info->uses_y) {
        writer->inexact |= !info->zero_syntax;
        if (info->zero_syntax) {
            print_template(writer, info->zero_syntax, compute);
            return;
        }
    }
    print_template(writer, info->syntax, compute);
    if (adsp_unit(compute->function) == ADSP_SHIFTER && compute->y == ADSP_CONSTANT)
        print(writer, " BY %d", (int16_t)compute->constant);
    if (info->option)
        print(writer, " (%s)", info->option);
}

static void print_place(writer_t *writer, adsp_place_t place, uint16_t value)
{
    if (place.kind == ADSP_IN_REGISTER)
        print(writer, "%s", name_of(place.reg));
    else if (place.kind == ADSP_DM_DIRECT || place.kind == ADSP_IO_PORT)
        print(writer, "%s(0x%04X)", place.kind == ADSP_IO_PORT ? "IO" : "DM", value);
    else
        print(writer, "%s(%s, %s)", place.kind == ADSP_PM_INDIRECT ? "PM" : "DM", name_of(place.reg),
              name_of(place.modifier));
}

static void print_transfer(writer_t *writer, const adsp_transfer_t *transfer, uint16_t value)
{
    print_place(writer, transfer->to, value);
    print(writer, " = ");
    if (transfer->from.kind != ADSP_IMMEDIATE) {
        print_place(writer, transfer->from, value);
        return;
    }
    bool is_short = transfer->to.kind == ADSP_IN_REGISTER && !adsp_is_data_register(transfer->to.reg);
    bool is_signed_short = is_short && adsp_registers[transfer->to.reg].properties & ADSP_SIGNED;
    print_number(writer, is_signed_short ? (int16_t)(value << 2) >> 2 : (int16_t)value, value);
}

/* By convention a computation comes after a store, and before a read or a move. */
static void print_data_operation(writer_t *writer, const adsp_instruction_t *instruction)
{
    const adsp_transfer_t *transfer = instruction->transfers, *end = transfer + 2;
    const char *separator = "";
    if (transfer->to.kind > ADSP_IN_REGISTER) {
        print_transfer(writer, transfer++, instruction->value);
        separator = ", ";
    }
    if (instruction->compute.function != ADSP_NO_FUNCTION) {
        print(writer, "%s", separator);
        print_compute(writer, &instruction->compute);
        separator = ", ";
    }
    for (; transfer < end && transfer->to.kind != ADSP_NO_PLACE; transfer++) {
        print(writer, "%s", separator);
        print_transfer(writer, transfer, instruction->value);
        separator = ", ";
    }
    if (!*separator)
        print(writer, "NOP");
}

static void print_controls(writer_t *writer, const adsp_instruction_t *instruction)
{
    unsigned printed = 0;
    for (const adsp_control_t *control = adsp_controls; control < adsp_controls + adsp_control_count;
         control++) {
        if (adsp_has_control(instruction, control)) {
            print(writer, "%s%s %s", printed ? ", " : "", control->verb, control->object);
            printed |= control->bits;
        }
    }
    if (!printed)
        print(writer, "NOP");
    writer->inexact |= !printed || printed != instruction->value;
}

static void print_instruction(writer_t *writer, const adsp_instruction_t *instruction)
{
    const adsp_place_t *pointer = &instruction->pointer;
    if (instruction->condition != ADSP_ALWAYS && instruction->operation != ADSP_DO_LOOP)
        print(writer, "IF %s ", adsp_condition_names[instruction->condition]);
    switch (instruction->operation) {
    case ADSP_DO_DATA: print_data_operation(writer, instruction); break;
    case ADSP_DO_JUMP:
    case ADSP_DO_CALL:
        print(writer, instruction->operation == ADSP_DO_JUMP ? "JUMP " : "CALL ");
        if (pointer->kind == ADSP_NO_PLACE)
            print(writer, "0x%04X", instruction->value);
        else
            print(writer, "(%s)", name_of(pointer->reg));
        break;
    case ADSP_DO_RTS: print(writer, "RTS"); break;
    case ADSP_DO_RTI: print(writer, "RTI"); break;
    case ADSP_DO_LOOP:
        print(writer, "DO 0x%04X UNTIL %s", instruction->value,
              adsp_termination_name(instruction->condition));
        break;
    case ADSP_DO_MODIFY:
        print(writer, "MODIFY(%s, %s)", name_of(pointer->reg), name_of(pointer->modifier));
        break;
    case ADSP_DO_DIVS: print_template(writer, "DIVS y, x", &instruction->compute); break;
    case ADSP_DO_DIVQ: print_template(writer, "DIVQ x", &instruction->compute); break;
    case ADSP_DO_SATURATE: print(writer, "SAT MR"); break;
    case ADSP_DO_MODES:
    case ADSP_DO_STACKS:
    case ADSP_DO_FLAGS: print_controls(writer, instruction); break;
    case ADSP_DO_IDLE:
        print(writer, "IDLE");
        if (instruction->value)
            print(writer, "(%d)", 16 * instruction->value);
        break;
    }
}

emu_instruction_t adsp21xx_disassemble(uint16_t address, const uint32_t *cells)
{
    (void)address; /* the ADSP has no relative addressing */
    uint32_t word = cells[0] & 0xFFFFFF, usual_word;
    emu_instruction_t result = {.cells = 1, .cycles = 1, .flow = EMU_FLOW_ILLEGAL};
    adsp_instruction_t instruction;
    if (!adsp_decode(word, &instruction)) {
        snprintf(result.text, sizeof result.text, ".WORD 0x%06X;", word);
        return result;
    }
    bool branches = instruction.operation == ADSP_DO_JUMP || instruction.operation == ADSP_DO_CALL;
    result.flow = adsp_flow(&instruction);
    result.has_target = branches && instruction.pointer.kind == ADSP_NO_PLACE;
    result.target = result.has_target ? instruction.value : 0;

    writer_t writer = {.inexact = adsp_encode(&instruction, &usual_word) || usual_word != word};
    print_instruction(&writer, &instruction);
    if (writer.inexact || strlen(writer.text) == sizeof writer.text - 1)
        snprintf(result.text, sizeof result.text, ".WORD 0x%06X; { %s }", word, writer.text);
    else
        snprintf(result.text, sizeof result.text, "%s;", writer.text);
    return result;
}
