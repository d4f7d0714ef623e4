"""The events that reshape the story. They know nothing of any game."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, PlainSerializer, WithJsonSchema

from campaign_journal.journal.rules.events import Action, Event, Rider, action_class, upcast
from campaign_journal.journal.rules.holds import Held
from campaign_journal.journal.rules.outcome import Entry


def _wrap(action: Action) -> dict[str, Any]:
    inputs = action.model_dump(mode="json", exclude_defaults=True)
    return {"kind": action.kind, "version": action.version, "action": inputs}


def _unwrap(stored: Any) -> Action:
    if isinstance(stored, Action):
        return stored
    try:
        cls = action_class(stored["kind"], stored["version"])
        return cls.model_validate(upcast(cls, stored["action"], stored["version"]))
    except (KeyError, TypeError) as error:
        raise ValueError("not an action") from error


Inner = Annotated[
    Action,
    BeforeValidator(_unwrap),
    PlainSerializer(_wrap),
    WithJsonSchema({"type": "object", "required": ["kind", "version", "action"]}),
]


class Correction(Action):
    """Acts on earlier entries. It can be undone, but not amended or voided."""

    entries: tuple[int, ...]


class Keeping(Action):
    """It may keep the story: see `recording/keeping.py`."""

    held: tuple[Held, ...] = ()
    repeats: int = 0  # a correction just made, so that the story to keep is the one before that


class Undo(Correction):
    kind: ClassVar[str] = "timeline.undone"
    verb: ClassVar[str] = "undo"


class Redo(Correction):
    kind: ClassVar[str] = "timeline.redone"
    verb: ClassVar[str] = "redo"


class Void(Keeping, Correction):
    kind: ClassVar[str] = "timeline.voided"
    verb: ClassVar[str] = "void"


class Restore(Keeping, Correction):
    kind: ClassVar[str] = "timeline.restored"
    verb: ClassVar[str] = "restore"


class Stand(Correction):
    kind: ClassVar[str] = "timeline.let-stand"
    verb: ClassVar[str] = "stand"


class Reveal(Correction):
    kind: ClassVar[str] = "timeline.revealed"
    verb: ClassVar[str] = "reveal"


class Amend(Keeping, Correction):
    """The event's dice, goal and secrecy are laid over the entry's; `action` replaces its own."""

    kind: ClassVar[str] = "timeline.amended"
    verb: ClassVar[str] = "amend"
    action: Inner | None = None
    no_goal: bool = False


class Settle(Amend):
    """An amendment that only adds missing dice."""

    kind: ClassVar[str] = "timeline.settled"
    verb: ClassVar[str] = "settle"


class Insert(Keeping):
    """An entry like any other, but for its place in the story."""

    kind: ClassVar[str] = "timeline.inserted"
    verb: ClassVar[str] = "insert"
    side: Literal["before", "after"]
    entry: int
    action: Inner
    queued: bool = False  # behind what was already inserted after that entry; never so in 0.1.0


def played(action: Action) -> Action:
    """The action that the rules see."""
    return action.action if isinstance(action, Insert) else action


def aimed_at(action: Action) -> tuple[int, ...]:
    """The earlier entries that an action is about. None for most: they happen now."""
    if isinstance(action, Correction):
        return action.entries
    if isinstance(rider := played(action), Rider):
        return (rider.entry,)
    return (action.entry,) if isinstance(action, Insert) else ()


def holds_of(action: Action) -> tuple[Held, ...]:
    return action.held if isinstance(action, Keeping) else ()


def targets(action: Action) -> tuple[int, ...]:
    """The earlier entries at which it takes effect: those aimed at, then those that it holds."""
    held = (one.entry for one in holds_of(action) if one.entry)
    return tuple(dict.fromkeys((*aimed_at(action), *held)))


def hold(entry: Entry, number: int, holds: Iterable[Held]) -> None:
    """Lay on an entry what correction `number` holds there. An insertion calls itself entry 0."""
    for held in holds:
        if (held.entry or number) == entry.number:
            entry.holds += ((number, held),)
            entry.stands |= held.stands


def release(entry: Entry, number: int) -> None:
    """Correction `number` changes what happened there, so its old results are no longer held.

    What the entry needs in order to happen at all stays held.
    """
    entry.holds = tuple(
        (by, held if by == number else held.model_copy(update=_RESULTS)) for by, held in entry.holds
    )


_RESULTS = {"after": (), "tests": (), "idle": False}


def correct(entry: Entry, event: Event[Action]) -> None:
    """Lay one correction over an entry."""
    entry.corrections += (event,)
    if entry.holds and _rewrites(event):
        release(entry, event.number)
    match event.action:
        case Void():
            entry.void = True
        case Restore():
            entry.void = False
        case Stand():
            entry.stands = True
        case Reveal():
            entry.secret = False
        case Amend(action=action, no_goal=no_goal):
            entry.goal = event.goal or ("" if no_goal else entry.goal)
            entry.secret = entry.secret or event.secret
            if action is not None:
                entry.action = action
                entry.stands = any(held.stands for _, held in entry.holds)


def _rewrites(event: Event[Action]) -> bool:
    if isinstance(action := event.action, Amend):
        return not isinstance(action, Settle) and bool(action.action or event.dice)
    return isinstance(action, Void | Restore)
