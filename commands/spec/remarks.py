"""Remarks on how a line was read, gathered while it runs and shown with its answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from campaign_journal.journal.words import Said

_gathered: ContextVar[list[Said] | None] = ContextVar("remarks", default=None)


def remark(said: Said) -> None:
    """Nobody listens while a line is only being completed."""
    if (found := _gathered.get()) is not None:
        found.append(said)


@contextmanager
def gathered() -> Iterator[list[Said]]:
    found: list[Said] = []
    token = _gathered.set(found)
    try:
        yield found
    finally:
        _gathered.reset(token)
