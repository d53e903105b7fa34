/* The ADSP-21xx disassembler, behind emu_disassemble. */
#pragma once

#include "emu/emu.h"

emu_instruction_t adsp21xx_disassemble(uint16_t address, const uint32_t *cells);
