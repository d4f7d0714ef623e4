"""The standard streams: they carry UTF-8, and they may stop taking what is printed."""

import errno
import io
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import TextIO

import click

from campaign_journal.journal.text.files import reason
from campaign_journal.journal.words import Said, say


def use_utf8() -> None:
    """Windows would give a pipe its old code page, which has no `→` and garbles `é`."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            errors = "surrogateescape" if name == "stdin" else "backslashreplace"
            stream.reconfigure(encoding="utf-8", errors=errors)


@dataclass
class Unprinted(Exception):
    """Standard output did not take an answer."""

    error: OSError

    def cause(self) -> Said:
        why = say("its reader has gone") if reader_left(self.error) else reason(self.error)
        return say("The answer could not be printed: {error}.", error=why)


def reader_left(error: OSError) -> bool:
    """As in `journal log | head`. Windows has no error of its own for it."""
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def warn(text: str, *, colour: bool | None = None) -> None:
    """Print on standard error. If that fails too, only the exit status is left to tell."""
    with suppress(OSError):
        click.echo(text, err=True, color=colour)


def drain(stream: TextIO) -> None:
    """Drop what a stream will not take, or Python would fail on it again as it exits."""
    try:
        stream.flush()
    except OSError:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
