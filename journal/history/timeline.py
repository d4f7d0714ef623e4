"""From the log to the story: entries in story order, with undo and corrections applied.

Whatever acts on an entry comes later in the log. So the story after any point can be resolved from
the log after that point alone, and no checkpoint needs to carry undo stacks or corrections.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from campaign_journal.journal.history import reaches
from campaign_journal.journal.history.corrections import (
    Insert,
    Redo,
    Undo,
    hold,
    holds_of,
    targets,
)
from campaign_journal.journal.history.corrections import correct as correct
from campaign_journal.journal.history.reaches import Reaches, backward_kinds, link
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.holds import Held
from campaign_journal.journal.rules.outcome import Entry, Place
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.mapper import Row, decode

WINDOW = 2048  # the most entries that are resolved at a time
_FAR = 2**31
HoldsOf = Callable[[Event[Action]], tuple[Held, ...]]


def _as_stored(event: Event[Action]) -> tuple[Held, ...]:
    return holds_of(event.action)


class Step(NamedTuple):
    """An event of the log, with the entries of the story that hang from it."""

    event: Event[Action]
    entries: list[Entry]
    in_force: bool  # unless it was undone


def beside(place: Place, side: str, number: int, queued: bool = False) -> Place:
    """The place of an inserted entry: next to its anchor, or if `queued`, behind those before it."""
    after = _FAR + number if queued else _FAR - number
    return (*place[:-1], after if side == "after" else number - _FAR, 0)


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
        self.holds_of: HoldsOf = _as_stored  # enough to list the entries, but not to play them

    @cached_property
    def _whole(self) -> Overlay:
        return Overlay(
            self.log.rows(self.start, self.head, sorted(backward_kinds())), self.holds_of
        )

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

    def steps(self, last: int | None = None) -> Iterator[Step]:
        return (overlay.step(row) for row, overlay in self.rows(last))

    def rows(self, last: int | None = None) -> Iterator[tuple[Row, Overlay]]:
        """Each event unparsed, with what can make a step of it; as far as entry `last` of the log."""
        log, head, far = self.log, self.head, self._far
        last = head if last is None else min(last, head)
        if far is None:
            yield from zip(log.verified(self.start, last), repeat(self._whole))
            return
        after, size = self.start, reaches.NEAR
        while after < last:
            upto = min(after + size, last)
            rows = list(log.verified(after, min(upto + reaches.NEAR, head)))
            later = [*filter(far.acts_back, rows), *far.far_rows(after, upto, head)]
            yield from zip(rows[: upto - after], repeat(Overlay(later, self.holds_of)))
            after, size = upto, min(4 * size, WINDOW)


class Overlay:
    """Events that act on earlier ones, sorted by what they act on."""

    def __init__(self, rows: Iterable[Row], holds_of: HoldsOf = _as_stored) -> None:
        self._holds_of = holds_of
        self.undone: set[int] = set()
        self.aimed_at: set[int] = set()
        self.reach: dict[int, int] = {}
        # Kept as stored bytes: parsed, a long campaign's riders would fill the memory.
        self._acting_on: dict[int, list[Row]] = defaultdict(list)
        for row in rows:
            self._note(row)

    def _note(self, row: Row) -> None:
        aimed = link(row).targets
        self.aimed_at.update(aimed)
        self.reach[row.number] = min(map(self.reach.get, aimed, aimed))
        if row.kind == Undo.kind:
            self.undone.update(aimed)
        elif row.kind == Redo.kind:
            self.undone.difference_update(aimed)
        else:
            for number in aimed:
                self._acting_on[number].append(row)

    def step(self, row: Row) -> Step:
        number = row.number
        if number in self.reach:
            return Step(link(row).event, [], number not in self.undone)
        if number in self.undone:
            return Step(decode(row), [], False)
        event = decode(row)
        if number in self._acting_on:
            entries = self._entries(event, (number, 0))
            return Step(event, sorted(entries, key=lambda entry: entry.place), True)
        entry = Entry(number, (number, 0), event, event.action, event.goal, event.secret)
        return tuple.__new__(Step, (event, [entry], True))  # in half the time of Step(…)

    def _entries(self, first: Event[Action], place: Place) -> Iterator[Entry]:
        waiting = [Entry(first.number, place, first, first.action, first.goal, first.secret)]
        while waiting:
            entry = waiting.pop()
            waiting += self._lay_over(entry)
            yield entry

    def _lay_over(self, entry: Entry) -> list[Entry]:
        """Give an entry its corrections and its riders. Returns what was inserted beside it."""
        inserted = []
        for row in self._acting_on.get(entry.number, ()):
            if row.number in self.undone:
                continue
            event, _, aimed, holds, action, role = link(row)
            if holds:
                holds = self._holds_of(event)
                hold(entry, event.number, holds)
            if entry.number not in aimed:
                continue
            if role == "corrects":
                correct(entry, event)
                continue
            new = Entry(event.number, entry.place, event, action, event.goal, event.secret)
            hold(new, event.number, holds)
            if role == "rides":
                self._lay_over(new)
                entry.riders += (new,)
            else:
                assert isinstance(event.action, Insert)
                new.place = beside(entry.place, event.action.side, new.number, event.action.queued)
                inserted.append(new)
        return inserted
