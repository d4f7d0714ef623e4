"""A user's file as text, and why a file cannot be used."""

import errno
import os
from collections.abc import Iterable
from math import inf

from campaign_journal.journal import limits
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.words import Said, say

# What editors, Excel and PowerShell write. Any bytes pass for the last, so the order matters.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def text_of(data: bytes, most: int, way_out: Said | None = None) -> str:
    """The one way in which a file of at most `most` bytes becomes text."""
    from charset_normalizer import from_bytes

    if len(data) > most:
        raise Refused(say("A file is {n} MiB at most.", n=most // 2**20))
    # With no threshold, since a line of dice and dashes looks like noise.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(readings, key=lambda one: _ENCODINGS.index(one.encoding), default=None)
    if best is None or "\0" in str(best):
        raise Refused(
            say("The file is not text in UTF-8, UTF-16 or Windows-1252."),
            way_out or say("Save it as UTF-8."),
        )
    return str(best)


def check_lengths(lines: Iterable[tuple[int, str]]) -> None:
    for number, line in lines:
        if len(line) > limits.LINE_LENGTH:
            raise Refused(
                say("Line {line} is longer than {n} characters.", line=number, n=limits.LINE_LENGTH)
            )


def is_folder(error: OSError) -> bool:
    """Whether a folder was opened as a file. Windows says only that permission is denied."""
    denied = isinstance(error, PermissionError) and isinstance(error.filename, str | os.PathLike)
    return isinstance(error, IsADirectoryError) or (denied and os.path.isdir(error.filename))  # noqa: PTH112


def reason(error: OSError) -> Said:
    """The system's own words are in English."""
    if is_folder(error):
        return say("it is a folder")
    usual = {
        errno.ENOENT: say("there is no such file or folder"),
        errno.EACCES: say("permission is denied"),
        errno.ENOSPC: say("the disk is full"),
    }
    return usual.get(error.errno or 0) or error.strerror or str(error)


def unwritable(file: object, error: OSError) -> Said:
    return say("{file} cannot be written: {error}.", file=str(file), error=reason(error))
