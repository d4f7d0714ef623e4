"""Pages as lines on a screen: a margin for entry numbers, colour and wrapping in a terminal."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TextIO
from unicodedata import combining, east_asian_width

import click

from campaign_journal.journal.text.quoting import CONTROL
from campaign_journal.journal.words import Joined, Said, Text, say

if TYPE_CHECKING:
    from campaign_journal.projections.page import Block, Grid

STYLES: dict[str, dict[str, Any]] = {
    "good": {"fg": "green"},
    "bad": {"fg": "yellow"},
    "grave": {"fg": "red", "bold": True},
    "quiet": {"dim": True},
    "strong": {"bold": True},
    "struck": {"dim": True, "strikethrough": True},
}
_CONTROL = re.compile(f"[{CONTROL}\ud800-\udfff]")


def harmless(text: str) -> str:
    """Users' text stays text: a control character is shown, never obeyed."""
    return _CONTROL.sub(
        lambda found: {"\n": " ↵ ", "\t": " "}.get(found[0], ascii(found[0])[1:-1]), text
    )


class Screen:
    """Renders pages. `width` is None where nothing should be wrapped, as in a pipe."""

    def __init__(self, *, colour: bool, width: int | None, prefix: str = "journal ") -> None:
        self.colour = colour
        self.width = width
        self.prefix = prefix  # before a command that was suggested as plain text

    @classmethod
    def of(cls, stream: TextIO | None = None) -> "Screen":
        if not (stream or sys.stdout).isatty():
            return cls(colour=False, width=None)
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(colour=colour, width=shutil.get_terminal_size().columns)

    def paint(self, said: Said, tone: str = "") -> str:
        if isinstance(said, Joined) and said.tone == "struck" and not self.colour:
            return f"~~{harmless(str(said))}~~"
        if isinstance(said, Joined | Text):
            tone = tone or said.tone
        if isinstance(said, Joined):
            parts = (self.paint(part, tone) for part in said.parts)
            return self.paint(said.between, tone).join(parts)
        text = harmless(str(said))
        return click.style(text, **STYLES[tone]) if self.colour and tone and text else text

    def lines(self, page: Iterable["Block"]) -> Iterator[str]:
        rows = [row for block in page for row in self._rows(block)]
        widest = max((len(str(number)) for number, _, _ in rows if number), default=0)
        margin = widest and max(widest, 2) + 2
        for number, start, text in rows:
            gutter = f"{number or '':>{margin - 2}}  " if margin else ""
            yield from self._wrap(self.paint(gutter, "quiet") + start, text)

    def show(self, page: Iterable["Block"], *, err: bool = False) -> None:
        if lines := list(self.lines(page)):
            click.echo("\n".join(lines), err=err, color=self.colour)

    def _rows(self, block: "Block") -> Iterator[tuple[int | None, str, str]]:
        """For each line: its number, what comes before the part that may wrap, and that part."""
        from campaign_journal.projections.page import Grid, Row

        if isinstance(block, Row):
            yield block.number, " " * block.indent, self.paint(block.text)
        elif isinstance(block, Grid):
            yield from self._grid(block)
        elif block.command:
            line = block.step or self.prefix + block.command
            asks = str(block.text).endswith("?")
            lead = self.paint(Joined([block.text, " " if asks else say(": ")], ""))
            yield None, "→ ", lead + self.paint(line, "strong")
        else:
            yield None, "→ ", self.paint(block.text)

    def _grid(self, grid: "Grid") -> Iterator[tuple[int | None, str, str]]:
        cells = [[self.paint(cell) for cell in row] for row in grid.rows]
        across = max(map(len, cells), default=0)
        widths = [max(columns(row[n]) for row in cells if n < len(row)) for n in range(across)]
        for row, number in zip(cells, grid.numbers or [None] * len(cells), strict=True):
            start = " " * grid.indent
            for n, cell in enumerate(row[:-1]):
                gap = " " * (widths[n] - columns(cell))
                if widths[n]:
                    start += (gap + cell if n in grid.right else cell + gap) + "  "
            yield number, start, row[-1]

    def _wrap(self, start: str, text: str) -> Iterator[str]:
        if self.width is None or columns(start + text) <= self.width:
            yield (start + text).rstrip()
            return
        hang = columns(start) + 2 if columns(start) < self.width // 2 else 4
        line, fresh = start, True
        for piece in re.split("(?<=[·:] )", text):
            fits = hang + columns(piece.rstrip()) <= self.width
            for word in [piece] if fits and not fresh else re.split("(?<= )", piece):
                if columns(line + word.rstrip()) > self.width and line.strip():
                    yield line.rstrip()
                    line = " " * hang
                line, fresh = line + word, False
        yield line.rstrip()


def columns(text: str) -> int:
    """How wide text is in a terminal: colour and accents take no room, an ideogram takes two."""
    text = click.unstyle(text)
    if max(text, default="") < "\u0300":
        return len(text)
    return sum(0 if combining(one) else 1 + (east_asian_width(one) in "WF") for one in text)
