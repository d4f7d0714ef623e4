"""The backup that the end of each session keeps, in a folder beside the campaign."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from campaign_journal.journal.errors import StoreError
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.sqlite import SQLiteFile
from campaign_journal.journal.text.files import unwritable
from campaign_journal.journal.upkeep.backup import back_up

KEPT = 10


def keep_backup(log: Log, session: int) -> Path | None:
    """None for a campaign that is not a file: a server has backups of its own."""
    if not isinstance(campaign := log.database, SQLiteFile):
        return None
    shown = Path(campaign.name)
    folder = campaign.path.with_name(f"{campaign.path.stem}-backups")
    stem = f"session-{session}-entry-{log.head}"  # which may come again, after a restore
    names = (folder / f"{stem}{f'-{n}' * (n > 1)}.journal" for n in count(1))
    try:
        folder.mkdir(exist_ok=True)
        file = next(name for name in names if not name.exists())
    except OSError as error:
        raise StoreError(unwritable(folder, error)) from error
    back_up(campaign, file)
    _thin_out(folder, log)
    return shown.with_name(folder.name) / file.name if shown.absolute() == campaign.path else file


def _thin_out(folder: Path, log: Log) -> None:
    """Only a backup that the campaign holds whole is deleted: someone may have played on in one."""
    superseded = []
    for file in folder.glob("*.journal"):
        if not re.fullmatch(r"session-\d+-entry-\d+(-\d+)?", file.stem):  # renamed, to be kept
            continue
        with suppress(StoreError):
            backup = Log(SQLiteFile(file))
            if 0 < (head := backup.head) <= log.head and backup.hash_at(head) == log.hash_at(head):
                superseded.append((head, file))
    for _, file in sorted(superseded)[:-KEPT]:
        with suppress(OSError):
            file.unlink()
