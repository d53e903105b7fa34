# make install, make uninstall and make deb. The program looks for share/ beside its real path, so the
# two are installed together and bin/ gets a relative link: the tree works wherever it is moved.
PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
VERSION = $(shell sed -n 's/^.define STACKBENCH_VERSION "\(.*\)"/\1/p' bench/commands/command.h)

.PHONY: install uninstall deb nightly

# The report's style sheet and script are among the files in share/.
$(BUILD)/stackbench: | $(BUILD)/share/page
$(BUILD)/share/page: | $(BUILD)/share
	@ln -sfnr bench/plot/page $@

# make turns the exit status of a regression into its own 2, so cron should call the program itself.
nightly: $(BUILD)/stackbench
	$(BUILD)/stackbench nightly --dir results/nightly --interrupts

install: $(BUILD)/stackbench $(BUILD)/libstackbench-emu.a
	rm -rf "$(ROOT)/lib/stackbench"
	install -D $(BUILD)/stackbench "$(ROOT)/lib/stackbench/stackbench"
	cp -RL $(BUILD)/share "$(ROOT)/lib/stackbench/share"
	chmod -R u=rwX,go=rX "$(ROOT)/lib/stackbench"
	umask 022 && mkdir -p "$(ROOT)/bin"
	ln -sfn ../lib/stackbench/stackbench "$(ROOT)/bin/stackbench"
	install -D -m 644 -t "$(ROOT)/share/doc/stackbench" $(wildcard README.md docs/*.md)
	$(BUILD)/stackbench --manual | install -D -m 644 /dev/stdin "$(ROOT)/share/man/man1/stackbench.1"
	$(BUILD)/stackbench --completion | install -D -m 644 /dev/stdin "$(ROOT)/share/bash-completion/completions/stackbench"
	install -D -m 644 emu/emu.h "$(ROOT)/include/stackbench/emu.h"
	install -D -m 644 $(BUILD)/libstackbench-emu.a "$(ROOT)/lib/libstackbench-emu.a"
	sed 's/@VERSION@/$(VERSION)/' scripts/stackbench-emu.pc | install -D -m 644 /dev/stdin "$(ROOT)/lib/pkgconfig/stackbench-emu.pc"

uninstall:
	rm -rf "$(ROOT)/lib/stackbench" "$(ROOT)/share/doc/stackbench" "$(ROOT)/include/stackbench"
	rm -f "$(ROOT)/bin/stackbench" "$(ROOT)/share/man/man1/stackbench.1" \
		"$(ROOT)/share/bash-completion/completions/stackbench" \
		"$(ROOT)/lib/libstackbench-emu.a" "$(ROOT)/lib/pkgconfig/stackbench-emu.pc"

deb: $(BUILD)/stackbench
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr
	scripts/make-deb $(BUILD)/deb $(VERSION) $(BUILD)
