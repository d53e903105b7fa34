"""Child processes, and what they cost."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Collection, Sequence


@dataclass(frozen=True)
class Finished:
    output: str
    cpu_seconds: float  # user and system, with the children's
    wall_seconds: float
    peak_bytes: int


def run(command: Sequence[str | Path], folder: Path | None = None, statuses: Collection[int] = (0,)) -> Finished:
    """Ends the script with the command's message if its status is not in `statuses`, or it failed with no output."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        try:
            child = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        except FileNotFoundError:
            sys.exit(f"{command[0]} is missing; `make` builds stackbench and `scripts/setup peers` installs the rest")
        _, status, usage = os.wait4(child.pid, 0)
        wall_seconds = time.perf_counter() - began
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        text = output.read().decode(errors="replace")
        if child.returncode not in statuses or (child.returncode > 0 and not text):
            message = errors.read().decode(errors="replace")
            sys.exit(f"{shlex.join(map(str, command))}\nended with status {child.returncode}:\n{message[-2000:]}")
        return Finished(text, usage.ru_utime + usage.ru_stime, wall_seconds, usage.ru_maxrss * 1024)
