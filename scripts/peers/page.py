"""A Markdown page whose figures a script fills in, and whose verdicts the script checks against them."""

import re
from pathlib import Path
from typing import Iterable, Sequence

SLOT = re.compile(r"<!--([\w-]+)-->(.*?)<!--/-->", re.DOTALL)


class Page:
    """A slot is written `<!--name-->text<!--/-->`. It must not start a line of prose, which would end the paragraph."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text()
        self.slots: dict[str, str] = {}
        self.complaints: list[str] = []

    def keep_slots(self) -> None:
        """Those that are not filled anew stay as they are."""
        self.slots = {slot[1]: slot[2] for slot in SLOT.finditer(self.text)}

    def fill(self, name: str, value: object) -> None:
        self.slots[name] = str(value)

    def table(self, name: str, header: Sequence[str], rows: Iterable[Sequence[object]], labels: int = 1) -> None:
        """The first `labels` columns are text, and the rest figures."""
        rule = ["---"] * labels + ["---:"] * (len(header) - labels)
        lines = ["| " + " | ".join(map(str, row)) + " |" for row in (header, rule, *rows)]
        self.slots[name] = "\n\n" + "\n".join(lines) + "\n\n"

    def commands(self, name: str, lines: Iterable[str]) -> None:
        self.slots[name] = "\n\n```text\n" + "\n".join(lines) + "\n```\n\n"

    def says(self, words: str, true: bool) -> None:
        """The page has these words, and they are only right while `true` holds."""
        if words not in " ".join(self.text.split()):
            self.complaints.append(f'no longer says "{words}"')
        elif not true:
            self.complaints.append(f'says "{words}", which the figures no longer support')

    def save(self) -> None:
        self.text = SLOT.sub(lambda slot: f"<!--{slot[1]}-->{self.slots.get(slot[1], '?')}<!--/-->", self.text)
        self.path.write_text(self.text)
        for name in sorted({slot[1] for slot in SLOT.finditer(self.text)} ^ set(self.slots)):
            self.complaints.append(f"and the script do not both have the slot {name}")
