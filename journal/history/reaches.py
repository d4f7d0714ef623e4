"""Which part of the story each correction touches, so that nobody reads the whole log to find out.

Most corrections come within `NEAR` entries of their target, and are found by reading on a little.
The others are listed here, each with the stretches of the story that it changed. Like a checkpoint,
the list is a cache: it says which log and which rules it came from, and can be made again.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from campaign_journal.journal.errors import StoreError
from campaign_journal.journal.history.checkpoints import Spoilt, fingerprint
from campaign_journal.journal.history.corrections import (
    Correction,
    Insert,
    aimed_at,
    holds_of,
    played,
    targets,
)
from campaign_journal.journal.rules.events import ACTIONS, Action, Event, Rider
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.holds import Held
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.mapper import Row, decode

NEAR = 64
TABLE = "reaches"


class Stretch(NamedTuple):
    """The story may differ from entry `first` of the log on. After entry `last` it is as it was."""

    first: int
    last: int


class Reach(NamedTuple):
    touched: list[int]  # the entries of the log where it is laid, in order
    changed: list[Stretch]  # until it is known where the stories meet: all the way to itself


class Link(NamedTuple):
    """An event that acts on earlier ones, and how."""

    event: Event[Action]
    targets: tuple[int, ...]
    aimed: tuple[int, ...]
    holds: tuple[Held, ...]
    played: Action
    role: Literal["corrects", "rides", "is inserted"]


@lru_cache(2048)
def link(row: Row) -> Link:
    """Remembered, since a correction meets all the earlier ones at its place, several times over."""
    event = decode(row)
    action, inner = event.action, played(event.action)
    parts = event, targets(action), aimed_at(action), holds_of(action), inner
    if isinstance(action, Correction):
        return Link(*parts, "corrects")
    return Link(*parts, "rides" if isinstance(inner, Rider) else "is inserted")


def backward_kinds() -> set[str]:
    """The kinds of event that act on earlier ones."""
    return {kind for kind, cls in ACTIONS.items() if issubclass(cls, (Correction, Insert, Rider))}


class Reaches:
    def __init__(self, log: Log, game: Game) -> None:
        self._log, self._game = log, game
        self._known = 0  # the list is complete up to this entry
        self._far: dict[int, Reach] = {}
        self._touched: dict[int, list[int]] = {}
        self._rows: dict[int, Row] = {}  # those of the far ones that have been read
        self._unsaved = False
        self._backward: set[str] = set()
        self._kinds = 0  # how many there were to choose from: a chapter may be loaded later
        log.on_discard.append(self._forget)

    def acts_back(self, row: Row) -> bool:
        """An event that this release does not know may be a correction, so it is refused."""
        if row.kind not in ACTIONS:
            decode(row)
        if self._kinds != len(ACTIONS):
            self._kinds, self._backward = len(ACTIONS), backward_kinds()
        return row.kind in self._backward

    def touched(self, number: int) -> list[int]:
        """The entries of the log where an event is laid: those from which its targets hang.

        A label is noted where it was given, so a labelled event touches its own place too.
        """
        waiting = [number]
        while waiting:
            if (one := waiting.pop()) in self._touched:
                continue
            event = self._log.get(one)
            if unknown := [n for n in targets(event.action) if n not in self._touched]:
                waiting += [one, *unknown]
            else:
                self._note(one, targets(event.action), bool(event.label))
        return self._touched[number]

    def far(self, head: int) -> dict[int, Reach]:
        """The events up to `head` that reach further back than `NEAR`."""
        if self._known < head:
            self._adopt_saved()
        if self._known < head:
            found = {n: reach for n, reach in self._scan(self._known, head) if _is_far(n, reach)}
            self._unsaved |= bool(found) or head - self._known > NEAR
            self._far, self._known = self._far | found, head
        if self._known == head:
            return self._far
        return {number: reach for number, reach in self._far.items() if number <= head}

    def far_rows(self, after: int, upto: int, head: int) -> list[Row]:
        """Those that are laid after one entry and up to another, and come over `NEAR` later."""
        wanted = [
            number
            for number, reach in (self.far(head) if upto + NEAR < head else {}).items()
            if number > upto + NEAR and any(after < one <= upto for one in reach.touched)
        ]
        unread = set(wanted) - self._rows.keys()
        for run in joined([Stretch(number, number) for number in unread], NEAR):
            rows = self._log.verified(run.first - 1, run.last)
            self._rows |= {row.number: row for row in rows if row.number in unread}
        return [self._rows[number] for number in wanted]

    def changed(self, known: int, head: int, upto: int) -> list[Stretch]:
        """What the events after `known` changed in the story, where it begins by entry `upto`."""
        near = min(head, upto + NEAR)
        found = dict(self._scan(known, near)) if known < near else {}
        if head > max(known, near) or any(_is_far(*one) for one in found.items()):
            found |= {number: reach for number, reach in self.far(head).items() if number > known}
        return joined([one for reach in found.values() for one in reach.changed if one[0] <= upto])

    def narrow(self, number: int, changed: list[Stretch]) -> None:
        """The stories with and without an event have been compared, and differ only here."""
        touched = self.touched(number)
        if _is_far(number, Reach(touched, changed)):
            self.far(number)
            self._far[number], self._unsaved = Reach(touched, changed), True

    def save(self) -> None:
        """Failing to is harmless: the stretches that are lost will be replayed."""
        log = self._log
        if log.database and self._unsaved and not log.drafts:
            self._adopt_saved()
            saved = [self._known, self._stamp(self._known), list(self._far.items())]
            data = zlib.compress(json.dumps(saved, separators=(",", ":")).encode(), 1)
            with suppress(StoreError):
                log.database.save_checkpoints({0: data}, [], TABLE)
                self._unsaved = False

    def is_sound(self) -> bool:
        """Whether the saved list names exactly what the log holds."""
        try:
            known, far = self._saved()
        except Spoilt:
            return False
        listed = {number: reach.touched for number, reach in far.items()}
        return listed == {
            n: reach.touched for n, reach in self._scan(0, known) if _is_far(n, reach)
        }

    def _scan(self, after: int, upto: int) -> Iterator[tuple[int, Reach]]:
        for row in filter(self.acts_back, self._log.verified(after, upto)):
            if row.number not in self._touched:
                event, aimed, *_ = link(row)
                for target in aimed:
                    if target <= after:
                        self.touched(target)
                self._note(row.number, aimed, bool(event.label))
            touched = self._touched[row.number]
            yield row.number, Reach(touched, [Stretch(touched[0], row.number)])

    def _note(self, number: int, aimed: tuple[int, ...], labelled: bool) -> None:
        places = {place for one in aimed for place in self._touched.get(one, [one])}
        self._touched[number] = sorted(places | {number} if labelled or not aimed else places)

    def _adopt_saved(self) -> None:
        """Another process may know more of the log, or where the stories met."""
        with suppress(Spoilt):
            known, far = self._saved()
            for number, ours in self._far.items():
                if number not in far or ours.changed[-1].last < far[number].changed[-1].last:
                    far[number] = ours
            self._known, self._far = max(known, self._known), dict(sorted(far.items()))

    def _saved(self) -> tuple[int, dict[int, Reach]]:
        """Nothing, if other code or another log made it. A damaged one raises `Spoilt`."""
        data, database = None, self._log.database
        with suppress(StoreError):  # there may be no such table yet
            data = database.checkpoint(0, TABLE) if database and self._log.stored else None
        if data is None:
            return 0, {}
        try:
            known, stamp, far = json.loads(zlib.decompress(data))
            if known > self._log.stored or stamp != self._stamp(known):
                return 0, {}
            return known, {
                number: Reach(touched, [Stretch(*one) for one in changed])
                for number, (touched, changed) in far
            }
        except (zlib.error, ValueError, TypeError) as error:
            raise Spoilt from error

    def _stamp(self, known: int) -> str:
        return f"{self._log.hash_at(known).hex()} {fingerprint(self._game).decode()}"

    def _forget(self, after: int) -> None:
        self._known = min(self._known, after)
        self._far = {number: one for number, one in self._far.items() if number <= after}
        self._rows = {number: one for number, one in self._rows.items() if number <= after}
        self._touched = {number: one for number, one in self._touched.items() if number <= after}


def _is_far(number: int, reach: Reach) -> bool:
    return number - reach.touched[0] > NEAR


def joined(stretches: list[Stretch], gap: int = 0) -> list[Stretch]:
    """In order, and as one wherever they overlap or are within `gap` of each other."""
    found: list[Stretch] = []
    for first, last in sorted(stretches):
        if found and first <= found[-1].last + gap:
            found[-1] = Stretch(found[-1].first, max(found[-1].last, last))
        else:
            found.append(Stretch(first, last))
    return found
