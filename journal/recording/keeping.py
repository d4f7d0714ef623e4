"""`--keep-story`: the least that must be held for every later entry to stay as it was played.

The story is replayed with the correction and without, side by side. Where a later entry would come
out otherwise, its tests are judged as at the table; failing that, it gets back the fewest fields of
the story that was played. With all of them it must come out the same, so this always ends.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

from campaign_journal.journal.errors import BadDice, Refused
from campaign_journal.journal.history.corrections import (
    Amend,
    Correction,
    Insert,
    Keeping,
    Void,
    hold,
    holds_of,
)
from campaign_journal.journal.history.recall import differences
from campaign_journal.journal.history.replay import Replay
from campaign_journal.journal.history.timeline import reach
from campaign_journal.journal.history.undo import in_force
from campaign_journal.journal.recording.decide import Decision
from campaign_journal.journal.recording.new_dice import LiveTray
from campaign_journal.journal.rules.dice_on_record import key_of
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.game import shown
from campaign_journal.journal.rules.holds import Held, Kept, Terms, by_sheet
from campaign_journal.journal.rules.outcome import Entry, Outcome, Verdict
from campaign_journal.journal.rules.playing import play, take_back
from campaign_journal.journal.rules.secrecy import resolved
from campaign_journal.journal.rules.state import CAMPAIGN, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.words import say

T = TypeVar("T")
Decide = Callable[[Decision], Event[Action]]
Where = tuple[str, str]  # a character and a field


def keeping(decide: Decide) -> Decide:
    """The same correction, with what it has to hold."""

    def decide_and_keep(decision: Decision) -> Event[Action]:
        event = decide(decision)
        return _kept(decision, _repeated(decision, event) or event)

    return decide_and_keep


def inserted_again(
    decision: Decision, side: str, anchor: int, action: Action
) -> Event[Action] | None:
    """For an insertion typed a second time, to keep the story: the first one is meant, if it needs that."""
    last = next(in_force(decision.story.log))
    made = last.action
    if isinstance(made, Insert) and (made.side, made.entry, made.held) == (side, anchor, ()):
        with suppress(Refused, BadDice):
            if resolved(decision.story.seek(last.number)[0], action) == made.action:
                event = decision.amend(last.number, None)
                again = _repeated(decision, event)
                return event if again and holds_of(_kept(decision, again).action) else None
    return None


def _kept(decision: Decision, event: Event[Action]) -> Event[Action]:
    log, spared = decision.story.log, set[tuple[int, str]]()
    log.draft(event)
    try:
        while (held := _Pass(decision, event, spared).run()) is None:
            pass
    finally:
        log.discard(event.number - 1)
    return event.model_copy(update={"action": event.action.but(held=held)})


def _repeated(decision: Decision, event: Event[Action]) -> Event[Action] | None:
    """If it only says again what a plain correction has said: the event that keeps the story for it."""
    action, last = event.action, next(in_force(decision.story.log))
    if not isinstance(action, Correction):
        return None
    entry = decision.story.seek(action.entries[0])[2]
    made = (entry.event, *entry.corrections)[-1]
    if isinstance(action, Amend):
        known = {(key_of(die), die.shown) for die in entry.dice()}
        dice = any((key_of(die), die.shown) not in known for die in event.dice)
        goal = event.goal or ("" if action.no_goal else entry.goal)
        marks = goal != entry.goal or event.secret > entry.secret or event.label
        if dice or marks or action.action not in (None, entry.action):
            return None
    elif entry.void != isinstance(action, Void):
        return None
    if not isinstance(made.action, Keeping) or made.action.held:
        if event.dice or getattr(action, "action", None):
            return None  # as harmless as it is without the flag
        raise Refused(say("That would change nothing in entry {entry}.", entry=entry.number))
    if made.number != last.number:
        raise Refused(
            say("Entry {entry} made that correction, and play has gone on.", entry=made.number),
            say("To see what it left to do: {command}", command=step("status")),
        )
    return event.model_copy(update={"action": action.but(repeats=made.number)})


class _Pass:
    """One replay of both stories. It gives up when it finds that an earlier blow must be softened."""

    def __init__(
        self, decision: Decision, event: Event[Action], spared: set[tuple[int, str]]
    ) -> None:
        story, action = decision.story, event.action
        self.thrower, self.number, self.spared = decision.thrower, event.number, spared
        self.aimed = set(action.entries) if isinstance(action, Correction) else {event.number}
        assert isinstance(action, Keeping)
        self.first = action.repeats or event.number  # the story to keep is the one before this
        self.without = story.replay(reach(story.log, action), self.first - 1)
        self.old, self.new = self.without.state, self.without.state.copy()
        self.with_it = Replay(self.new, story.timeline(self.without.timeline.start, event.number))
        self.differing: dict[Where, int] = {}  # with the entry that last moved it in the new story
        self.held: list[Held] = []

    def run(self) -> tuple[Held, ...] | None:
        olds = self.without.entries()
        for entry in self.with_it.entries():
            aimed = any(one.number in self.aimed for one in (entry, *entry.riders))
            before = play(self.old, next(olds)) if entry.number < self.first else None
            if aimed:
                self.aimed = set()
                entry, after = self._corrected(entry)
                if before and before.status != "conflict" and after.status == "conflict":
                    raise self._refusal(entry, after)  # it needs someone who is no longer there
            else:
                assert before is not None
                after = play(self.new, entry)
                while not _stays(before, after):
                    take_back(self.new, after)
                    if (held := self._least(entry, before, after)) is None:
                        return None
                    after = play(self.new, entry := self._holding(entry, held))
            self._follow(before, after)
            self._spare(entry, after)
            if not (self.differing or self.aimed):
                break  # the stories have met
        return tuple(self.held)

    def _holding(self, entry: Entry, held: Held) -> Entry:
        stored = {
            "entry": 0 if held.entry == self.number else held.entry,
            "before": tuple(one for one in held.before if shown(one.field)),
        }
        self.held.append(held.model_copy(update=stored))
        return _with(entry, self.number, held)

    def _follow(self, before: Outcome | None, after: Outcome) -> None:
        for effect in before.effects if before else ():
            self.differing.setdefault((effect.who, effect.field), 0)
        self.differing.update(((one.who, one.field), after.entry.number) for one in after.effects)
        for effect in (*(before.effects if before else ()), *after.effects):
            where = effect.who, effect.field
            if _read(self.old, where) == _read(self.new, where):
                self.differing.pop(where, None)

    def _corrected(self, entry: Entry) -> tuple[Entry, Outcome]:
        """The corrected entry gets the dice that it now needs, and what was spent on it stays spent."""
        while True:
            outcome = play(self.new, entry)
            if not outcome.troubles or (held := self._remedy(entry, outcome)) is None:
                return entry, outcome
            take_back(self.new, outcome)
            entry = self._holding(entry, held)

    def _remedy(self, entry: Entry, outcome: Outcome) -> Held | None:
        for trouble in outcome.troubles:
            if trouble.kind == "conflict" and trouble.may_stand:
                return Held(entry=trouble.entry, stands=True)
            if trouble.kind == "conflict" and trouble.entry != entry.number:
                return Held(entry=trouble.entry, idle=True)
        trial = self.new.copy()
        take_back(trial, outcome)
        return self._dice_needed(trial, entry)

    def _dice_needed(self, trial: State, entry: Entry) -> Held | None:
        tray = LiveTray(entry.dice(), [], self.thrower, engine_rolls=True)
        with suppress(BadDice):  # a number that was only called out stays owed
            play(trial, entry, tray)
        return Held(entry=entry.number, dice=tuple(tray.new.values())) if tray.new else None

    def _spare(self, entry: Entry, outcome: Outcome) -> None:
        """After an entry: whoever played on is left standing, and nobody lives or dies differently."""
        kept: list[Kept] = []
        moved = {who for who, field in self.differing if field == "dead"}
        moved |= {who for number, who in self.spared if number == entry.number}
        for identity in sorted(moved & self.new.characters.keys() & self.old.characters.keys()):
            was, who = self.old.characters[identity], self.new.characters[identity]
            spare = self.new.game.spare
            changes = (
                {key: was.get(key) for key in ("dead", *spare(was), *spare(who))}
                if was["dead"]
                else {key: value for key, value in spare(who).items() if key not in spare(was)}
            )
            if (
                changes and not was["dead"]
            ):  # a worse blow leaves them no better off than the one played
                changes |= {key: True for key in self.new.game.hurts if was[key]}
            kept += (
                Kept(who=identity, field=key, was=who.get(key), value=value)
                for key, value in changes.items()
                if shown(key) and who.get(key) != value
            )
        if kept:
            take_back(self.new, outcome)
            self._follow(
                None,
                play(self.new, self._holding(entry, Held(entry=entry.number, after=tuple(kept)))),
            )

    def _least(self, entry: Entry, before: Outcome, after: Outcome) -> Held | None:
        """What a later entry needs. None if someone whom it needs was felled, and must be spared."""

        def stays(kept: Sequence[Kept], tests: Sequence[Terms]) -> bool:
            held = Held(entry=entry.number, before=tuple(kept), tests=tuple(tests))
            # Half of one story and half of another may be more than a rule can read.
            with suppress(LookupError, TypeError, ValueError, AssertionError, StopIteration):
                return _stays(before, play(self.new.copy(), _with(entry, self.number, held)))
            return False

        parts = self._as_played(before)
        tests = [_terms(key, verdict) for key, verdict in _verdicts(before).items()]
        if not stays([*chain(*parts)], tests):
            if dice := self._dice_needed(
                self.new.copy(), entry
            ):  # by a newcomer, whom it now concerns
                return dice
            raise self._refusal(entry, after)
        kept = [*chain(*_fewest(parts, lambda some: stays([*chain(*some)], tests)))]
        for one in kept:
            blow = self.differing.get((one.who, one.field))
            if blow and self._felled(one) and (blow, one.who) not in self.spared:
                self.spared.add((blow, one.who))
                return None
        if recalls := tuple(by_sheet(one for one in kept if not shown(one.field))):
            # A rule's own bookkeeping is the last resort: a card put back would be there twice.
            excused = {one.number for one in (entry, *entry.riders) if one.stands}
            excused |= {one.entry for one in before.troubles if one.kind == "conflict"}
            for trouble in after.troubles:
                if trouble.may_stand and trouble.entry not in excused:
                    return Held(entry=trouble.entry, stands=True)
        for n in range(len(kept)):
            kept = _nearest(kept, n, lambda some: stays(some, tests))
        tests = _fewest(tests, lambda some: stays(kept, some))
        lent = tuple(self._lent(one, before) for one in kept)
        return Held(entry=entry.number, before=lent, recalls=recalls, tests=tuple(tests))

    def _felled(self, one: Kept) -> bool:
        who = self.new.characters.get(one.who)
        return who is not None and one.field in self.new.game.spare(who)

    def _lent(self, one: Kept, before: Outcome) -> Kept:
        """A field that the entry only reads is held for no longer than the entry."""
        written = any(effect[:2] == (one.who, one.field) for effect in before.effects)
        falls = one.field in self.new.game.felling or self._felled(one)
        lasts = written or falls or one.who == CAMPAIGN
        return one if lasts else one.model_copy(update={"lent": True})

    def _refusal(self, entry: Entry, after: Outcome) -> Refused:
        """With every field as it was, only who is in the story, or their names, can be in the way."""
        gone = (who for key, who in self.old.characters.items() if key not in self.new.characters)
        causes = chain(
            (one.cause for one in after.troubles),
            (say("{who} is not in the story at this point.", who=who.name) for who in gone),
        )
        cause = next(causes, say("It would come out differently."))
        return Refused(
            say(
                "Entry {entry} cannot stay as it was played: {cause}",
                entry=entry.number,
                cause=cause,
            ),
            say("Make this correction without --keep-story, then void or amend that entry."),
        )

    def _as_played(self, before: Outcome) -> list[list[Kept]]:
        """What differs just before an entry: each sheet's bookkeeping as a whole, then each field."""
        then, parts = self.old.copy(), []
        take_back(then, before)
        for who in sorted({who for who, _ in self.differing}):
            found = list(differences(then, self.new, before.entry, who))
            parts.append([one for one in found if not shown(one.field)])
            parts += ([one] for one in found if shown(one.field))
        return list(filter(None, parts))


def _with(entry: Entry, number: int, held: Held) -> Entry:
    entry = replace(entry, riders=tuple(replace(rider) for rider in entry.riders))
    for one in (entry, *entry.riders):
        hold(one, number, [held])
    return entry


def _read(state: State, where: Where) -> Any:
    who = state.sheet(where[0])
    return None if who is None else who.get(where[1])


def _verdicts(outcome: Outcome) -> dict[tuple[str, str, int], Verdict]:
    turns = Counter[tuple[str, str]]()
    found = {}
    for one in outcome.verdicts:
        turns[one.who, one.die] += 1
        found[one.who, one.die, turns[one.who, one.die]] = one
    return found


def _terms(key: tuple[str, str, int], seen: Verdict) -> Terms:
    who, die, turn = key
    return Terms(
        who=who,
        die=die,
        turn=turn,
        skill=seen.skill,
        score=seen.score,
        modifier=seen.modifier,
        difficulty=seen.difficulty,
        needs=tuple(seen.needs.items()),
    )


def _stays(before: Outcome, after: Outcome) -> bool:
    """No new conflict or owed die, nobody left out, the same results and the same deaths."""

    def troubles(outcome: Outcome) -> set[tuple[int, str, str, str]]:
        # A die is spelled with its owner's name, which a correction may change.
        return {
            (one.entry, one.kind, who, die.rpartition(".")[2])
            for one in outcome.troubles
            for who, die in list(zip(one.who, one.dice, strict=False)) or [("", "")]
        }

    def levels(outcome: Outcome) -> set[tuple[object, ...]]:
        return {(key, one.result) for key, one in _verdicts(outcome).items()}

    def deaths(outcome: Outcome) -> dict[str, Any]:
        return {one.who: one.new for one in outcome.effects if one.field == "dead"}

    return (
        troubles(after) <= troubles(before)
        and set(after.left_out) <= set(before.left_out)
        and levels(before) <= levels(after)
        and deaths(before) == deaths(after)
    )


def _fewest(things: list[T], enough: Callable[[list[T]], bool]) -> list[T]:
    """Drop whatever is not needed, by halves and then one by one, the first ones first."""
    size = len(things)
    while size:
        start = 0
        while start < len(things):
            if enough(rest := things[:start] + things[start + size :]):
                things = rest
            else:
                start += size
        size //= 2
    return things


def _nearest(kept: list[Kept], n: int, enough: Callable[[list[Kept]], bool]) -> list[Kept]:
    """If the nth is a number, it moves as far as the entry allows."""
    short = kept[n].was or 0
    if type(short) is type(kept[n].value) is int and shown(kept[n].field):
        while abs(kept[n].value - short) > 1:
            middle = (kept[n].value + short) // 2
            nearer = [*kept[:n], kept[n].model_copy(update={"value": middle}), *kept[n + 1 :]]
            kept, short = (nearer, short) if enough(nearer) else (kept, middle)
    return kept
