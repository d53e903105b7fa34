# Flags for the emulators' hot files.

# Traps are changed 64K at a time, which wants vector instructions.
$(BUILD)/obj/emu/engine/memory.o: TUNING = -ftree-vectorize $(if $(USING_GCC),-fvect-cost-model=dynamic)

# Left alone, GCC merges the ends of the instruction handlers, and with them their predictions of what is next.
$(BUILD)/obj/emu/m6801/execute.o $(BUILD)/obj/emu/mcs51/execute.o: TUNING = $(if $(USING_GCC),$(GCC_THREADED))

GCC_THREADED = -fno-gcse -fno-crossjumping -fno-tree-tail-merge -fno-tree-vectorize -fcf-protection=none
USING_GCC = $(shell $(CC) -dM -E - </dev/null | grep -q __clang__ || echo yes)
