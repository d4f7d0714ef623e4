"""The files that a crash leaves beside a campaign: a -journal, or the -wal of release 0.1.0.

SQLite lays them over whatever file has the campaign's name, which would ruin a restored backup.
"""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from campaign_journal.journal.location import uri


def stale_leftover(path: Path) -> Path | None:
    """One that would damage a file that is sound without it. Nothing is changed to find out."""
    journal, wal = Path(f"{path}-journal"), Path(f"{path}-wal")
    with suppress(OSError):  # another process has just dealt with it
        if wal.exists() and wal.stat().st_size and _damaged(path, "mode=ro"):
            return None if _damaged(path, "immutable=1") else wal
        if journal.exists() and _abandoned(path) and not _damaged(path, "immutable=1"):
            with TemporaryDirectory() as folder:
                shutil.copyfile(journal, Path(folder, journal.name))
                trial = shutil.copyfile(path, Path(folder, path.name))
                return journal if _damaged(trial, "mode=rw") and journal.exists() else None
    return None


def _abandoned(path: Path) -> bool:
    """Whether the -journal is that of a crash, and not of a writer at work."""
    return _answer(path, "mode=ro", "PRAGMA schema_version") == "SQLITE_READONLY_ROLLBACK"


def _damaged(path: Path, mode: str) -> bool:
    answer = _answer(path, mode, "PRAGMA integrity_check(1)")
    return answer != "ok" and not answer.startswith(
        ("SQLITE_BUSY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")
    )


def _answer(path: Path, mode: str, pragma: str) -> str:
    try:
        with closing(sqlite3.connect(uri(path, mode), uri=True)) as file:
            return str(file.execute(pragma).fetchone()[0])
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return str(getattr(error, "sqlite_errorname", "unreadable"))
