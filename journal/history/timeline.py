"""From the log to the story: entries in story order, with undo and corrections applied.

Whatever acts on an entry comes later in the log. So the story after any point can be resolved from
the log after that point alone, and no checkpoint needs to carry undo stacks or corrections.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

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
from campaign_journal.journal.rules.events import ACTIONS, Action, Event, Rider
from campaign_journal.journal.rules.outcome import Entry, Place
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.mapper import Row, decode

_FAR = 2**31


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
    """The story after entry `start` of the log, as it was known at entry `head`."""

    def __init__(self, log: Log, start: int, head: int) -> None:
        self.log, self.start, self.head = log, start, head
        self.undone: set[int] = set()
        self._aimed_at: set[int] = set()
        self._reach: dict[int, int] = {}
        # Kept as stored bytes: parsed, a long campaign's riders would fill the memory.
        self._acting_on: dict[int, list[Row]] = defaultdict(list)
        backward = (Correction, Insert, Rider)
        kinds = [kind for kind, cls in ACTIONS.items() if issubclass(cls, backward)]
        for row in log.rows(start, head, kinds):
            self._note(row)

    def _note(self, row: Row) -> None:
        action = decode(row).action
        aimed = targets(action)
        self._aimed_at.update(aimed)
        self._reach[row.number] = min(self._reach.get(number, number) for number in aimed)
        if isinstance(action, Undo):
            self.undone.update(aimed)
        elif isinstance(action, Redo):
            self.undone.difference_update(aimed)
        else:
            for number in aimed:
                self._acting_on[number].append(row)

    def changed_from(self, known: int) -> int:
        """How far back the events after `known` reach. It may be further if this is ≤ `start`."""
        later = (reached for number, reached in self._reach.items() if number > known)
        return min(later, default=known + 1)

    def reached(self) -> set[int]:
        """The entries up to `start` that later events act on."""
        return {number for number in self._aimed_at if number <= self.start}

    def __iter__(self) -> Iterator[tuple[Event[Action], list[Entry]]]:
        """Each event of the log, with the entries of the story that hang from it."""
        for event in self.log.events(self.start, self.head):
            number = event.number
            if number in self._reach or number in self.undone:
                yield event, []
            elif number in self._acting_on:
                yield event, sorted(self._entries(event, (number, 0)), key=lambda e: e.place)
            else:
                entry = Entry(number, (number, 0), event, event.action, event.goal, event.secret)
                yield event, [entry]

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
            later = decode(row)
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
