# Flags for the emulators' hot files.
USING_CLANG = $(findstring __clang__,$(shell $(CC) -dM -E - </dev/null))

# Traps are changed 64K at a time, which wants vector instructions.
$(BUILD)/obj/emu/engine/memory.o: TUNING = $(if $(USING_CLANG),,-ftree-vectorize -fvect-cost-model=dynamic)

$(BUILD)/obj/emu/m6801/execute.o $(BUILD)/obj/emu/mcs51/execute.o: TUNING = $(THREADED)
# The ADSP's handlers are short, so where each one starts in a cache line shows in the speed.
$(BUILD)/obj/emu/adsp21xx/fast.o: TUNING = $(THREADED) $(if $(USING_CLANG),,-falign-jumps=64)
THREADED = $(if $(USING_CLANG),$(CLANG_THREADED),$(GCC_THREADED))

# Left alone, GCC merges the ends of the instruction handlers, and with them their predictions of what is next.
GCC_THREADED = -fno-gcse -fno-crossjumping -fno-tree-tail-merge -fno-tree-vectorize -fcf-protection=none

# Left alone, clang takes minutes over so many computed gotos, and with sanitizers it does so unless at -O0.
CLANG_THREADED = -mllvm -disable-early-taildup $(if $(findstring -fsanitize,$(CFLAGS)),-O0)
