#!/usr/bin/env bash
# Results as Windows and spreadsheets save them read the same as clean ones, and damaged ones are refused.
# Merging one file writes it again in the usual form.
# shellcheck source=bench/tests/results/lib.sh
. "$(dirname "$0")/results/lib.sh"

grep -v unsupported small.csv >plain.csv

# same NAME COMMAND...: the command's rewriting of plain.csv reads as plain.csv does.
same() {
    "${@:2}" <plain.csv >variant.csv
    run stackbench merge variant.csv
    equal "$1" "$out" "$(<plain.csv)"
}
same "CRLF" sed 's/$/\r/'
same "a byte-order mark" sed '1s/^/\xEF\xBB\xBF/'
same "semicolons" tr , ';'
same "tabs" tr , '\t'
same "quoted fields" sed 's/[^,]*/"&"/g'
same "blanks after commas" sed 's/,/, /g'
same "an upper-case header" sed '1s/.*/\U&/'
same "an extra column" sed '1s/^/remark,/; 1!s/^/x,/'
same "reordered columns" sed -E 's/^([^,]*),(.*)$/\2,\1/'
same "reordered rows" sed '2{h;d}; 5G'
same "blank rows" sed '3s/$/\n\n,,,,/'
same "a title" sed '1i "Sweep of the 2nd, by cpu\n'
same "a separator hint" sed 's/,/;/g; 1i sep=;'
same "no final line end" head -c -1
same "a CPU retyped" sed 's/^6801/6801.0/; s/^8051/"8,051"/'
same "a result retyped" sed 's/0x0037/55/; s/0xBEEF/0xbeef/'
same "figures retyped" sed 's/,8000,/,"8,000",/; s/,4000,/,4000.00,/'

run stackbench merge - <small.csv
equal "a quoted note survives, from standard input" "$out" "$(<small.csv)"

# damaged NAME MESSAGE COMMAND...: diff refuses the command's rewriting of small.csv.
damaged() {
    "${@:3}" <small.csv >bad.csv
    refuses "$1" 1 "$2" stackbench diff small.csv bad.csv
}
damaged "a duplicate key" "bad.csv:12: duplicate key: 6801 fib.fs dtc is also on line 2" sed '2h; 11G'
damaged "a cut-off row" "bad.csv:4: has 8 fields where the header has 28" sed '4s/,700,.*//; 4q'
damaged "a cut-off note" "bad.csv:11: has a quotation mark that is never closed" head -c -10
damaged "a stray quotation mark" "bad.csv:5: has a stray quotation mark" sed '5s/crc/c"rc/'
damaged "a field too many" "bad.csv:4: has 29 fields" sed '4s/$/,x/'
for figure in 12k 12.5 1.000 1E+03 -5 9999999999999999999; do
    damaged "the figure $figure" "bad.csv:2: cycles: expected a whole number, found \"$figure\"" edited dtc "cycles=$figure"
done
damaged "an ok row without cycles" "bad.csv:2: cycles:" edited dtc cycles=
damaged "a cost that is no longer there" "bad.csv:2: 6801 fib.fs dtc has no code_bytes" edited dtc code_bytes=
damaged "a CPU in exponent form" "bad.csv:2: cpu:" edited dtc cpu=6.80E+03
damaged "an unknown status" "bad.csv:2: status:" edited dtc status=fine
damaged "lines are counted past a title and a two-line note" "bad.csv:6: cycles:" sed '1s/^/title\n/; 2s/$/"a\nb"/; 4s/,1000,/,x,/'
damaged "a missing column" "bad.csv:1: has no column bank" cut -d, -f1-4,6-
damaged "a column twice" "has the column cycles twice" sed '1s/instructions/cycles/'
damaged "an empty file" "is empty" true
damaged "another kind of file" "is not a results file" echo 'int main(void);'
damaged "UTF-16" "UTF-16" iconv -t UTF-16
damaged "only a header" "share no cell" head -n 1

printf '%s\n' cpu,workload,params,strategy,bank,status,cycles 8051,a.c,N={10,-1,2,-20},s,flat,ok,1 >params.csv
run stackbench merge params.csv
equal "params are in numeric order" "$(field params | xargs)" "N=-20 N=-1 N=2 N=10"

edited dtc 'workload=@SUM(A1)' strategy=-x note=+1 <plain.csv >formulas.csv
stackbench merge formulas.csv -o guarded.csv
has "a formula is guarded" "$(<guarded.csv)" "6801,'@SUM(A1),,'-x,"
run stackbench diff formulas.csv guarded.csv
shows "and the guard is dropped on reading" "no change"
