"""File names as a shell would expand them. The prompt, scripts and cmd.exe have no such shell."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import Any

import click

from campaign_journal.journal.errors import Denied
from campaign_journal.journal.words import say

on_this_machine = ContextVar("on_this_machine", default=True)
"""False while a line from a seat at the live table is read: it may name no file."""


def no_files() -> Denied:
    return Denied(
        say("A seat cannot use the files of the computer that serves the table."),
        say("Do this in a terminal there."),
    )


def at_home(name: str) -> str:
    """`~/recap.md`. A name such as `~$party.csv` is nobody's home."""
    return os.path.expanduser(name) if re.match(r"~(?:[/\\]|\Z)", name) else name  # noqa: PTH111


class FileName(click.ParamType[Any]):
    """Stands in for click's `File` and `Path` in every command, so that each knows `~`.

    Parsing gives the name alone. The file is looked at, or opened, once the command runs.
    """

    def __init__(self, kind: click.ParamType[Any]) -> None:
        self.kind, self.name = kind, kind.name

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        if not on_this_machine.get() and value != param.resolve_envvar_value(ctx):
            raise no_files()
        return at_home(value) if isinstance(value, str) else value

    def opened(self, value: Any, param: click.Parameter, ctx: click.Context) -> Any:
        if isinstance(value, tuple):
            return tuple(self.opened(one, param, ctx) for one in value)
        return self.kind(value, param, ctx)


def matching(names: Iterable[str]) -> Iterator[str]:
    """Each name, or the files that its `*` and `?` stand for. Brackets are part of a name."""
    for name in names:
        if os.path.lexists(name) or not is_pattern(name):
            yield name
        else:
            found = glob.glob(name.replace("[", "[[]"))  # noqa: PTH207
            yield from sorted(filter(os.path.isfile, found)) or [name]


def is_pattern(name: str) -> bool:
    return "*" in name or "?" in name
