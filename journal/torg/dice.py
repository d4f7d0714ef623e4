"""R1-R3 and D2: the exploding dice, the bonus chart and the levels of success."""

from random import Random
from typing import NamedTuple

from campaign_journal.journal.rules.dice import Dice, numbers
from campaign_journal.journal.words import Said, Word, say

LEVELS = ("failure", "standard", "good", "outstanding")
WORDS = {
    "outstanding": Word("outstanding success", "succès spectaculaire"),
    "good": Word("good success", "succès supérieur"),
    "standard": Word("standard success", "succès simple"),
    "failure": Word("failure", "échec"),
}
MISHAP = Word("mishap", "échec critique")
STANDARD = 10  # the difficulty, unless another is given
FLOOR = 10  # what the first face of a Possibility counts at least

_CHART = (-10, -10, -8, -6, -6, -4, -4, -2, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7)


def bonus(die: int) -> int:
    """R2."""
    return _CHART[die] if die <= 20 else 7 + (die - 16) // 5


def die_for(wanted: int) -> int:
    """The lowest die total whose bonus is at least this."""
    if wanted > 7:
        return 5 * wanted - 19
    return next(die for die in range(1, 21) if _CHART[die] >= wanted)


def level_of(margin: int) -> int:
    """R3, as an index of `LEVELS`."""
    return 0 if margin < 0 else min(3, 1 + margin // 5)


class Thrown(NamedTuple):
    first: int  # the first face
    total: int


class D20(Dice[Thrown]):
    """R1. Skilled or not, it is one die: a 13 still holds when a correction adds the skill."""

    expression = "1d20"

    def __init__(self, *again: int) -> None:
        self.again = again
        self._worth: dict[str, Thrown] = {}

    def read(self, shown: str) -> Thrown:
        if shown not in self._worth:
            self._worth[shown] = self._add_up(shown)
        return self._worth[shown]

    def _add_up(self, shown: str) -> Thrown:
        faces = numbers(shown)
        if len(faces) == 1 and faces[0] > 20:
            if self.again and (faces[0] % 10 or 20 not in self.again):
                return Thrown(10, faces[0])
        elif faces and 1 <= faces[-1] <= 20 and faces[-1] not in self.again:  # noqa: SIM102
            if all(face in self.again for face in faces[:-1]):
                return Thrown(faces[0], sum(faces))
        if not self.again:
            way_out = say("Disfavoured, the die is not rolled again.")
        elif 20 in self.again:
            way_out = say("Each 10 and 20 is rolled again and added: write 10+20+4, or 34.")
        else:
            way_out = say("Unskilled, only a 10 is rolled again and added: write 10+4, or 14.")
        raise self.cannot_show(shown, way_out)

    def goes_on(self, shown: str) -> bool:
        faces = numbers(shown)
        return bool(faces) and set(faces) <= set(self.again)

    def throw(self, random: Random) -> str:
        faces = [random.randint(1, 20)]
        while faces[-1] in self.again:
            faces.append(random.randint(1, 20))
        return "+".join(map(str, faces))

    def describe(self) -> Said:
        if not self.again:
            return "1D20"
        return say("1D20 (again on 10 and 20)") if 20 in self.again else say("1D20 (again on 10)")


SKILLED, UNSKILLED, PLAIN = D20(10, 20), D20(10), D20()


def possibility(thrown: Thrown) -> int:
    """R6: what the die of a Possibility adds."""
    return max(thrown.total, FLOOR)


class BonusDie(Dice[int]):
    """D2: a d6 whose 6 counts 5 and is rolled again. A lone number is the total."""

    expression = "1bd"

    def read(self, shown: str) -> int:
        *sixes, last = numbers(shown) or [0]
        if last and (not sixes or (last < 6 and set(sixes) == {6})):
            return 5 * len(sixes) + last
        raise self.cannot_show(shown, say("A 6 counts 5 and is rolled again: write 6+2, or 7."))

    def throw(self, random: Random) -> str:
        faces = [random.randint(1, 6)]
        while faces[-1] == 6:
            faces.append(random.randint(1, 6))
        return "+".join(map(str, faces))

    def describe(self) -> Said:
        return say("1D6 (again on 6)")


BONUS_DIE = BonusDie()
