"""Dice: what they can show, and what that is worth."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from functools import lru_cache
from random import Random
from typing import Generic, TypeVar

from campaign_journal.journal import limits
from campaign_journal.journal.errors import BadDice
from campaign_journal.journal.words import Said, say

T = TypeVar("T")


class Dice(ABC, Generic[T]):
    """Anything thrown or drawn. What it showed is stored as text, as a person would type it."""

    expression: str
    between = "+"  # the faces of one throw

    @abstractmethod
    def read(self, shown: str) -> T:
        """What `shown` is worth. Raises `BadDice` if these dice cannot show it."""

    @abstractmethod
    def throw(self, random: Random) -> str:
        """Throw for the table."""

    def goes_on(self, shown: str) -> bool:
        """Whether these faces call for one more, which a keyboard can be asked for."""
        return False

    def describe(self) -> Said:
        """What to throw, for someone who is asked for it."""
        return self.expression.upper()

    def cannot_show(self, shown: str, way_out: Said) -> BadDice:
        cause = say("{dice} cannot show {shown}.", dice=self.describe(), shown=shown)
        return BadDice(cause, way_out)


def numbers(shown: str, between: str = "+") -> list[int]:
    """The numbers in `3+4`, or none if it holds anything else. `00` is 100."""
    parts = shown.split(between)
    if all(part.isascii() and part.isdigit() and len(part) < 8 for part in parts):
        return [100 if part in ("00", "000") else int(part) for part in parts]
    return []


class Sum(Dice[int]):
    """Dice added up, with a fixed part: `2d6+1`. The table gives the dice; we add the rest."""

    def __init__(self, sides: tuple[int, ...], plus: int) -> None:
        self.sides = sides  # negative for a die that is taken away
        self.plus = plus
        self.least = plus + sum(1 if side > 0 else side for side in sides)
        self.most = plus + sum(side if side > 0 else -1 for side in sides)
        self._thrown = "".join(
            f"{'+' if side > 0 else '-'}{sides.count(side)}d{abs(side)}"
            for side in dict.fromkeys(sides)
        ).removeprefix("+")
        fixed = f"{plus:+}" if plus else ""
        self.expression = self._thrown + fixed if sides else str(plus)

    def read(self, shown: str) -> int:
        faces = numbers(shown.removeprefix("-"))
        if len(faces) == 1:
            total = self.plus + (-faces[0] if shown.startswith("-") else faces[0])
            if self.least <= total <= self.most:
                return total
        if len(faces) == len(self.sides) and not shown.startswith("-"):
            pairs = list(zip(faces, self.sides, strict=True))
            if all(1 <= face <= abs(side) for face, side in pairs):
                return self.plus + sum(face if side > 0 else -face for face, side in pairs)
        low, high = self.least - self.plus, self.most - self.plus
        raise self.cannot_show(shown, say("Give a total from {low} to {high}.", low=low, high=high))

    def throw(self, random: Random) -> str:
        return "+".join(str(random.randint(1, abs(side))) for side in self.sides)

    def describe(self) -> Said:
        if self.plus:
            return say("{dice} (before the {plus:+})", dice=self._thrown.upper(), plus=self.plus)
        return self._thrown.upper()


_TERM = re.compile(r"([+-]?)(?:([0-9]{0,9})d([0-9]{1,9})|([0-9]{1,9}))(?=[+-]|\Z)")


@lru_cache(maxsize=1024)
def dice(expression: str) -> Sum:
    """Read `1D6`, `2d6+1d4-1` or a plain number."""
    text = "".join(expression.split()).lower().replace("−", "-").replace("–", "-")
    sides: list[int] = []
    plus = position = 0
    while position < len(text) or not text:
        term = _TERM.match(text, position) if len(text) <= limits.NAME_LENGTH else None
        if term is None:
            raise BadDice(
                say("“{typed}” is neither a number nor dice.", typed=expression[:40]),
                say("Write it as 3, 1d6 or 2d6+1."),
            )
        position = term.end()
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            plus += sign * int(term[4])
            continue
        count, side = int(term[2] or 1), int(term[3])
        if not (0 < count <= limits.DICE_IN_EXPRESSION - len(sides) and 0 < side <= limits.SIDES):
            raise BadDice(
                say("{typed} cannot be thrown.", typed=expression),
                say(
                    "Use 1 to {dice} dice, of 1 to {sides} sides.",
                    dice=limits.DICE_IN_EXPRESSION,
                    sides=limits.SIDES,
                ),
            )
        sides += [sign * side] * count
    return Sum(tuple(sorted(sides, key=sides.index)), plus)
