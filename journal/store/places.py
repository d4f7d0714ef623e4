"""Where a campaign is: on a server or in a file. Help reads this, so it imports no database."""

import os
import re
from pathlib import Path, PurePath
from urllib.parse import quote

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
