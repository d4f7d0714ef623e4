"""A copy of a campaign that is known to be whole."""

import os
from collections import deque
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign_journal.journal.errors import Refused, StoreError
from campaign_journal.journal.store.database import Database
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.mapper import damaged
from campaign_journal.journal.store.sqlite import SQLiteFile
from campaign_journal.journal.text.files import unwritable
from campaign_journal.journal.words import say


def back_up(database: Database, path: Path) -> int:
    """Write a new SQLite file, even while others record. Returns how many entries it holds."""
    taken = Refused(
        say("{name} already exists.", name=str(path)),
        say("A backup never overwrites: choose another name."),
    )
    try:
        # SQLite would replay a stranger's -wal or -journal into the copy.
        if any(os.path.lexists(f"{path}{ending}") for ending in ("", "-wal", "-journal")):
            raise taken
        with TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            entries = _copy(database, draft, str(path))
            path.touch(exist_ok=False)  # a hard link would claim the name too, but not on FAT
            draft.replace(path)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise StoreError(unwritable(path, error)) from error
    return entries


def _copy(database: Database, path: Path, name: str) -> int:
    original = Log(database)
    least = original.head
    database.copy_to(path, name)
    with SQLiteFile(path, database.name) as file:  # any damage came from there
        for fault in file.faults():
            raise damaged(fault)
        copy = Log(file)
        deque(copy.verified(), maxlen=0)
        original.refresh()
        if copy.head < least or copy.hash_at(copy.head) != original.hash_at(copy.head):
            raise StoreError(say("The copy differs from the campaign, and was not kept."))
        return copy.head
