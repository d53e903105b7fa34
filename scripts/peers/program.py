"""A built program as the other emulators take it, and what they report of a run."""

from dataclasses import dataclass, replace
from pathlib import Path

Memory = dict[int, int]  # as in the map, an address has its bank above the low 16 bits


@dataclass(frozen=True)
class Program:
    cpu: str
    code: Memory
    data: Memory  # only the ADSP's images have any
    symbols: dict[str, int]
    cycle_limit: int  # a run that has not halted by then has gone astray

    @property
    def bank_mask(self) -> int:
        return (1 << (max(self.code) >> 16).bit_length()) - 1

    def without_banks(self) -> "Program":
        """Each bank's code starts where the one before ends, so small banks can all be in the window at once.

        The program then runs the same instructions, but its switches have no effect.
        """
        code = {address & 0xFFFF: cell for address, cell in self.code.items()}
        if len(code) < len(self.code):
            raise SystemExit("this program's banks are too large to lie side by side")
        return replace(self, code=code)


@dataclass(frozen=True)
class Outcome:
    cycles: int
    result: int  # the word at __result, once the PC is at __halt
    cpu_seconds: float


def read_intel_hex(path: Path) -> Memory:
    memory: Memory = {}
    base = 0
    for line in path.read_text().split():
        record = bytes.fromhex(line[1:])
        if record[3] == 4:
            base = int.from_bytes(record[4:6], "big") << 16
        elif record[3] == 0:
            memory.update(enumerate(record[4:-1], base + int.from_bytes(record[1:3], "big")))
    return memory


def read_adsp_image(path: Path) -> tuple[Memory, Memory]:
    """Program and data memory. A block is @PA or @DA, an address, its words, and a line that starts with #."""
    spaces: dict[str, Memory] = {"P": {}, "D": {}}
    for block in path.read_text().split("@")[1:]:
        kind, address, *words = block.split("#")[0].split()
        spaces[kind[0]].update(enumerate((int(word, 16) for word in words), int(address, 16)))
    return spaces["P"], spaces["D"]


def read_map(path: Path) -> dict[str, int]:
    lines = (line.split(maxsplit=1) for line in path.read_text().splitlines())
    return {name: int(address, 16) for address, name in lines}
