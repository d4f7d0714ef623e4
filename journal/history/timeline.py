"""From the log to the story: entries in story order, with undo and corrections applied.

Whatever acts on an entry comes later in the log. So the story after any point can be resolved from
the log after that point alone, and no checkpoint needs to carry undo stacks or corrections.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from campaign_journal.journal.history import reaches
from campaign_journal.journal.history.corrections import (
    Correction,
    Insert,
    Redo,
    Undo,
    aimed_at,
    hold,
    holds_of,
    played,
    targets,
)
from campaign_journal.journal.history.corrections import correct as correct
from campaign_journal.journal.history.reaches import Reaches, backward_kinds
from campaign_journal.journal.rules.events import Action, Event, Rider
from campaign_journal.journal.rules.outcome import Entry, Place
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.mapper import Row, decode

WINDOW = 2048  # the most entries that are resolved at a time
_FAR = 2**31


class Step(NamedTuple):
    """An event of the log, with the entries of the story that hang from it."""

    event: Event[Action]
    entries: list[Entry]
    in_force: bool  # unless it was undone


def beside(place: Place, side: str, number: int) -> Place:
    """The place of an inserted entry. The later it was recorded, the nearer to its anchor."""
    return (*place[:-1], _FAR - number if side == "after" else number - _FAR, 0)


def reach(log: Log, action: Action) -> int:
    """The earliest entry of the log from which an action changes the story; 0 if only from now."""
    earliest = 0
    waiting = set(targets(action))
    while waiting:
        earliest = max(waiting)
        waiting.remove(earliest)
        waiting.update(targets(log.get(earliest).action))
    return earliest


class Timeline:
    """The story after entry `start` of the log, as it was known at entry `head`.

    With `far`, it reads the log only as far as it is played. Without, it reads every correction first.
    """

    def __init__(self, log: Log, start: int, head: int, far: Reaches | None = None) -> None:
        self.log, self.start, self.head = log, start, head
        self._far = far

    @cached_property
    def _whole(self) -> Overlay:
        return Overlay(self.log, self.log.rows(self.start, self.head, sorted(backward_kinds())))

    @property
    def undone(self) -> set[int]:
        return self._whole.undone

    def changed_from(self, known: int) -> int:
        """How far back the events after `known` reach. It may be further if this is ≤ `start`."""
        later = (reached for number, reached in self._whole.reach.items() if number > known)
        return min(later, default=known + 1)

    def reached(self) -> set[int]:
        """The entries up to `start` that later events act on."""
        return {number for number in self._whole.aimed_at if number <= self.start}

    def __iter__(self) -> Iterator[tuple[Event[Action], list[Entry]]]:
        """Each event of the log, with the entries of the story that hang from it."""
        for event, entries, _ in self.steps():
            yield event, entries

    def steps(self) -> Iterator[Step]:
        return (overlay.step(row) for row, overlay in self.rows())

    def rows(self) -> Iterator[tuple[Row, Overlay]]:
        """Each event unparsed, with what can make a step of it."""
        log, head, far = self.log, self.head, self._far
        if far is None:
            yield from zip(log.verified(self.start, head), repeat(self._whole))
            return
        after, size = self.start, reaches.NEAR
        while after < head:
            upto = min(after + size, head)
            rows = list(log.verified(after, min(upto + reaches.NEAR, head)))
            later = [*filter(far.acts_back, rows), *far.far_rows(after, upto, head)]
            yield from zip(rows[: upto - after], repeat(Overlay(log, later)))
            after, size = upto, min(4 * size, WINDOW)


class Overlay:
    """Events that act on earlier ones, sorted by what they act on."""

    def __init__(self, log: Log, rows: Iterable[Row]) -> None:
        self._read = log.read
        self.undone: set[int] = set()
        self.aimed_at: set[int] = set()
        self.reach: dict[int, int] = {}
        # Kept as stored bytes: parsed, a long campaign's riders would fill the memory.
        self._acting_on: dict[int, list[Row]] = defaultdict(list)
        for row in rows:
            self._note(row)

    def _note(self, row: Row) -> None:
        action = self._read(row).action
        aimed = targets(action)
        self.aimed_at.update(aimed)
        self.reach[row.number] = min(self.reach.get(number, number) for number in aimed)
        if row.kind == Undo.kind:
            self.undone.update(aimed)
        elif row.kind == Redo.kind:
            self.undone.difference_update(aimed)
        else:
            for number in aimed:
                self._acting_on[number].append(row)

    def step(self, row: Row) -> Step:
        number = row.number
        if number in self.reach or number in self.undone:
            return Step(self._read(row), [], number not in self.undone)
        event = decode(row)
        if number in self._acting_on:
            return Step(
                event, sorted(self._entries(event, (number, 0)), key=lambda e: e.place), True
            )
        entry = Entry(number, (number, 0), event, event.action, event.goal, event.secret)
        return tuple.__new__(Step, (event, [entry], True))  # in half the time of Step(…)

    def _entries(self, first: Event[Action], place: Place) -> Iterator[Entry]:
        waiting = [(first, place)]
        while waiting:
            entry, inserted = self._entry(*waiting.pop())
            yield entry
            for event in inserted:
                assert isinstance(event.action, Insert)
                waiting.append((event, beside(entry.place, event.action.side, event.number)))

    def _entry(self, event: Event[Action], place: Place) -> tuple[Entry, list[Event[Action]]]:
        entry = Entry(event.number, place, event, played(event.action), event.goal, event.secret)
        hold(entry, event.number, holds_of(event.action))
        inserted = []
        for row in self._acting_on.get(event.number, ()):
            if row.number in self.undone:
                continue
            later = self._read(row)
            hold(entry, later.number, holds_of(later.action))
            if event.number not in aimed_at(later.action):
                continue
            if isinstance(later.action, Correction):
                correct(entry, later)
            elif isinstance(played(later.action), Rider):
                entry.riders += (self._entry(later, place)[0],)
            else:
                inserted.append(later)
        return entry, inserted
