# Flags for the emulators' hot files.
USING_CLANG = $(findstring __clang__,$(shell $(CC) -dM -E - </dev/null))

# Traps are changed 64K at a time, which wants vector instructions.
$(BUILD)/obj/emu/engine/memory.o: TUNING = $(if $(USING_CLANG),,-ftree-vectorize -fvect-cost-model=dynamic)

$(foreach core,m6801 mcs51 adsp21xx,$(BUILD)/obj/emu/$(core)/execute.o): TUNING = $(THREADED)
# With sanitizers, optimising so many handlers takes minutes.
THREADED = $(if $(USING_CLANG),$(CLANG_THREADED),$(GCC_THREADED)) $(if $(findstring -fsanitize,$(CFLAGS)),-O0)

# Left alone, GCC merges the ends of the instruction handlers, and with them their predictions of what is next.
GCC_THREADED = -fno-gcse -fno-crossjumping -fno-tree-tail-merge -fno-tree-vectorize -fno-tree-slsr -fcf-protection=none

# Left alone, clang takes minutes over so many computed gotos.
CLANG_THREADED = -mllvm -disable-early-taildup
