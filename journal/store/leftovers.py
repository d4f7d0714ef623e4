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
    """One that would damage a sound file, or take entries from it. Nothing is changed to find out."""
    journal, wal = Path(f"{path}-journal"), Path(f"{path}-wal")
    with suppress(OSError):  # another process has just dealt with it
        has_wal = wal.exists() and wal.stat().st_size
        if has_wal and (_damaged(path, "mode=ro") or _hides_entries(path)):
            return None if _damaged(path, "immutable=1") else wal
        if journal.exists() and _abandoned(path) and not _damaged(path, "immutable=1"):
            with TemporaryDirectory() as folder:
                shutil.copyfile(journal, Path(folder, journal.name))
                trial = shutil.copyfile(path, Path(folder, path.name))
                return journal if _undoes_too_much(trial) and journal.exists() else None
    return None


def _hides_entries(path: Path) -> bool:
    """A file's own -wal only ever adds to it."""
    without = _head(path, "immutable=1")  # first, for a writer may be at work
    return 0 < _head(path, "mode=ro") < without


def _undoes_too_much(trial: Path) -> bool:
    """A file's own -journal takes back the one commit that was cut short, and nothing else."""
    commits, head = _commits(trial), _head(trial, "immutable=1")
    if _damaged(trial, "mode=rw"):
        return True
    undone = commits - _commits(trial)
    return undone != 1 and (undone != 0 or _head(trial, "mode=ro") < head)


def _head(path: Path, mode: str) -> int:
    answer = _answer(path, mode, "SELECT head FROM tally")
    return int(answer) if answer.isdigit() else 0


def _commits(path: Path) -> int:
    """SQLite's file change counter."""
    with path.open("rb") as file:
        return int.from_bytes(file.read(28)[24:])


def _abandoned(path: Path) -> bool:
    """Whether the -journal is that of a crash, and not of a writer at work."""
    return _answer(path, "mode=ro", "PRAGMA schema_version") == "READONLY_ROLLBACK"


def _damaged(path: Path, mode: str) -> bool:
    answer = _answer(path, mode, "PRAGMA integrity_check(1)")
    return answer != "ok" and not answer.startswith(("BUSY", "IOERR", "CANTOPEN", "READONLY"))


def _answer(path: Path, mode: str, query: str) -> str:
    try:
        with closing(sqlite3.connect(uri(path, mode), uri=True)) as file:
            return str(file.execute(query).fetchone()[0])
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return code_of(error)


def code_of(error: BaseException) -> str:
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")
