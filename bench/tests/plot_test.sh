#!/usr/bin/env bash
# The report: what it draws, that names stay text, and that a failure loses nothing.
# shellcheck source=bench/tests/results/lib.sh
. "$(dirname "$0")/results/lib.sh"

run stackbench plot small.csv --cpu 8051
equal "the page's path is printed" "$status $out" "0 report/index.html"
page=$(<report/index.html)
# split-fp takes 2x and 1/8 of the cycles, and 1/2 and 8x of the bytes.
has "the page opens with the fastest" "${page%%<img*}" "<b>split-fp</b> <small>0.500x</small>"
lacks "which is never one that failed a program" "${page%%<img*}" "<b>static</b>"
has "the table says why a cell did not run" "$page" "fib calls itself"
lacks "nothing comes from the network" "$page" "http"
missing=$(grep -o 'src="[^"]*' <<<"$page" | while read -r source; do [ -s "report/${source#*\"}" ] || echo "$source"; done)
equal "every picture is there" "$missing" ""
has "the size plot has its figure" "$(<report/8051-c-bytes.svg)" ">2.000x<"
has "the causes have a key" "$(<report/8051-c-causes.svg)" ">frame<"
has "the Pareto plot shows the stack" "$(<report/8051-c-pareto.svg)" "split-fp, stack 1.00x"
stackbench plot small.csv --cpu 8051 --format png -o apart >/dev/null # a PNG between them gives each SVG its own gnuplot
check "pictures that share a gnuplot are the same as those drawn apart" cmp report/8051-c-pareto.svg apart/8051-c-pareto.svg

cat >curves.csv <<'END'
cpu,workload,params,strategy,bank,status,cycles
8051,a.c,N=10,inline,near,ok,100
8051,a.c,N=10,shared,near,ok,160
8051,a.c,N=50,inline,near,ok,500
8051,a.c,N=50,shared,near,ok,400
END
stackbench plot curves.csv -o curves --format png,pdf >/dev/null
# 10 N = 100 + 6 N at N = 25.
has "curves cross where the lines do" "$(<curves/8051-c-banked-a-c-cycles-by-n.svg)" "≈25.0"
has "and the page says who leads" "$(<curves/index.html)" "shared/near overtakes inline/near between N=10 and N=50."
# sqrt(160/100 * 400/500) = 1.131
has "the heat map" "$(<curves/8051-c-banked-cycles-heat-map.svg)" ">1.131<"
equal "PNG and PDF" "$(head -qc 4 curves/8051-c-banked-cycles.{png,pdf} | tr -cd '[:upper:]')" PNGPDF

cat >hostile.csv <<'END'
cpu,workload,params,strategy,bank,status,cycles,note
../8051,|touch ran,`touch ran`=1,"a""`touch ran`'$(touch ran)",flat,ok,1,
../8051,|touch ran,`touch ran`=2,"a""`touch ran`'$(touch ran)",flat,ok,3,
../8051,|touch ran,`touch ran`=1,<script>x_1^2 @y %s ]]>,flat,ok,2,
../8051,|touch ran,`touch ran`=2,<script>x_1^2 @y %s ]]>,flat,ok,2,
../8051,|touch ran,`touch ran`=1,"=1+1
end
system 'touch ran'",flat,fault,,</script><script>alert(1)</script>
END
run stackbench plot hostile.csv -o 'out|é put'
equal "hostile names are drawn" "$status" 0
equal "and not run" "$(find . -name ran)" ""
has "gnuplot shows them as they are" "$(cat 'out|é put'/*-cycles.svg)" "&lt;script>x_1^2 @y %s ]]"
lacks "in well-formed XML" "$(cat 'out|é put'/*.svg)" "]]>"
equal "the page has only its own two scripts" "$(grep -o '<script' 'out|é put/index.html' | wc -l)" 2
sed 's/ok,2,/ok,5,/; s/fault/wrong/' hostile.csv >worse.csv
run stackbench diff hostile.csv worse.csv --format markdown
has "Markdown shows them as they are" "$out" "<code>../8051 &#124;touch ran &#96;touch ran&#96;=1 &#60;script&#62;x_1^2 &#64;y"
run stackbench diff hostile.csv worse.csv --format csv
has "and a spreadsheet sees no formula" "$out" ",\"'=1+1"

cp -r report before
stackbench plot small.csv --cpu 8051 >/dev/null
check "drawing again gives the same bytes" diff -r before report
refuses "without gnuplot" 1 "cannot run gnuplot" env PATH="$BUILD" stackbench plot small.csv
mkdir broken && printf '#!/bin/sh\necho half; echo "no such terminal" >&2; exit 1\n' >broken/gnuplot && chmod +x broken/gnuplot
refuses "when gnuplot fails" 1 "gnuplot failed: no such terminal" env PATH="broken:$PATH" stackbench plot small.csv --cpu 8051
refuses "past a limit on file size" 1 "too large" with_full_disk stackbench plot small.csv --cpu 8051
mkdir full && ln -s /dev/full full/8051-c-cycles.svg
refuses "on a full disk" 1 "No space left" stackbench plot small.csv -o full
check "the earlier report is whole after each" diff -r before report

grep -v ,ok, small.csv >failed.csv
run stackbench plot failed.csv -o failed
has "a report of nothing but failures" "$(<failed/index.html)" "fib calls itself"
refuses "no rows" 1 "no rows" stackbench plot <(head -n 1 small.csv)
