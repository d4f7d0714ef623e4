"""What a correction changes downstream, found by replaying the story with it and without."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2b
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from campaign_journal.journal.rules.fields import Field
from campaign_journal.journal.rules.game import Game, shown
from campaign_journal.journal.rules.outcome import Outcome
from campaign_journal.journal.rules.secrecy import introduced, uttered
from campaign_journal.journal.rules.state import Character, State, Trouble
from campaign_journal.journal.words import Name, Text

if TYPE_CHECKING:
    from campaign_journal.journal.history.replay import Replay

MOST_SHIFTS = 100


@dataclass(slots=True)
class Change:
    """A field that differs between two states."""

    who: Name
    field: Field
    old: Any
    new: Any


@dataclass(slots=True)
class Shift:
    """An entry in both stories. None where it is not in that story."""

    before: Outcome | None
    after: Outcome | None

    @property
    def outcome(self) -> Outcome:
        outcome = self.after or self.before
        assert outcome is not None
        return outcome


@dataclass(slots=True)
class Ripple:
    corrected: list[Shift] = field(default_factory=list)  # the entries that were aimed at
    shifts: list[Shift] = field(default_factory=list)  # the first others that come out differently
    more_shifts: int = 0
    changes: list[Change] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)  # new conflicts and owed dice
    cleared: list[Trouble] = field(default_factory=list)

    @property
    def conflicts(self) -> list[Trouble]:
        return [trouble for trouble in self.troubles if trouble.kind == "conflict"]

    @property
    def grave(self) -> bool:
        """It kills, revives or makes conflicts."""
        return bool(self.conflicts) or any(change.field.key == "dead" for change in self.changes)

    def compare(
        self, olds: Iterable[Outcome], news: Iterable[Outcome], aimed: Collection[int], game: Game
    ) -> None:
        """Take in the same part of both stories."""
        for before, after in _side_by_side(iter(olds), iter(news)):
            entries = [o.entry for o in (before, after) if o]
            if any(one.number in aimed for entry in entries for one in (entry, *entry.riders)):
                self.corrected.append(Shift(before, after))
            elif before is after or not (
                before and after and _differ(before, after, _fleeting(game))
            ):
                continue
            elif len(self.shifts) < MOST_SHIFTS:
                self.shifts.append(Shift(before, after))
            else:
                self.more_shifts += 1

    def conclude(self, old: State, new: State) -> None:
        """Take in how both stories end."""
        self.changes = changes(old, new)
        self.troubles = _troubles_only_in(new, old)
        self.cleared = _troubles_only_in(old, new)


def ripple(without: Replay, with_it: Replay, aimed: Collection[int]) -> Ripple:
    """By replaying both stories to their end. `meeting.follow` finds the same, and stops sooner."""
    found = Ripple()
    found.compare(without, with_it, aimed, with_it.state.game)
    found.conclude(without.state, with_it.state)
    return found


@cache
def _fleeting(game: Game) -> set[str]:
    return {key for key, spec in game.fields.items() if spec.fleeting}


def _troubles_only_in(state: State, other: State) -> list[Trouble]:
    return [
        trouble
        for number, trouble in state.troubles.items()
        if number not in other.troubles or other.troubles[number].kind != trouble.kind
    ]


def _side_by_side(
    olds: Iterator[Outcome], news: Iterator[Outcome]
) -> Iterator[tuple[Outcome | None, Outcome | None]]:
    old, new = next(olds, None), next(news, None)
    while old or new:
        if old and new and old.entry.place == new.entry.place:
            yield old, new
            old, new = next(olds, None), next(news, None)
        elif old and not (new and new.entry.place < old.entry.place):
            yield old, None
            old = next(olds, None)
        else:
            yield None, new
            new = next(news, None)


def _differ(before: Outcome, after: Outcome, fleeting: Collection[str]) -> bool:
    """The same loss from another starting value is the same outcome."""
    if after.status == "conflict":
        return False  # conflicts are reported by their cause
    levels = [[verdict.result for verdict in outcome.verdicts] for outcome in (before, after)]
    if before.status != after.status or levels[0] != levels[1]:
        return True
    if before.left_out != after.left_out or _warnings(before) != _warnings(after):
        return True
    if before.effects == after.effects:
        return False
    if introduced(before) != introduced(after) or uttered(before) != uttered(after):
        return True
    return before.told != after.told and _moves(before, fleeting) != _moves(after, fleeting)


def gist(outcomes: list[Outcome], game: Game) -> str:
    """A digest of all that `_differ` compares: outcomes that share it do not come out differently."""
    fleeting = _fleeting(game)
    parts = [
        (
            one.status,
            [test.result for test in one.verdicts],
            introduced(one),
            uttered(one),
            _moves(one, fleeting),
            one.left_out,
            _warnings(one),
        )
        for one in outcomes
    ]
    return blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def _warnings(outcome: Outcome) -> list[str]:
    """What is grave and about nobody, such as a date that is already past."""
    if outcome.entry.action.people:
        pieces = (piece for who, piece in outcome.told if who == "")
    else:
        pieces = (piece for _, piece in takewhile(lambda one: not one[0], outcome.told))
    return [one.message for one in pieces if isinstance(one, Text) and one.tone == "grave"]


def _moves(outcome: Outcome, fleeting: Collection[str]) -> list[tuple[str, str, Any]]:
    moves = []
    for effect in outcome.changes:
        if effect.who != "campaign" and effect.field not in fleeting:
            counter = type(effect.old or 0) is int and type(effect.new or 0) is int
            move = (effect.new or 0) - (effect.old or 0) if counter else effect.new
            moves.append((effect.who, effect.field, move))
    return moves


def changes(old: State, new: State) -> list[Change]:
    """Every field of every character that differs. One who comes or goes changes by name only."""
    found = []
    for identity in {**old.characters, **new.characters}:
        was, now = old.characters.get(identity), new.characters.get(identity)
        if was is None or now is None:
            names = [who["name"] if who else None for who in (was, now)]
            found.append(
                Change((was or now or Character("")).name, new.game.fields["name"], *names)
            )
        elif was != now:
            order = {key: rank for rank, key in enumerate(new.game.fields)}
            for key in sorted(filter(shown, {*was, *now}), key=lambda k: (order.get(k, 999), k)):
                spec = new.field(now, key) if key in now else old.field(was, key)
                values = old.value(was, key), new.value(now, key)
                if not spec.fleeting and values[0] != values[1]:
                    found.append(Change(now.name, spec, *values))
    return found
