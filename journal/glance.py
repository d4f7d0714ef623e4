"""A campaign's language, read without loading the store, so that help can be quick and French."""

import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from campaign_journal.journal.store.places import file_at, uri
from campaign_journal.journal.words import LANGUAGES


def on_server(location: str) -> bool:
    return file_at(location) is None


def language_at(location: str) -> str:
    """English unless the place holds a readable campaign file. Opening it says what is wrong."""
    with suppress(sqlite3.Error, OSError, ValueError, LookupError, TypeError):
        if (path := file_at(location)) and path.is_file():
            # Entry 1 never changes, so nothing need be locked or created, unless it is in a -wal.
            mode = "mode=ro" if Path(f"{path.resolve()}-wal").exists() else "immutable=1"
            with closing(sqlite3.connect(uri(path.absolute(), mode), uri=True, timeout=1)) as file:
                [first] = file.execute("SELECT state FROM events ORDER BY rowid LIMIT 1").fetchone()
            if (code := json.loads(first)["action"]["lang"]) in LANGUAGES:
                return str(code)
    return "en"
