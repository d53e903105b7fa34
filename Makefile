# `make setup sweep` measures everything; `make setup test` checks it. BUILD names the output folder,
# so that builds with other flags can stand side by side.
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla \
	-Wwrite-strings $(WERROR)
LANGUAGE = -std=gnu11 -D_GNU_SOURCE -I.

# Expanded late, because `make setup` may install GLib in the same run.
GLIB_CFLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags glib-2.0))
BENCH_LIBS = $(shell pkg-config --libs glib-2.0) -lcsv -lm -pthread
AFTER_SETUP = $(filter setup,$(MAKECMDGOALS))

sources = $(sort $(shell find $(1) -name '*.c' -not -path '*/tests/*'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
EMU_OBJECTS := $(call objects,$(call sources,emu))
BENCH_OBJECTS := $(call objects,$(filter-out bench/main.c,$(call sources,bench)))
SUPPORT_OBJECTS := $(call objects,$(wildcard bench/tests/support/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard emu/tests/*_test.c bench/tests/*_test.c))
TEST_TOOLS := $(patsubst bench/tests/tools/%.c,$(BUILD)/%,$(wildcard bench/tests/tools/*.c))
TESTS ?= $(UNIT_TESTS) $(wildcard emu/tests/*_test.sh bench/tests/*_test.sh)
LIBRARIES = $(BUILD)/libbench.a $(BUILD)/libstackbench-emu.a

.PHONY: all setup sweep plots test clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/stackbench $(BUILD)/replay

setup:
	@scripts/setup

sweep: all
	@mkdir -p results
	$(BUILD)/stackbench sweep -o results/sweep.csv
	@$(MAKE) --no-print-directory plots

# Of the report, only the plot that the README shows is kept in git.
plots: all
	$(BUILD)/stackbench plot results/sweep.csv -o results/report
	@cp results/report/8051-c-causes.svg results/

test: all $(TEST_TOOLS) $(filter $(BUILD)/%,$(TESTS))
	@BUILD=$(abspath $(BUILD)) scripts/run-tests $(TESTS)

clean:
	rm -rf $(BUILD)

$(BUILD)/obj/emu/%.o: emu/%.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(TUNING) -MMD -MP -c $< -o $@

$(BUILD)/obj/bench/%.o: bench/%.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(GLIB_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libstackbench-emu.a: $(EMU_OBJECTS)
$(BUILD)/libbench.a: $(BENCH_OBJECTS)
$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)
$(BUILD)/%.a:
	@mkdir -p $(@D) && rm -f $@
	@$(AR) qcs $@ $^

# The program finds its strategies, workloads and C headers in share/ beside itself.
$(BUILD)/share:
	@mkdir -p $@
	@ln -sfnr bench/strategies $@/strategies
	@ln -sfnr bench/cc/include $@/include
	@ln -sfnr workloads $@/workloads

link = @mkdir -p $(@D) && echo link $@ && $(CC) $(CFLAGS) $(LDFLAGS) $^ $(1) -o $@

$(BUILD)/stackbench: $(BUILD)/obj/bench/main.o $(LIBRARIES) | $(BUILD)/share
	$(call link,$(BENCH_LIBS))

$(BUILD)/replay: $(BUILD)/obj/emu/tests/replay.o $(BUILD)/libstackbench-emu.a
	$(call link,-lcsv)

$(BUILD)/emu/tests/%: $(BUILD)/obj/emu/tests/%.o $(BUILD)/libstackbench-emu.a
	$(call link)

$(BUILD)/bench/tests/%: $(BUILD)/obj/bench/tests/%.o $(BUILD)/libsupport.a $(LIBRARIES) | $(BUILD)/share
	@mkdir -p $(@D) && ln -sfn ../../share $(@D)/share
	$(call link,$(BENCH_LIBS))

$(TEST_TOOLS): $(BUILD)/%: $(BUILD)/obj/bench/tests/tools/%.o $(BUILD)/libsupport.a $(LIBRARIES) | $(BUILD)/share
	$(call link,$(BENCH_LIBS))

-include $(wildcard scripts/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
