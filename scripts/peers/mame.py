"""MAME's CPU cores, each borrowed from a machine that has memory in the right places. Written against 0.251.

No real ROM is needed: the machine gets blank files, and mame.lua loads each program over them.
"""

import os
import shutil
import tempfile
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import Sequence

from . import process
from .program import Memory, Outcome, Program

MAME = os.environ.get("MAME") or shutil.which("mame") or "/usr/games/mame"
MACHINES = {"6800": ["bmjr"], "6801": ["mc10", "-ext", "mcx128"], "8051": ["cardline"], "adsp21xx": ["magictg"]}
CARTRIDGES = ["mc10_mcx128"]

# A limit of under 300 emulated seconds also keeps MAME from waiting for a key at its warning about the ROMs.
HEADLESS = "-noreadconfig -noplugins -video none -sound none -nothrottle -skip_gameinfo -seconds_to_run 299".split()

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")


def _write_blank_roms(folder: Path, machine: str) -> None:
    (folder / machine).mkdir()
    for entry in ElementTree.fromstring(process.run([MAME, "-listxml", machine]).output):
        if entry.get("name") in (machine, *CARTRIDGES):
            for rom in entry.iter("rom"):
                (folder / machine / rom.attrib["name"]).write_bytes(bytes(int(rom.attrib["size"])))


def _lua_job(program: Program) -> str:
    def table(memory: Memory) -> str:
        return "{" + ",".join(f"[{address}]={cell}" for address, cell in memory.items()) + "}"

    fields = {name: program.symbols[f"__{name}"] for name in ("start", "stop", "halt", "result")}
    fields.update(cycle_limit=program.cycle_limit, bank_mask=program.bank_mask)
    numbers = "".join(f"{name}={value}," for name, value in fields.items())
    return f"{{{numbers}code={table(program.code)},data={table(program.data)}}}"


def _outcome(line: str) -> Outcome | None:
    if line == "astray":
        return None
    cycles, result, seconds = line.split()
    return Outcome(int(cycles), int(result), float(seconds))


def run(programs: Sequence[Program], full_speed: bool = False) -> list[Outcome | None]:
    """Runs programs for one CPU in one start of MAME; None stands for one that went astray.

    Normally a hook on every fetch marks __start and __stop, and switches the banks. At full speed there is no hook:
    the cycles and the time are those of the whole video frames between reset and __halt, and a program
    cannot have banks.
    """
    cpu = programs[0].cpu
    jobs = ",\n".join(_lua_job(program) for program in programs)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_blank_roms(folder, MACHINES[cpu][0])
        (folder / "jobs.lua").write_text(f'return "{cpu}", {str(full_speed).lower()}, {{{jobs}}}')
        script = Path(__file__).with_suffix(".lua")
        command = [MAME, *MACHINES[cpu], *HEADLESS, "-rompath", ".", "-state_directory", "."]
        output = process.run([*command, "-snapshot_directory", ".", "-autoboot_script", script], folder).output
    lines = [line.removeprefix("outcome ") for line in output.splitlines() if line.startswith("outcome ")]
    if len(lines) != len(programs):
        raise SystemExit(f"MAME ran {len(lines)} of {len(programs)} programs:\n{output[-2000:]}")
    return [_outcome(line) for line in lines]
