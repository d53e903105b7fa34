#!/usr/bin/env bash
# Values of a parameter share calls of cpp, and each still gets the program that it would get alone.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

mkdir bin
printf '#!/bin/sh\necho >>"%s/calls"\nexec "%s" "$@"\n' "$PWD" "$(command -v cpp)" >bin/cpp && chmod +x bin/cpp

# answers NAME EXPECTED [OPTION...]: main's answers for N=1..5, with the source on standard input.
answers() {
    cat >a.c && : >calls
    PATH=$PWD/bin:$PATH run stackbench sweep a.c --cpu 6801 --strategy single-fp --bank flat --param N=1..5 -j1 -o - "${@:3}"
    equal "$1" "$(field result | xargs printf '%d\n' | xargs)" "$2"
}

printf '#ifndef GUARD\n#define GUARD\nenum { TWICE = 2 * N };\n#endif\n' >guarded.h
answers "guarded headers and defaults are read afresh" "103 106 109 112 115" -DBASE=100 <<'END'
#include <stdint.h>
#include "guarded.h"
#ifndef SAME
#define SAME N
#endif
int main(void) { return (uint8_t)(BASE + TWICE + SAME); }
END
equal "in two calls of cpp" "$(wc -l <calls)" 2

answers "a macro that only one value defines does not reach the next" "0 0 1 0 0" <<'END'
#if N == 3
#define THREE
#endif
#ifdef THREE
int main(void) { return 1; }
#else
int main(void) { return 0; }
#endif
END

printf '#pragma once\n#define FOUND\n' >once.h
answers "#pragma once" "1 2 3 4 5" <<'END'
#include "once.h"
#ifdef FOUND
int main(void) { return N; }
#else
int main(void) { return 0; }
#endif
END

answers "__COUNTER__ and __INCLUDE_LEVEL__" "1 2 3 4 5" <<<'int main(void) { return N + __COUNTER__ + __INCLUDE_LEVEL__; }'

answers "a macro from the command line that the file removes" "1 2 3 4 5" -DGIVEN <<'END'
#ifdef GIVEN
int main(void) { return N; }
#else
int main(void) { return 0; }
#endif
#undef GIVEN
END

sweep=(stackbench sweep a.c --cpu 6801 --strategy single-fp --bank flat --param N=1..5)
printf 'int main(void) { return N; }\n#if N == 4\n#error four\n#endif\n' >a.c
refuses "one value's error in cpp has its line" 1 "a.c:3: #error four" "${sweep[@]}"
printf 'int main(void) { return N; }\n#if N == 4\nint x = y;\n#endif\n' >a.c
refuses "and so has one in the compiler" 1 "a.c:3: " "${sweep[@]}"

printf '#if N == 4\n#include "guarded.h"\n#endif\nint main(void) { return N; }\n' >a.c
equal "a row is the same as when it is swept alone" "$("${sweep[@]}" -j1 -o - | grep N=4)" \
    "$("${sweep[@]/N=1..5/N=4}" -o - | grep N=4)"
