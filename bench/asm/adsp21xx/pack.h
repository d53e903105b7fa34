/* The ADSP-21xx's `pack`: see asm_isa_t. */
#pragma once

#include "bench/asm/adsp21xx/encode.h"

void adsp_pack(asm_section_t *section, const asm_record_t *after, const int32_t *steps);
/* Likewise, when only some of the modify registers hold their steps. */
void adsp_pack_with(asm_section_t *section, const asm_record_t *after, const int32_t *steps,
                    register_set_t constants);
