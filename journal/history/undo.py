"""The undo and redo stacks, read backwards from the end of the log only as far as needed."""

from collections.abc import Iterator

from campaign_journal.journal.history.corrections import Correction, Redo, Restore, Undo, Void
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.store.log import Log


def in_force(log: Log) -> Iterator[Event[Action]]:
    """The undo stack, from the top."""
    undone: dict[int, bool] = {}
    for event in log.backwards():
        if isinstance(event.action, Undo | Redo):
            for number in event.action.entries:
                undone.setdefault(number, isinstance(event.action, Undo))
        elif not undone.get(event.number):
            yield event


def redoable(log: Log) -> list[int]:
    """The redo stack, from the top. Any new entry clears it."""
    undone: dict[int, bool] = {}
    for event in log.backwards():
        if not isinstance(event.action, Undo | Redo):
            break
        for number in event.action.entries:
            undone.setdefault(number, isinstance(event.action, Undo))
    return sorted(number for number, still in undone.items() if still)


def last(log: Log) -> int:
    """The latest recorded entry that is live in the story."""
    void: dict[int, bool] = {}
    for event in in_force(log):
        if isinstance(event.action, Void | Restore):
            void.setdefault(event.action.entries[0], isinstance(event.action, Void))
        elif not isinstance(event.action, Correction) and not void.get(event.number):
            return event.number
    return 1
