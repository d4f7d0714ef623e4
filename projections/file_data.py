"""The answers, as data, of the commands that read and write files."""

from typing import Any

from campaign_journal.projections.answer import Answer, Words


class Loss(Answer):
    first: int
    last: int
    cause: Words


class Exported(Answer):
    format: str
    file: Words | None
    entries: int
    lost: list[Loss]
    caveats: list[Words]
    text: Words | None  # the export itself, if it went to no file


class Restored(Answer):
    title: str
    entries: int
    lost: list[Loss]
    written: bool


class Arrival(Answer):
    name: str
    format: Words
    entries: list[int]
    fields: dict[str, Any]
    remarks: list[Words]


class Imported(Answer):
    characters: list[Arrival]
    written: bool


class Checked(Answer):
    events: int
    faults: list[Words]


class BackedUp(Answer):
    file: Words
    entries: int


class Recorded(Answer):
    entries: int
    written: bool
    lines: list[Any]  # each line's own answer
