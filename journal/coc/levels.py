"""T1-T3: the percentile dice, and the level of success that they give."""

from enum import IntEnum
from functools import cache
from random import Random
from typing import Literal

from campaign_journal.journal.rules.dice import Dice, numbers
from campaign_journal.journal.words import Said, Word, counted, joined, say

Difficulty = Literal["regular", "hard", "extreme"]
LevelName = Literal["fumble", "failure", "regular", "hard", "extreme", "critical"]
MOST_DICE = 2


class Level(IntEnum):
    FUMBLE = 0
    FAILURE = 1
    REGULAR = 2
    HARD = 3
    EXTREME = 4
    CRITICAL = 5


KEYS = ("fumble", "failure", "regular", "hard", "extreme", "critical")
LEVELS = dict(zip(KEYS, Level, strict=True))
WORDS = {
    "fumble": Word("fumble", "maladresse"),
    "failure": Word("failure", "échec", "fail"),
    "regular": Word("regular success", "réussite ordinaire", "regular,success,ordinaire,réussite"),
    "hard": Word("hard success", "réussite majeure", "majeur"),
    "extreme": Word("extreme success", "réussite extrême"),
    "critical": Word("critical success", "réussite critique"),
}
DIFFICULTIES = {
    Level.REGULAR: Word("regular", "ordinaire"),
    Level.HARD: Word("hard", "majeur", "majeure,difficile"),
    Level.EXTREME: Word("extreme", "extrême"),
    Level.CRITICAL: Word("critical", "critique"),
}


def needed(score: int, difficulty: Level) -> int:
    """The most that the dice may show. A critical takes 01, which needs no score."""
    return score // (1, 1, 1, 2, 5)[difficulty] if difficulty < Level.CRITICAL else 0


def level_of(rolled: int, score: int, difficulty: Level = Level.REGULAR) -> Level:
    if rolled == 1:
        return Level.CRITICAL
    if rolled >= 96 and (rolled == 100 or needed(score, difficulty) < 50):
        return Level.FUMBLE
    if rolled > score:
        return Level.FAILURE
    if rolled > score // 2:
        return Level.REGULAR
    return Level.HARD if rolled > score // 5 else Level.EXTREME


def result(level: Level, difficulty: Level) -> Level:
    """T1: a level short of the difficulty is a failure."""
    return Level.FAILURE if Level.FAILURE < level < difficulty else level


def against(score: int) -> Difficulty:
    """T4."""
    return "extreme" if score >= 90 else "hard" if score >= 50 else "regular"


class Percentile(Dice[int]):
    """1D100 with bonus dice, or with penalty dice if `bonus` is negative."""

    between = "/"

    def __init__(self, bonus: int) -> None:
        self.bonus = bonus
        self.expression = "1d100" + ("b" if bonus > 0 else "p") * abs(bonus)
        self._worth: dict[str, int] = {}

    def read(self, shown: str) -> int:
        if shown not in self._worth:
            self._worth[shown] = self._keep(shown)
        return self._worth[shown]

    def _keep(self, shown: str) -> int:
        candidates = numbers(shown, self.between)
        if not candidates or not all(1 <= number <= 100 for number in candidates):
            raise self.cannot_show(shown, say("Give a number from 1 to 100; 00 is 100."))
        if len(candidates) not in (1, 1 + abs(self.bonus)):
            way_out = counted(
                "Give {n} result, or add --bonus or --penalty.",
                "Give the {n} results, or only the one that was kept.",
                1 + abs(self.bonus),
            )
            raise self.cannot_show(shown, way_out)
        if len({number % 10 for number in candidates}) > 1:
            raise self.cannot_show(shown, say("The results share one units die, as in 37/57."))
        return min(candidates) if self.bonus > 0 else max(candidates)

    def throw(self, random: Random) -> str:
        units = random.randrange(10)
        tens = (random.randrange(10) for _ in range(1 + abs(self.bonus)))
        return "/".join(str(10 * ten + units or 100) for ten in tens)

    def describe(self) -> Said:
        return joined(["1D100", modifier(self.bonus)]) if self.bonus else "1D100"


percentile = cache(Percentile)


def modifier(bonus: int) -> Said:
    if bonus > 0:
        return counted("{n} bonus die", "{n} bonus dice", bonus)
    return counted("{n} penalty die", "{n} penalty dice", -bonus)


@cache
def odds(score: int, difficulty: Level, bonus: int) -> dict[str, float]:
    """The exact chance of each result."""
    chances = dict.fromkeys(KEYS, 0.0)
    thrown = 1 + abs(bonus)
    for units in range(10):
        results = sorted((10 * tens + units or 100 for tens in range(10)), reverse=bonus > 0)
        for rank, rolled in enumerate(results):
            ways = (rank + 1) ** thrown - rank**thrown
            level = result(level_of(rolled, score, difficulty), difficulty)
            chances[KEYS[level]] += ways / 10 ** (thrown + 1)
    return chances
