# The ADSP's handlers are short, so where each one starts in a cache line shows in the speed.
$(BUILD)/obj/emu/adsp21xx/fast.o: TUNING = $(if $(USING_GCC),$(GCC_THREADED) -falign-jumps=64)
