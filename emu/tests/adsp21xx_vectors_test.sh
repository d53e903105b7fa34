#!/usr/bin/env bash
# Replays vectors/adsp21xx.csv, a sample of each kind from 30,000 random cases run on MAME 0.251's ADSP-2181.
# Where MAME departs from the User's Manual the result follows the manual, and the name has "fixed" or "manual".
# shellcheck source=bench/tests/lib.sh
source "$(dirname "$0")/../../bench/tests/lib.sh"

sample=$ROOT/emu/tests/vectors/adsp21xx.csv
run replay adsp21xx <"$sample"
equal "the ADSP-21xx passes its sample of vectors" "$out" "$(($(wc -l <"$sample") - 1)) passed, 0 failed"
