"""Large inputs of a given size: programs of about so many lines, in shapes that strain different passes, and results."""

import csv
import subprocess
from pathlib import Path
from typing import Callable, Iterator

from .stackbench import TOP

SWEEP = TOP / "results/sweep.csv"
Lines = Iterator[str]


def small_functions(lines: int) -> Lines:
    count = lines // 8
    for n in range(count):
        yield f"unsigned f{n}(unsigned a)\n{{\n    unsigned b = a ^ {n};\n    if (b & 4)"
        yield f"        b += {f'f{n // 2}(a)' if n else 1};\n    return b;\n}}"
    yield "int main(void)\n{\n    unsigned sum = 0;"
    yield from (f"    sum = f{n}(sum);" for n in range(count))
    yield "    return sum;\n}"


def one_function(lines: int) -> Lines:
    yield "unsigned char seed = 7;\nint main(void)\n{\n    unsigned char a = seed, b = 2;"
    for n in range(lines // 5):
        yield f"    unsigned char v{n} = a + {n % 200};\n    if (v{n} & {1 << n % 8})\n        b ^= v{n};"
        yield f"    while (a > {100 + n % 100}) a -= 9;\n    a += b;"
    yield "    return a;\n}"


def one_switch(lines: int) -> Lines:
    yield "unsigned pick(unsigned a, unsigned b)\n{\n    switch (a) {"
    yield from (f"    case {n + n // 50 * 7}:\n        b ^= {n};\n        break;" for n in range(lines // 3))
    yield "    }\n    return b;\n}\nint main(void)\n{\n    unsigned sum = 0;"
    yield "    for (unsigned n = 0; n < 300; n++)\n        sum = pick(n, sum);\n    return sum;\n}"


def tables(lines: int) -> Lines:
    yield "static const struct { unsigned char key; unsigned value; } table[] = {"
    yield from (f"    {{{n % 256}, {n * 7 % 30000}}}," for n in range(lines))
    yield "};\nint main(void)\n{\n    unsigned sum = 0;\n    for (unsigned n = 0; n < 300; n++)"
    yield "        sum += table[n].key ^ table[n].value;\n    return sum;\n}"


def long_expressions(lines: int) -> Lines:
    yield "unsigned char x[8] = {1, 2, 3};\nint main(void)\n{\n    unsigned char sum = x[0]"
    for n in range(lines):
        yield f"        {'+^-'[n % 3]} x[{n % 8}]" + (";\n    sum = x[sum & 7] = sum" if n % 1000 == 999 else "")
    yield "    ;\n    return sum;\n}"


def many_globals(lines: int) -> Lines:
    yield from (f"unsigned char g{n} = {n % 256};" for n in range(lines // 2))
    yield "int main(void)\n{"
    yield from (f"    g{n} += g{n // 2};" for n in range(lines // 2))
    yield "    return g9;\n}"


def forth_words(lines: int) -> Lines:
    count = lines // 5
    for n in range(count):
        yield f": w{n} ( a -- b )\n  {n} xor dup 4 and if\n    {f'w{n // 2}' if n else '1+'}\n  then ;"
    yield ": main  0"
    yield from (f"  w{n}" for n in range(count))
    yield ";"


def assembly(lines: int) -> Lines:
    count = lines // 6
    yield "        org 0\n        mov sp,#30h"
    yield from (f"        lcall f{n}" for n in range(count))
    yield "done:   sjmp done"
    yield from (f"f{n}:   add a,#{n % 256}\n        jnc g{n}\n        inc r2\ng{n}:   rl a\n        ret" for n in range(count))


SHAPES: dict[str, tuple[str, Callable[[int], Lines]]] = {
    "functions.c": ("C, small functions", small_functions),
    "function.c": ("C, one function", one_function),
    "switch.c": ("C, one switch", one_switch),
    "tables.c": ("C, an initialised table", tables),
    "expressions.c": ("C, expressions of 1,000 terms", long_expressions),
    "globals.c": ("C, many globals", many_globals),
    "words.fs": ("Forth", forth_words),
    "calls.asm": ("assembly", assembly),
}


def program(folder: Path, shape: str, lines: int) -> Path:
    path = folder / f"{lines}-{shape}"
    path.write_text("\n".join(SHAPES[shape][1](lines)) + "\n")
    return path


def results(path: Path, count: int, first: int = 0, slower: int = 0) -> Path:
    """Rows of the committed sweep, copied under more and more workloads' names. Each `slower`th takes a cycle longer."""
    with SWEEP.open() as file:
        header, *rows = csv.reader(file)
    workload, cycles = header.index("workload"), header.index("cycles")
    with path.open("w") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        for n in range(first, first + count):
            row = list(rows[n % len(rows)])
            row[workload] = f"{n // len(rows)}-{row[workload]}"
            if slower and n % slower == 0 and row[cycles]:
                row[cycles] = str(int(row[cycles]) + 1)
            writer.writerow(row)
    return path


def repository(folder: Path, commits: int) -> Path:
    """Each commit of the sweep's results makes another hundredth of its rows slower."""
    rows = SWEEP.read_bytes().splitlines(keepends=True)
    cycles = rows[0].split(b",").index(b"cycles")
    subprocess.run(["git", "init", "-q", "-b", "main", folder], check=True)
    with subprocess.Popen(["git", "-C", folder, "fast-import", "--quiet"], stdin=subprocess.PIPE) as git:
        assert git.stdin
        for commit in range(commits):
            for n in range(1 + commit % 100, len(rows), 100):
                fields = rows[n].split(b",")
                if fields[cycles].isdigit():
                    fields[cycles] = b"%d" % (int(fields[cycles]) + 1)
                rows[n] = b",".join(fields)
            text = b"".join(rows)
            git.stdin.write(b"commit refs/heads/main\ncommitter speed <> %d +0000\ndata 4\nEdit\n" % (commit * 3600))
            git.stdin.write(b"M 644 inline results/sweep.csv\ndata %d\n%s\n" % (len(text), text))
    return folder
