"""The pictures and PDFs of handouts. They lie beside the events, which name them by their hash."""

import re
from collections.abc import Iterable
from hashlib import sha256

from campaign_journal.journal import limits
from campaign_journal.journal.errors import Damaged, Refused
from campaign_journal.journal.store.mapper import Row
from campaign_journal.journal.words import say

TABLE = "CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, data BYTEA NOT NULL)"
INSERT = "INSERT INTO files VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET data = excluded.data"

# Told by their first bytes, whatever they are called. None can run a script, as SVG could.
_KINDS = {
    "png": ("image/png", rb"\x89PNG\r\n\x1a\n"),
    "jpg": ("image/jpeg", rb"\xff\xd8\xff"),
    "gif": ("image/gif", rb"GIF8[79]a"),
    "webp": ("image/webp", rb"(?s)RIFF....WEBP"),
    "pdf": ("application/pdf", rb"(?:\xef\xbb\xbf)?\s{0,64}%PDF-"),
}
_NAMED = re.compile(rb'"attached":"([0-9a-f]{64}\.[a-z]{3,4})"')

File = tuple[str, bytes]


def name_for(data: bytes) -> str:
    """It refuses what cannot be a handout."""
    if len(data) > limits.HANDOUT_BYTES:
        raise Refused(
            say("A handout’s file is {n} MiB at most.", n=limits.HANDOUT_BYTES // 2**20),
            say("Make it smaller, or split it."),
        )
    for ending, (_, start) in _KINDS.items():
        if re.match(start, data):
            return f"{sha256(data).hexdigest()}.{ending}"
    raise Refused(
        say("This file is neither a picture nor a PDF."),
        say("Save it as PNG, JPEG, GIF, WebP or PDF."),
    )


def media_type(name: str) -> str:
    return _KINDS[name.rpartition(".")[2]][0]


def is_whole(name: str, data: bytes | None) -> bool:
    return isinstance(data, bytes) and sha256(data).hexdigest() == name.partition(".")[0]


def named_in(rows: Iterable[Row]) -> dict[str, int]:
    """Each file that these events name, undone or not, with the first that does."""
    found: dict[str, int] = {}
    for row in rows:
        for name in _NAMED.findall(row.data):
            found.setdefault(name.decode(), row.number)
    return found


def lost(entry: int | None = None) -> Damaged:
    cause = say("The file of this handout is missing or damaged.")
    if entry:
        cause = say("The file of the handout in entry {entry} is missing or damaged.", entry=entry)
    return Damaged(cause, say("Give it again with `handout NAME --file FILE`."))
