"""Completing the name of a file at the prompt."""

import os
import re
from contextlib import suppress
from pathlib import Path

import click

from campaign_journal.commands.spec.paths import at_home
from campaign_journal.commands.syntax.completing import Offer
from campaign_journal.commands.syntax.lines import split
from campaign_journal.journal.text.quoting import quote

_FOLDER = re.compile(rf".*[/{re.escape(os.sep)}]|")


def file_offers(typed: str) -> list[Offer]:
    """A folder ends in the separator that was typed last."""
    path = _unquoted(typed)
    found = _FOLDER.match(path)
    folder = found[0] if found else ""
    start, slash = os.path.normcase(path[len(folder) :]), folder[-1:] or "/"
    with suppress(OSError, ValueError):
        return [
            Offer(_spelled(folder + name), name, "")
            for one in sorted(Path(at_home(folder)).iterdir())
            if os.path.normcase(one.name).startswith(start)
            and (name := one.name + slash * os.path.isdir(one)).isprintable()  # noqa: PTH112
            and (start or not name.startswith("."))
        ]
    return []


def _read(typed: str) -> list[str]:
    with suppress(click.UsageError):
        return split(f"import {typed}")[1:]
    return []


def _unquoted(typed: str) -> str:
    """Its quotation may still be open, or closed before the last letters were typed."""
    if typed.startswith('"'):
        return typed.replace('"', "")
    return next((words[0] for end in ("", "'") if (words := _read(typed + end))), typed)


def _spelled(path: str) -> str:
    """Quoted only if it must be, and then so that the line reads it back the same."""
    return path if _read(path) == [path] else quote(path)
