"""ucsim as an 8052, with the banks at 8000-FFFF switched by its own banker on SFR B1."""

import re
import signal
import tempfile
from itertools import groupby
from typing import Iterator

from . import process
from .program import Memory, Outcome, Program

WINDOW = 0x8000
CLOCKS_PER_CYCLE = 12
CELLS_PER_COMMAND = 32


def _stores(space: str, memory: Memory) -> Iterator[str]:
    def run_of(numbered: tuple[int, int]) -> tuple[int, int]:
        index, address = numbered
        return address - index, index // CELLS_PER_COMMAND

    for _, run in groupby(enumerate(sorted(memory)), run_of):
        addresses = [address for _, address in run]
        yield f"set memory {space} {addresses[0]} " + " ".join(str(memory[address]) for address in addresses)


def _load(program: Program) -> Iterator[str]:
    if not program.bank_mask:
        yield from _stores("rom", program.code)
        return
    bank_count = program.bank_mask + 1
    yield f"memory create chip banks {bank_count * WINDOW} 8"
    yield f"memory create banker sfr 0xb1 {program.bank_mask} rom {WINDOW} 0xffff"
    for bank in range(bank_count):
        yield f"memory create bank rom {WINDOW} {bank} banks {bank * WINDOW}"
    common = {address: byte for address, byte in program.code.items() if address < WINDOW}
    banked = {(a >> 16) * WINDOW + a % WINDOW: byte for a, byte in program.code.items() if a >= WINDOW}
    yield from _stores("rom", common)
    yield from _stores("banks", banked)
    yield "expr sfr[0xb1]=0"


def run(program: Program) -> Outcome | None:
    """The cycles are from __start to __stop, and the time is the whole process's. None if the program went astray."""
    marks = [program.symbols[name] for name in ("__start", "__stop", "__halt")]
    result = program.symbols["__result"]
    script = ["set option analyzer 0", "set error stack off", *_load(program)]
    for mark in marks:
        script += [f"break {mark}", f"step {program.cycle_limit}", "state", f"clear {mark}"]
    script.append(f"expr xram[{result}]+256*xram[{result + 1}]")

    with tempfile.NamedTemporaryFile("w") as commands:
        print(*script, sep="\n", file=commands, flush=True)
        command = ["s51", "-t", "C52", "-b", "-q", "-e", f'exec "{commands.name}"', "-e", "quit"]
        # ucsim 0.6.4 crashes if it stops inside the window, which only a program that has gone astray does.
        finished = process.run(command, statuses=(0, -signal.SIGSEGV))

    if [int(pc, 16) for pc in re.findall(r"CPU state=.* PC= (\w+)", finished.output)] != marks:
        return None
    start, stop, _ = map(int, re.findall(r"last reset=.*\((\d+) clks", finished.output))
    answer = re.findall(r"^expr xram.*\n(\d+)", finished.output, re.MULTILINE)[0]
    return Outcome((stop - start) // CLOCKS_PER_CYCLE, int(answer), finished.cpu_seconds)
