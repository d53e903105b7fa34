"""stackbench itself, through its command line. $STACKBENCH names another build."""

import csv
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from . import process
from .program import Program, read_adsp_image, read_intel_hex, read_map

TOP = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("STACKBENCH", TOP / "build/stackbench")).resolve()
CPUS = ("6800", "6801", "8051", "adsp21xx")
STARTUP_CYCLES = 1_000_000  # ample for copying and clearing all the data


@dataclass(frozen=True)
class Row:
    columns: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.columns[column]

    @property
    def ok(self) -> bool:
        return self["status"] == "ok"

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(self[column] for column in ("cpu", "workload", "params", "strategy", "bank"))

    def figure(self, column: str) -> int:
        if not self.ok:
            raise SystemExit(f"{' '.join(self.key)} is {self['status']}: {self['note']}")
        return int(self[column], 0)


def run(*arguments: str | Path) -> process.Finished:
    """A cell that fails gives status 1, but also a row, which is the caller's to judge."""
    return process.run([PROGRAM, *arguments], TOP, statuses=(0, 1))


def parse(text: str) -> list[Row]:
    return [Row(columns) for columns in csv.DictReader(text.splitlines())]


def sweep(*arguments: str | Path) -> list[Row]:
    return parse(run("sweep", *arguments, "-o", "-").output)


def listed() -> list[Row]:
    return parse(run("list", "--format", "csv").output)


def build(row: Row, *arguments: str | Path) -> Program:
    """Builds the program that `row` measured; the arguments name its file and strategies."""
    cpu = row["cpu"]
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder, "image.exe" if cpu == "adsp21xx" else "image.ihx")
        symbols = image.with_suffix(".map")
        process.run([PROGRAM, "build", *arguments, "--cpu", cpu, "-o", image, "--map", symbols], TOP)
        code, data = read_adsp_image(image) if cpu == "adsp21xx" else (read_intel_hex(image), {})
        return Program(cpu, code, data, read_map(symbols), 2 * row.figure("cycles") + STARTUP_CYCLES)
