"""An open campaign is the last holder of its entries when an older copy is put in its place."""

from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path

from campaign_journal.journal.errors import Replaced, StoreError
from campaign_journal.journal.store.database import Database
from campaign_journal.journal.store.files import named_in
from campaign_journal.journal.store.mapper import Row, verify
from campaign_journal.journal.store.sqlite import SQLiteFile
from campaign_journal.journal.words import Said, say


def rescue(
    database: Database, known: int, recent: list[Row], attached: dict[str, bytes]
) -> Replaced:
    """Save the campaign as it was, if the copy holds all that came before the recent entries."""
    cause = say(
        "{name} has been replaced by a copy that lacks entry {entry}, and perhaps earlier ones.",
        name=database.name,
        entry=known,
    )
    way_out: Said = say("Look for the former one among your backups, or go on with this copy.")
    beside = database.path if isinstance(database, SQLiteFile) else Path("campaign.journal")
    file = beside.with_stem(f"{beside.stem}-rescued-{datetime.now():%Y-%m-%d_%H%M%S}-entry-{known}")
    with suppress(StoreError):
        last_shared = recent[0].number - 1
        previous = b""
        for row in chain(database.rows(0, last_shared), recent):
            verify(row, previous)
            previous = row.hash
        if not file.exists():  # or another terminal has just saved it
            named = named_in(chain(database.rows(0, last_shared), recent))
            files = chain(
                database.files(named), (one for one in attached.items() if one[0] in named)
            )
            SQLiteFile(file).append(chain(database.rows(0, last_shared), recent), files)
        way_out = say(
            "The campaign as it was is saved in {file}. Open it with -j, or go on with the copy.",
            file=str(file),
        )
    return Replaced(cause, way_out)
