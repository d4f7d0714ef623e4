"""Writing a file for the user: whole or not at all, and never over a campaign."""

import os
import shutil
from pathlib import Path
from typing import IO

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.text.files import reason as reason
from campaign_journal.journal.text.files import unwritable
from campaign_journal.journal.words import say

_SQLITE = b"SQLite format 3\0"


def check_target(path: Path, campaign: str | None = None) -> None:
    """Refuse a database by any name, and the files that SQLite keeps beside one."""
    try:
        real = path.resolve()
        stem, _, ending = real.name.rpartition("-")
        main = real.with_name(stem) if stem and ending in ("wal", "shm", "journal") else real
        for file in filter(Path.is_file, {real, main}):
            with file.open("rb") as held:
                if held.read(len(_SQLITE)) == _SQLITE or (campaign and file.samefile(campaign)):
                    raise Refused(
                        say("{file} holds a campaign, or a part of one.", file=str(path)),
                        say("Give -o another name."),
                    )
    except FileNotFoundError:
        return  # the campaign is at a URL, or is not there
    except OSError as error:
        raise _cannot_write(path, error) from error


def replace(path: Path, content: IO[bytes]) -> None:
    """An earlier file of that name stays as it was unless the new one is complete."""
    real = path.resolve()
    regular = real.is_file() or not path.exists()  # a pipe or a device is written to, not replaced
    draft = real.with_name(f".{os.getpid()}.export") if regular else path
    try:
        with draft.open("wb") as out:
            if real.is_file():
                shutil.copymode(real, draft)
            shutil.copyfileobj(content, out)
            if regular:
                out.flush()
                os.fsync(out.fileno())
        if regular:
            draft.replace(real)
    except OSError as error:
        raise _cannot_write(path, error) from error
    finally:
        if regular and draft.exists():
            draft.chmod(0o600)  # Windows does not delete a file that is read-only
            draft.unlink()


def _cannot_write(path: Path, error: OSError) -> Refused:
    return Refused(unwritable(path, error), say("Give -o another name."))
