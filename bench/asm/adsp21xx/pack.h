/* The ADSP-21xx's `pack`: see asm_isa_t. */
#pragma once

#include "bench/asm/adsp21xx/encode.h"

void adsp_pack(asm_section_t *section, const asm_record_t *after, const int32_t *steps);
