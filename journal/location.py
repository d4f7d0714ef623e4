"""Where a campaign is, and its language. It loads no store, so that help is quick and French."""

import json
import os
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from campaign_journal.journal.words import LANGUAGES

_FILE_URL = r"(?i)sqlite(?:\+\w+)?:///(.+)"
_ADDRESS = r"(?i)://|\A\s*postgres(ql)?(\+\w+)?:|\bpassword="


def file_at(location: str | os.PathLike[str]) -> Path | None:
    """The file that a location names; None for the address of a server."""
    if isinstance(location, str):
        if url := re.fullmatch(_FILE_URL, location):
            location = url[1]
        elif re.search(_ADDRESS, location):
            return None
    # No shell expands `~` in $JOURNAL, and those of Windows never do.
    return Path(os.path.expanduser(location))  # noqa: PTH111  (pathlib's raises on `~nobody`)


def uri(path: PurePath, mode: str) -> str:
    r"""For SQLite, which refuses the host that `as_uri` makes of `\\nas\games`."""
    spelled = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'/' * (spelled[0] != '/')}{spelled}?{mode}"


def on_server(location: str) -> bool:
    return file_at(location) is None


def language_at(location: str, otherwise: str = "en") -> str:
    """That of the campaign file at the place, if it is readable. Opening it says what is wrong."""
    with suppress(sqlite3.Error, OSError, ValueError, LookupError, TypeError):
        if (path := file_at(location)) and path.is_file():
            # Entry 1 never changes, so nothing need be locked or created, unless it is in a -wal.
            mode = "mode=ro" if Path(f"{path.resolve()}-wal").exists() else "immutable=1"
            with closing(sqlite3.connect(uri(path.absolute(), mode), uri=True, timeout=1)) as file:
                [first] = file.execute("SELECT state FROM events ORDER BY rowid LIMIT 1").fetchone()
            if (code := json.loads(first)["action"]["lang"]) in LANGUAGES:
                return str(code)
    return otherwise
