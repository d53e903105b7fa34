# `make fuzz` runs libFuzzer, under ASan and UBSan, on each of FUZZ_TARGETS (by default all) for FUZZ_SECONDS.
FUZZ_SECONDS ?= 600
FUZZ_FLAGS = -O1 -g -DFUZZING -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz fuzz-build
fuzz: fuzz-build
	scripts/fuzz $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

fuzz-build:
	@scripts/setup fuzz
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_FLAGS)' $(BUILD)/fuzz/fuzzer $(BUILD)/fuzz/stackbench

$(BUILD)/fuzzer: $(BUILD)/obj/bench/tests/fuzz/fuzz.o $(LIBRARIES) | $(BUILD)/share
	$(call link,-fsanitize=fuzzer $(BENCH_LIBS))

# `make random` sweeps RANDOM_PROGRAMS random C programs, and as many in Forth.
RANDOM_PROGRAMS ?= 20000

.PHONY: random
random: all $(BUILD)/random-c $(BUILD)/random-forth
	scripts/random-programs $(BUILD) c 1 $(RANDOM_PROGRAMS)
	scripts/random-programs $(BUILD) forth 1 $(RANDOM_PROGRAMS)
