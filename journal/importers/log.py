"""An exported log, read back one line at a time: exactly, or as far as its damage allows."""

from __future__ import annotations

import json
from base64 import b64decode
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any

from campaign_journal.journal import limits
from campaign_journal.journal.common import Init
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.importers.salvage import salvaged
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.store import files
from campaign_journal.journal.store.database import Database
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.mapper import Row, decode
from campaign_journal.journal.upkeep.export import FORMAT, VERSION, Lost, opening, survey
from campaign_journal.journal.words import Said, say


@dataclass
class Restored:
    """What `restore` wrote, or on a dry run would write."""

    init: Init
    entries: int
    lost: list[Lost] = field(default_factory=list)


def is_log(start: bytes) -> bool:
    """Whether a file that begins with these bytes is an exported log, whole or not."""
    lines = start.removeprefix(BOM_UTF8).strip().splitlines()[:3]
    marks = (b'"%s"' % FORMAT.encode(), b'"release"')
    return any(
        line.lstrip().startswith((b'{"format"', b'{"kind"', b'{"entries"'))
        and any(mark in line for mark in marks)
        for line in lines
    )


def restore(
    file: IO[bytes],
    database: Database,
    *,
    salvage: bool = False,
    system: str = "",
    dry_run: bool = False,
) -> Restored:
    """Fill an empty database from a seekable file. All of it is verified before any is written.

    With `salvage`, a note takes the place of each entry that is lost, so the others keep their
    numbers. `system` is only needed if nothing that is left says which game it was.
    """
    if Log(database).head:
        raise Refused(
            say("{name} already holds a campaign.", name=database.name),
            say(
                "A log goes into a new one: {command}",
                command=step("import", journal=..., file=...),
            ),
        )
    if file.seek(0, 2) > limits.LOG_BYTES:
        raise too_big()
    lost: list[Lost] = []
    rows: Callable[[], Iterator[Row]] = partial(_exact, file)
    if salvage:
        rows = partial(salvaged, partial(_surveyed, file, strict=False), lost, system)
    checked = rows()
    init = decode(next(checked)).action
    if not isinstance(init, Init):
        raise _unsound(say("Entry {entry} cannot be read.", entry=1))
    init.game()
    named: dict[str, int] = {}
    entries = 1
    for row in checked:
        entries += 1
        named.update(files.named_in([row]))
    done = Restored(init, entries, list(lost))
    if named and not salvage:
        listed = {name for name, _ in _files(file, named)}
        for name in named.keys() - listed:
            raise _unsound(files.lost(named[name]).cause)
    if not dry_run:
        database.append(rows(), ((name, data) for name, data in _files(file, named) if data))
    return done


def _files(file: IO[bytes], named: Collection[str]) -> Iterator[files.File]:
    """The handouts' files that are whole. One that was lost before the export comes empty."""
    for _, _, line in _lines(file) if named else ():
        match line:
            case {"file": str(name), "data": None} if name in named:
                yield name, b""
            case {"file": str(name), "data": str(coded)} if name in named:
                with suppress(ValueError):
                    if files.is_whole(name, data := b64decode(coded)):
                        yield name, data


def too_big() -> Refused:
    return Refused(
        say(
            "A log is {size} MiB and {n} entries at most.",
            size=limits.LOG_BYTES // 2**20,
            n=limits.LOG_ENTRIES,
        ),
        say("To copy a larger campaign: {command}", command=step("backup", file=...)),
    )


def _exact(file: IO[bytes]) -> Iterator[Row]:
    for found in _surveyed(file, strict=True):
        if isinstance(found, Lost):
            if found.row:
                decode(found.row)  # its own error says that a newer release wrote it
            raise _unsound(found.cause)
        yield found


def _unsound(cause: Said) -> Refused:
    return Refused(cause, say("To bring in all that can be read, add --salvage."))


def _surveyed(file: IO[bytes], *, strict: bool) -> Iterator[Row | Lost]:
    head = _announced(file)
    if head is None:
        if strict:
            raise _unsound(say("The first line of the log, its header, is missing or damaged."))
        head = max((row.number for row in _rows(file, strict) if isinstance(row, Row)), default=1)
    if head > limits.LOG_ENTRIES:
        raise too_big()
    rows = _rows(file, strict)
    return survey(_in_order(rows, head) if strict else rows, head)


def _in_order(rows: Iterator[Row | Lost], head: int) -> Iterator[Row | Lost]:
    last = 0
    for row in rows:
        if isinstance(row, Row):
            if not last < row.number <= head:
                raise _unsound(say("Entry {entry} is out of its place.", entry=row.number))
            last = row.number
        yield row


def _lines(file: IO[bytes]) -> Iterator[tuple[int, bytes, Any]]:
    """Each line that is not blank: its number, its bytes, and its JSON or None."""
    file.seek(0)
    for number, raw in enumerate(iter(partial(file.readline, limits.FILE_BYTES), b""), 1):
        if line := raw.removeprefix(BOM_UTF8).strip():
            try:
                yield number, line, json.loads(line.decode())
            except (ValueError, RecursionError):
                yield number, line, None


def _announced(file: IO[bytes]) -> int | None:
    """The number of entries, which is how a file that was cut short is told."""
    match next((data for _, _, data in _lines(file)), None):
        case {"version": int(version), "format": str()} if version > VERSION:
            raise Refused(
                say("This log is in version {n} of the format.", n=version),
                say("A newer release wrote it: upgrade to read it."),
            )
        case {"format": str(), "entries": int(entries)} if entries > 0:
            return entries
    return None


def _rows(file: IO[bytes], strict: bool) -> Iterator[Row | Lost]:
    for place, (number, line, data) in enumerate(_lines(file)):
        match data:
            case {"kind": str(kind), "number": int(entry), "hash": str()} if kind.isprintable():
                yield Row(entry, kind, _stored(line, data))
            case {"lost": [int(first), int(last)], "cause": str(cause), "text": str(text)}:
                yield Lost(first, last, cause, text)
            case {"file": str()}:
                continue
            case _ if strict and place:
                raise _unsound(say("Line {line} of the log cannot be read.", line=number))


def _stored(line: bytes, data: dict[str, Any]) -> bytes:
    """The stored bytes, even if a tool has since put in spaces or escaped the accents."""
    start = opening(data.pop("kind"))
    if line.startswith(start) and b"\\u" not in line:
        return b"{" + line.removeprefix(start)
    with suppress(UnicodeError):
        return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
    return line
