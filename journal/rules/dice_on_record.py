"""The dice on record for one entry, handed to its rule as it asks for them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaign_journal.journal.errors import BadDice
from campaign_journal.journal.rules.dice import Dice
from campaign_journal.journal.rules.events import Die
from campaign_journal.journal.words import Said

Key = tuple[str, str, str, int, int, str]


def key_of(die: Die) -> Key:
    return (die.name, die.who, die.about, die.turn, die.rider, die.expression)


@dataclass(slots=True, frozen=True)
class Question:
    """A die that a rule needs and nobody has given."""

    meaning: Said  # "INT test for Odile, 75"
    dice: Dice[Any]
    may_roll: bool  # False for a die that was already thrown, whose number was not noted
    may_owe: bool
    who: str = ""  # whose die it is


class Tray:
    """Replay's source of dice. It never rolls."""

    def __init__(self, dice: Iterable[Die]) -> None:
        self.kept: dict[Key, Die] = {}
        self.spare: list[Die] = []
        self.asked: list[Key] = []
        for die in dice:
            if die.expression:
                self.kept[key_of(die)] = die
            else:
                self.spare.append(die)

    def rewind(self) -> None:
        """The rule starts again."""
        self.asked = []

    def take(self, key: Key, dice: Dice[Any]) -> tuple[Die, Any] | None:
        """The die on record for this key, and its worth."""
        self.asked.append(key)
        die = self.kept.get(key)
        if die is None:
            return self._take_spare(key, dice)
        try:
            return die, dice.read(die.shown)
        except BadDice:
            return None

    def obtain(self, key: Key, question: Question) -> tuple[Die, Any] | None:
        """Get a die that is not on record. Only a tray for a new entry can."""
        return None

    def deal(self, key: Key, deck: Dice[Any]) -> tuple[Die, Any] | None:
        """As `obtain`, for a card that the engine deals without asking."""
        return None

    def _take_spare(self, key: Key, dice: Dice[Any]) -> tuple[Die, Any] | None:
        spare = self.best_fit(self.spare, key)
        if spare is None:
            return None
        try:
            worth = dice.read(spare.shown)
        except BadDice:
            return None
        self.spare.remove(spare)
        self.kept[key] = die = die_at(key, spare.shown)
        return die, worth

    def best_fit(self, offers: list[Die], key: Key) -> Die | None:
        """The offer that names this die most closely; among equals, the first."""
        fitting = [offer for offer in offers if self.fits(offer, key)]
        return max(fitting, key=_closeness, default=None)

    def fits(self, offer: Die, key: Key) -> bool:
        if not _names(offer, key):
            return False
        alike = (asked for asked in self.asked if _names(offer, asked) and asked[4] == key[4])
        return offer.turn in (0, sum(1 for _ in alike))


def _names(offer: Die, key: Key) -> bool:
    return offer.name in ("", key[0]) and offer.who in ("", key[1]) and offer.about in ("", key[2])


def _closeness(offer: Die) -> tuple[int, bool]:
    return sum(map(bool, (offer.name, offer.who, offer.about, offer.turn))), bool(offer.name)


def die_at(key: Key, shown: str, engine: bool = False) -> Die:
    name, who, about, turn, rider, expression = key
    return Die(
        name=name,
        shown=shown,
        expression=expression,
        who=who,
        about=about,
        turn=turn,
        rider=rider,
        engine=engine,
    )
