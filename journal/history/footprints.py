"""What each entry read and wrote when it was last played.

An entry that reads nothing that a correction changed need not be played again: what it wrote stands.
Footprints are a cache, kept by the page and stamped like checkpoints. One that is lacking or
overtaken only means that its entry is played.
"""

from __future__ import annotations

import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from campaign_journal.journal.errors import StoreError
from campaign_journal.journal.history.checkpoints import Spoilt, fingerprint
from campaign_journal.journal.history.reaches import Reaches
from campaign_journal.journal.history.ripple import gist
from campaign_journal.journal.history.watching import ANYTHING, WHOLE, Read, Watched
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.outcome import Outcome
from campaign_journal.journal.rules.state import CAMPAIGN, State
from campaign_journal.journal.store.log import Log

PAGE = 1024  # entries
TABLE = "footprints"

Write = tuple[str, str, Any, int]
"""A sheet, a key, and its new value or None. With a count: what follows so many of a list's last items."""


class Footprint(NamedTuple):
    """Of all that hangs from one entry of the log."""

    reads: frozenset[Read]
    writes: list[Write]
    gist: str


Page = dict[int, Footprint]


def footprint(event: Event[Action], outcomes: list[Outcome], state: Watched) -> Footprint | None:
    """Of what was just played. None if it did more than change fields, or may have read anything."""
    writes = writes_of(outcomes)
    reads = frozenset(state.reads)
    named = [who for who, key, _, _ in writes if key == "name"]
    for identity in named:
        state.watch(identity)
    if named or event.label or ANYTHING in reads or any(one.troubles for one in outcomes):
        return None
    return Footprint(reads, writes, gist(outcomes, state.game))


def writes_of(outcomes: list[Outcome]) -> list[Write]:
    writes: list[Write] = []
    for who, key, old, new, _, _, _ in (one for outcome in outcomes for one in outcome.effects):
        kept = len(new) - 1 if type(old) is type(new) is list else 0
        grew = kept > 0 and new[:-1] == old[-kept:]  # a memory of tests is most of what is written
        writes.append((who, key, new[-1:], kept) if grew else (who, key, new, 0))
    return writes


def write(state: State, writes: list[Write]) -> None:
    for identity, key, value, kept in writes:
        who: Any = state.campaign if identity == CAMPAIGN else dict.get(state.characters, identity)
        if value is None:
            who.pop(key, None)
        else:
            who[key] = dict.__getitem__(who, key)[-kept:] + value if kept else value
        state.changed.add(identity)


def page_end(number: int) -> int:
    """A page goes by the last entry on it."""
    return number + -number % PAGE


class Footprints:
    def __init__(self, log: Log, game: Game, reaches: Reaches) -> None:
        self._log, self._game, self._reaches = log, game, reaches
        self._unsaved: dict[int, tuple[int, bytes]] = {}
        log.on_discard.append(self._forget)

    def ends(self) -> list[int]:
        """Those of the pages that there are, in order."""
        database, saved = self._log.database, []
        with suppress(StoreError):  # there may be no such table yet
            saved = database.checkpoint_marks(TABLE) if database else []
        return sorted({*saved, *self._unsaved})

    def read(self, end: int, head: int) -> Page:
        """Those of a page that hold for the story as known at `head`. Damage raises `Spoilt`."""
        if end > head or (data := self._data(end)) is None:
            return {}
        try:
            stamp, _, body = zlib.decompress(data).partition(b"\n")
            known = int(stamp.split()[0])
            if known > head or stamp != self._stamp(end, known):
                return {}
            listed, rows = from_json(body)
            reads = [frozenset(map(tuple, one)) for one in listed]
            page = {number: Footprint(reads[n], writes, said) for number, n, writes, said in rows}
        except (zlib.error, ValueError, TypeError, LookupError) as error:
            raise Spoilt from error
        for first, last in self._reaches.changed(known, head, end):
            for number in range(max(first, end - PAGE), min(last, end) + 1):
                page.pop(number, None)
        return page

    def offer(self, end: int, head: int, page: Page) -> None:
        """Keep a page, unless the log has yet to fill it."""
        if end <= head:
            reads: dict[frozenset[Read], int] = {}  # most entries read what some other did
            rows = [
                (number, reads.setdefault(one.reads, len(reads)), one.writes, one.gist)
                for number, one in page.items()
            ]
            data = self._stamp(end, head) + b"\n" + to_json([list(reads), rows])
            self._unsaved[end] = (head, zlib.compress(data, 1))

    def agrees(self, end: int, head: int, fresh: Page) -> bool:
        """Whether all that would be believed of a page is what a replay has just left."""
        try:
            page = self.read(end, head)
        except Spoilt:
            return False
        return all(number in fresh and _covers(one, fresh[number]) for number, one in page.items())

    def save(self) -> None:
        log = self._log
        if log.database and self._unsaved and not log.drafts:
            new = {end: data for end, (_, data) in self._unsaved.items()}
            with suppress(StoreError):
                log.database.save_checkpoints(new, [], TABLE)
                self._unsaved = {}

    def _data(self, end: int) -> bytes | None:
        if end in self._unsaved:
            return self._unsaved[end][1]
        database = self._log.database
        with suppress(StoreError):
            return database.checkpoint(end, TABLE) if database and self._log.stored else None
        return None

    def _stamp(self, end: int, known: int) -> bytes:
        return b"%d %d %s %s" % (known, end, self._log.hash_at(known), fingerprint(self._game))

    def _forget(self, after: int) -> None:
        self._unsaved = {end: kept for end, kept in self._unsaved.items() if kept[0] <= after}


def _covers(kept: Footprint, fresh: Footprint) -> bool:
    read = all((who, WHOLE) in kept.reads for who, _ in fresh.reads - kept.reads)
    return read and kept.gist == fresh.gist and kept.writes == from_json(to_json(fresh.writes))
