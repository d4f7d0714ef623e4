"""The whole log as JSON Lines. It replays nothing, so it also works on a damaged campaign."""

from __future__ import annotations

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import IO, NamedTuple

from campaign_journal.journal.errors import Damaged
from campaign_journal.journal.store import files
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.mapper import Row, decode, missing, seal
from campaign_journal.journal.words import Said, say

FORMAT = "campaign-journal"
VERSION = 1


class Lost(NamedTuple):
    """A run of entries that cannot be used."""

    first: int
    last: int
    cause: Said
    text: str = ""  # what is left of it, for a person to read
    row: Row | None = None  # if it is as it was written, and only this release cannot read it


def write_log(log: Log, out: IO[bytes], caveats: list[Said] | None = None) -> list[Lost]:
    """A header, each event with the very bytes that are stored, then the files of handouts.

    Returns the entries that are amiss. `caveats` is told of each file that is.
    """
    head, amiss = log.head, []
    named: dict[str, int] = {}
    out.write(_line({"format": FORMAT, "version": VERSION, "entries": head}))
    for found in survey(log.rows(0, head), head):
        if isinstance(found, Lost):
            amiss.append(found)
            if found.row is None:
                told = {"cause": str(found.cause), "text": found.text}
                out.write(_line({"lost": [found.first, found.last], **told}))
                continue
            found = found.row
        out.write(opening(found.kind) + found.data[1:] + b"\n")
        named.update(files.named_in([found]))
    for name, entry in named.items():
        data = log.file(name)
        out.write(_line({"file": name, "data": data and b64encode(data).decode()}))
        if data is None and caveats is not None:
            caveats.append(files.lost(entry).cause)
    return amiss


def opening(kind: str) -> bytes:
    """The kind is a column of the database, and the first member of a line."""
    return b'{"kind":%s,' % json.dumps(kind).encode()


def _line(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def survey(rows: Iterable[Row | Lost], head: int) -> Iterator[Row | Lost]:
    """Account for entries 1 to `head`: each is a sound row, or part of a loss."""
    expected = 1
    links: tuple[bytes, ...] = (b"",)  # what the next row may chain to; none after a gap
    for row, following in pairwise(chain(rows, [None])):
        assert row is not None
        number = _first(row)
        leaps = number > expected and following is not None and _first(following) <= number
        if leaps or not expected <= number <= head:
            continue  # it is repeated, or its number is what is damaged
        if number > expected:
            yield _missing(expected, number - 1)
            links = ()
        if isinstance(row, Lost):
            yield row
            expected, links = max(number, row.last) + 1, ()
            continue
        sealed = [seal(number, row.kind, row.body, link) for link in links]
        if row in sealed or not links:
            yield _read(row, verified=bool(links))
            links = (row.hash,)
        else:
            yield _spoilt(row, say("Entry {entry} is not as it was written.", entry=number))
            # The damage may be in the hash alone, or may have left no hash to chain to.
            whole = re.match(rb'\{"hash":"[0-9a-f]{16}","number":%d,' % number, row.data)
            links = (row.hash, *(one.hash for one in sealed)) if whole else ()
        expected = number + 1
    if expected <= head:
        yield _missing(expected, head)


def _first(row: Row | Lost) -> int:
    return row.first if isinstance(row, Lost) else row.number


def _read(row: Row, *, verified: bool) -> Row | Lost:
    try:
        if decode(row).number == row.number:
            return row
    except Damaged as error:
        lost = _spoilt(row, error.cause)
        return lost._replace(row=row) if verified and b"\n" not in row.data else lost
    return _spoilt(row, say("Entry {entry} is not as it was written.", entry=row.number))


def _spoilt(row: Row, cause: Said) -> Lost:
    return Lost(row.number, row.number, cause, row.data.decode(errors="replace"))


def _missing(first: int, last: int) -> Lost:
    return Lost(first, last, missing(first, last).cause)
