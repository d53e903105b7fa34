/* From an address to the function, instruction and source line there. */
#pragma once

#include "bench/asm/link.h"

/* Each is NULL if nothing is there. */
const program_part_t *locate_part(const program_t *program, emu_space_t space, emu_address_t address);
const asm_record_t *locate_instruction(const program_t *program, emu_address_t address);

/* "fib (fib.c:12, 0x8012)", with as much as is known. It has no folder, so it is the same on any machine. */
const char *locate_describe(arena_t *arena, const program_t *program, emu_address_t address);

/* The instruction in the emulator's memory at that address. */
emu_instruction_t locate_disassemble(const emu_t *emu, emu_cpu_t cpu, emu_address_t address);
