"""What a report is made of, before any terminal or format has its say."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.words import Joined, Said


class Row(NamedTuple):
    """A line, with an entry's number in the margin if it has one."""

    text: Said
    number: int | None = None
    indent: int = 0


class Outdated(Row):
    """A warning that even the shortest answer to a correction keeps."""


class Grid(NamedTuple):
    """Lines whose cells are aligned."""

    rows: list[list[Said]]
    numbers: tuple[int | None, ...] = ()
    right: tuple[int, ...] = ()  # the columns that align right
    indent: int = 0


Block: TypeAlias = Row | Grid | Advice
BLANK = Row("")


def dotted(parts: Iterable[Said | None]) -> Joined:
    """`Odile · SAN 55 · sane`, leaving out what is empty."""
    return Joined([part for part in parts if part], " · ")


def pair(label: Said, value: Said) -> Joined:
    return Joined([label, value], " ")
