"""Writing to the log: decide, see what follows, then append once or not at all."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from threading import RLock, get_ident
from typing import Literal, TypedDict, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from campaign_journal.journal.errors import Overtaken, Refused
from campaign_journal.journal.history.corrections import Correction, Insert, Keeping, played
from campaign_journal.journal.history.replay import Story, note_label
from campaign_journal.journal.history.ripple import Ripple
from campaign_journal.journal.recording.decide import Decision
from campaign_journal.journal.recording.new_dice import Ask, Thrower
from campaign_journal.journal.rules.events import Action, Event, Rider
from campaign_journal.journal.rules.holds import Held
from campaign_journal.journal.rules.outcome import Outcome
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import say

Q = TypeVar("Q")
A = TypeVar("A")
LAST = ("last", "dernier", "derniere")
KEEP: Literal["keep"] = "keep"


class Details(TypedDict, total=False):
    """What any recording command takes."""

    dice: str
    secret: bool
    goal: str
    label: str
    why: str
    dry_run: bool


@dataclass(slots=True)
class Receipt:
    """What a command did, or on a dry run would do."""

    event: Event[Action]
    state: State  # just after it; the next entry moves it on, so `copy()` it to keep it
    outcome: Outcome | None  # of the entry that was recorded, ridden or corrected
    ripple: Ripple | None = None  # None for an entry at the end of the story
    written: bool = True
    confirmed: bool = False  # `confirm` was asked, and agreed
    held: tuple[Held, ...] = ()  # by a correction that keeps the story

    @property
    def unsettles(self) -> bool:
        """Whether it is a plain amend, insert, void or restore that is grave or leaves dice owed."""
        action, ripple = self.event.action, self.ripple
        kind_may = isinstance(action, Keeping) and action.verb != "settle" and not action.held
        return kind_may and ripple is not None and (ripple.grave or bool(ripple.troubles))

    @property
    def may_keep(self) -> bool:
        """Whether it could have kept the story in place of that: not if it removes someone."""
        changes = self.ripple.changes if self.ripple else ()
        return self.unsettles and not any(c.field.key == "name" and not c.new for c in changes)


Confirm = Callable[[Receipt], bool | Literal["keep"]]
"""Asked before a grave correction: True follows the rules, `KEEP` keeps the story, False cancels."""


class Recorder:
    def __init__(self, story: Story, author: str, random: Random) -> None:
        self.story = story
        self.author = author
        self.random = random
        self.ask: Ask | None = None  # how to ask the table for a die
        self.always_asks = False
        self.confirm: Confirm | None = None
        self.vet: Callable[[Receipt], None] | None = None  # sees it last; raising writes nothing
        self._state: State | None = None
        self._holder = get_ident()  # the thread that was last given the state
        self._drafting, self._is_fresh = 0, False
        # A writer holds this for a whole batch, and takes it first. `log.turn`, which readers need,
        # is never held while a program's own code runs: that code may be waiting for a reader.
        self._pen = RLock()

    @property
    def state(self) -> State:
        """The campaign as it stands, with whatever other writers have recorded."""
        with self.story.log.turn:
            self.refresh()
            if self._state is None:
                self._state = self.story.now()
                self.story.save()
            elif self._holder != get_ident():  # no entry moves on what another thread is reading
                self._state = self._state.copy()
            self._holder = get_ident()
            return self._state

    def refresh(self) -> None:
        with self.story.log.turn:
            head = self.story.log.head
            if not (self._drafting or self._is_fresh) and self.story.log.refresh():
                if self._state:
                    self.story.checkpoints.hold(head, self._state)
                self._state = None

    @contextmanager
    def one_look(self) -> Iterator[None]:
        """For a short block in one thread: other writers are looked for once, and when a write meets one."""
        self.refresh()
        self._is_fresh = True
        try:
            yield
        finally:
            self._is_fresh = False

    @contextmanager
    def batch(self, *, dry_run: bool = False) -> Iterator[None]:
        """Everything recorded in the block is written at its end, or none of it is.

        Until then other threads wait to record, and read what the block has recorded so far.
        """
        log = self.story.log
        with self._pen:
            with log.turn:
                self.refresh()
                start = log.head
                self._drafting += 1
            try:
                yield
                if dry_run:
                    self._discard(start)
                elif self._drafting == 1:
                    with log.turn:
                        self._commit()
            except BaseException:
                self._discard(start)
                raise
            finally:
                self._drafting -= 1

    def _commit(self) -> None:
        self.story.log.commit()
        self.story.save()

    def _discard(self, after: int) -> None:
        with self.story.log.turn:
            self.story.log.discard(after)
            self._state = None

    def _aside(self, ask: Callable[[Q], A]) -> Callable[[Q], A]:
        """Other threads may read while a write waits for an answer."""

        def asked(question: Q) -> A:
            self.story.log.turn.release()
            try:
                return ask(question)
            finally:
                self.story.log.turn.acquire()

        return asked

    def write(
        self, decide: Callable[[Decision], Event[Action]], details: Details, roll: bool = False
    ) -> Receipt:
        """Record one event. If another writer comes first, decide again with the same dice."""
        check_details(details)
        ask = self._aside(self.ask) if self.ask else None
        thrower = Thrower(self.random, ask, self.always_asks, roll)
        with self._pen, self.story.log.turn:
            while True:
                try:
                    return self._try(decide, details, thrower)
                except Overtaken:
                    time.sleep(Random().uniform(0, 0.02))
                    if not self.story.log.refresh():  # only a rival's entry is worth another try
                        raise

    def _try(
        self, decide: Callable[[Decision], Event[Action]], details: Details, thrower: Thrower
    ) -> Receipt:
        dry_run = details.get("dry_run", False)
        with self.batch(dry_run=dry_run):
            start = self.story.log.head
            decision = Decision(
                self.story,
                self.state,
                thrower,
                self.author,
                details.get("dice", ""),
                details.get("secret", False),
                details.get("goal", ""),
                details.get("label", ""),
                details.get("why", ""),
            )
            _check_label(decision.state, decision.label)
            try:
                event = decide(decision)
            except ValidationError as error:
                raise invalid(error) from error
            self.story.log.draft(event)
            receipt = self._follow(event, decision)
            self._state, self._holder = receipt.state, get_ident()
            receipt.written = not dry_run
            mends = isinstance(event.action, Correction | Insert)
            grave = mends and receipt.ripple and receipt.ripple.grave and not dry_run
            if grave and self.confirm and not getattr(event.action, "repeats", 0):
                answer = self._aside(self.confirm)(receipt)
                if answer == KEEP and receipt.may_keep:
                    from campaign_journal.journal.recording.keeping import keeping

                    self._discard(start)
                    return self._try(keeping(decide), details, thrower)
                receipt.written = receipt.confirmed = bool(answer)
                if not receipt.confirmed:
                    self._discard(start)
            if receipt.written and self.vet:
                self._aside(self.vet)(receipt)
        return receipt

    def _follow(self, event: Event[Action], decision: Decision) -> Receipt:
        story, head = self.story, event.number
        if decision.outcome:
            if event.label:
                note_label(decision.state, event)
            story.checkpoints.offer(head, head, decision.state)
            return Receipt(event, decision.state, decision.outcome)
        from campaign_journal.journal.history.meeting import follow  # most commands need none of it

        found, state = follow(story, head, self._aimed(event))
        if isinstance(played(event.action), Rider) and found.conflicts:
            spoilt = found.conflicts[0]
            raise Refused(
                say(
                    "This would put entry {entry} in conflict: {cause}",
                    entry=spoilt.entry,
                    cause=spoilt.cause,
                ),
                say("Void that entry first: {command}", command=step("void", entry=spoilt.entry)),
            )
        outcome = found.corrected[0].after if found.corrected else None
        return Receipt(event, state, outcome, found, held=story.holds_of(event))

    def _aimed(self, event: Event[Action]) -> set[int]:
        """The entries of the story that an event is about."""
        if not isinstance(event.action, Correction):
            return {event.number}
        aimed = (self.story.log.get(number) for number in event.action.entries)
        return {number for target in aimed for number in self._aimed(target)}


def check_details(details: Details) -> None:
    """A slip such as `secrets=True` must not publish an entry."""
    known = Details.__optional_keys__
    if unknown := sorted(details.keys() - known):
        raise TypeError(f"unexpected keyword {unknown[0]!r}: use {', '.join(sorted(known))}")


def _check_label(state: State, label: str) -> None:
    key = fold(label)
    if key.isdigit() or key in LAST:
        raise Refused(say("“{label}” cannot be a label.", label=label), say("Choose a word."))
    if key in state.labels:
        raise Refused(
            say(
                "Entry {entry} already has the label “{label}”.",
                entry=state.labels[key],
                label=label,
            ),
            say("Choose another."),
        )


def invalid(error: ValidationError | ErrorDetails) -> Refused:
    """Say in our own words which input is out of bounds."""
    first = error.errors()[0] if isinstance(error, ValidationError) else error
    name = next((part for part in first["loc"] if isinstance(part, str)), "").replace("_", "-")
    bounds = first.get("ctx", {})
    if first["type"] == "missing":
        return Refused(say("“{name}” is needed.", name=name))
    if first["type"] == "extra_forbidden":
        return Refused(say("There is no input “{typed}”.", typed=ascii(name[:60])[1:-1]))
    if "max_length" in bounds:
        return Refused(say("“{name}” is too long: {n} at most.", name=name, n=bounds["max_length"]))
    if "min_length" in bounds:
        return Refused(say("“{name}” cannot be empty.", name=name))
    if "le" in bounds:
        return Refused(say("“{name}” is {n} at most.", name=name, n=bounds["le"]))
    if "ge" in bounds:
        return Refused(say("“{name}” is {n} at least.", name=name, n=bounds["ge"]))
    return Refused(say("“{name}” cannot be {typed}.", name=name, typed=ascii(first["input"])[:60]))
