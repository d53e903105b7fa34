#!/usr/bin/env bash
# An installed tree works by itself, wherever it is, and uninstalling leaves no file.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# What is under test is already built, with flags that this make does not know.
packaging() {
    MAKEFLAGS='' make -s -C "$ROOT" BUILD="$BUILD" -o "$BUILD/stackbench" -o "$BUILD/libstackbench-emu.a" \
        DESTDIR="$SCRATCH/my stage" PREFIX=/opt/bench "$1"
}
run packaging install
equal "make install" "$status" 0
cp -a "my stage/opt/bench" moved
equal "the only link is relative" "$(find moved -type l -printf '%l')" ../lib/stackbench/stackbench
check "the manual page" grep -q '^.TH STACKBENCH' moved/share/man/man1/stackbench.1
check "the completion" bash -n moved/share/bash-completion/completions/stackbench

run moved/bin/stackbench sweep --workload fib.c --cpu 8051 --strategy single-fp --bank flat -o r.csv
equal "it finds its workloads and strategies" "$(field status "$(<r.csv)")" ok
run moved/bin/stackbench plot r.csv
check "and draws the report" grep -q sortBy report/index.html

# The example in the manual: MOV direct takes 2 cycles, MOV A 1 and MUL 4.
awk '/^```/ { inside = $0 == "```c"; next } inside' "$ROOT/docs/install.md" >demo.c
read -ra flags < <(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --cflags --libs stackbench-emu)
nm moved/lib/libstackbench-emu.a | grep -Eq '__(asan|ubsan)' && flags+=("-fsanitize=address,undefined")
run cc demo.c "${flags[@]}" -o demo
equal "the cores link as a library" "$(./demo)" "42 in 7 cycles"

run packaging uninstall
equal "make uninstall" "$(find "my stage" ! -type d)" ""
