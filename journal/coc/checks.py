"""One percentile test, as every chapter makes it: the dice, the riders, the verdict, the tick."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from campaign_journal.journal.coc import levels
from campaign_journal.journal.coc.fields import CHARACTERISTICS, MYTHOS
from campaign_journal.journal.coc.keys import TALENTS, TESTS, TICKED, Again, Kind, Memory
from campaign_journal.journal.coc.levels import KEYS, WORDS, Level
from campaign_journal.journal.coc.skills import specialisation
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Count, Named, Rider, Who
from campaign_journal.journal.rules.game import how_to_add, lacking, see_how
from campaign_journal.journal.rules.holds import held_terms
from campaign_journal.journal.rules.inputs import Flag
from campaign_journal.journal.rules.outcome import Verdict
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import Owed, Table
from campaign_journal.journal.text.names import matches, pick
from campaign_journal.journal.words import Joined, Said, good, quiet, say

NEVER_TICKED = (MYTHOS, "credit-rating")
# Tests kept for each character, so that a push outlives a few inserted rolls. Fewer for extras,
# whose sheets pile up over the years and are read by every command.
REMEMBERED, REMEMBERED_OF_EXTRAS = 8, 3


@dataclass(slots=True)
class Test:
    """The terms of a test; once `make` has played it, its result too."""

    who: Character
    skill: str
    score: int
    kind: Kind = "skill"
    difficulty: Level = Level.REGULAR
    bonus: int = 0
    die: str = "check"
    about: str = ""
    called: Level | None = None
    pushed: bool = False
    malfunction: int = 101
    word: Said | None = None  # how to name it, if not by its skill and score
    again: Again | None = None

    rolled: int | None = None
    level: Level = Level.FAILURE  # before the difficulty is counted
    luck: int = 0  # points spent on it
    bought: str = ""  # "luck" or "aplomb", if it would not have passed without
    verdict: Verdict | None = None
    gift: int = 0  # how much of `bonus` is a talent's

    @property
    def passed(self) -> bool:
        return self.level >= self.difficulty

    @property
    def jammed(self) -> bool:
        return (self.rolled or 0) >= self.malfunction

    @property
    def result(self) -> Level:
        return levels.result(self.level, self.difficulty)

    @property
    def needed(self) -> int:
        return levels.needed(self.score, self.difficulty)


class TestRider(Rider):
    """Something spent on one test of an entry."""

    who: Who
    on: Annotated[Named, Flag("--sur", "Another die of theirs, such as con.", takes.DIE)] = "check"
    turn: Count = Field(default=1, repr=False)

    def improve(self, table: Table, test: Test) -> None:
        raise NotImplementedError

    def avert(self, table: Table, who: Character, points: int) -> int:
        """H6, H8 and H10: it is spent on a harm rather than a test. Returns what is left of it."""
        raise NotImplementedError


def able(table: Table, who: Character, *, awake: bool = True) -> Character:
    """The dead can do nothing; the unconscious make only the tests that are made for them."""
    if who["dead"]:
        table.forbid(say("{who} is dead.", who=who.name), way_out=see_how(who, "dead"))
    elif awake and who["unconscious"]:
        table.forbid(
            say("{who} is unconscious.", who=who.name), way_out=see_how(who, "unconscious")
        )
    return who


def actor(table: Table, identity: str, *, awake: bool = True) -> Character:
    return able(table, table.character(identity), awake=awake)


def score_of(table: Table, who: Character, key: str) -> int:
    """A number that the rule cannot do without."""
    score: int | None = who[key] if key in who else table.read(who, key)
    if score is None:
        raise lacking(who, key, table.word(key))
    return score


def find_skill(state: State, who: Character, typed: str) -> str:
    """The key of something that can be tested."""
    game = state.game
    known = {
        key: names
        for key, names in game.spellings(state, who).items()
        if key in CHARACTERISTICS or key in ("luck", "san") or game.field(state, key).skill
    }
    if not matches(typed, known) and (special := specialisation(typed)):
        return "-".join(special)
    if len(own := [key for key in matches(typed, known) if key in who]) == 1:
        return own[0]  # `psycho`, when the sheet has only one such skill
    unknown = say("{who} has no skill “{typed}”.", who=who.name, typed=typed)
    return pick(typed, known, unknown, how_to_add(who, typed))


def make(table: Table, test: Test) -> Test:
    """Throw, let Luck and aplomb act, and tell the result."""
    who = test.who
    word = table.word(test.skill)
    turn = 1 + sum(v.who == who.id and v.die == test.die for v in table.outcome.verdicts)
    riders = [
        rider
        for rider in (table.riders(TestRider) if table.waiting else ())
        if (rider.who, rider.on, rider.turn) == (who.id, test.die, turn)
    ]
    if any(test.skill in one.get("bonus", "").split(",") for one in who.get(TALENTS, {}).values()):
        test.gift = int(test.bonus < levels.MOST_DICE)  # H13
        test.bonus += test.gift
    if table.entry.holds:
        now = test.score, test.difficulty
        if held := held_terms(
            table, who, test.die, test.skill, lambda t: (t.score, t.difficulty) != now
        ):
            test.score, test.difficulty = held.score, Level(held.difficulty)
    table.tell(who, who.name, test.word or Joined([word, str(test.score)], " "))
    _tell_terms(table, test)
    earlier = who.get(TESTS, [])[1 - (REMEMBERED_OF_EXTRAS if who["npc"] else REMEMBERED) :]
    memory: Memory = {"entry": table.entry.number, "die": test.die, "kind": test.kind}
    if table.entry.secret:
        memory["secret"] = True
    elif table.entry.goal and test.kind == "skill":
        memory["goal"] = table.entry.goal  # for a push
    try:
        engine = _throw(table, test, word, any(rider.verb == "luck" for rider in riders))
    except Owed:
        # If the die is owed, this is still their last test, and Luck must not go to an older one.
        table.set(who, TESTS, [*earlier, memory])
        raise
    natural = test.result
    for rider in riders:
        with table.riding(rider):
            rider.improve(table, test)
    key = KEYS[test.result]
    test.verdict = Verdict(
        who.id,
        test.skill,
        word,
        test.score,
        int(test.difficulty),
        test.bonus,
        test.rolled,
        KEYS[natural],
        key,
        WORDS[key],
        test.passed,
        test.die,
        engine,
        test.pushed,
    )
    table.judge(test.verdict)
    table.set(who, TESTS, [*earlier, _remember(memory, test, turn)])
    if test.kind != "forced":
        table.set(who, "last", key, "T1")
    table.add(_VERDICTS[key])
    return test


_VERDICTS = {
    key: Joined([word], "", "grave" if key == "fumble" else "bad" if key == "failure" else "good")
    for key, word in WORDS.items()
}


def _tell_terms(table: Table, test: Test) -> None:
    if test.pushed:
        table.add(say("pushed"))
    if test.difficulty != Level.REGULAR:
        difficulty = levels.DIFFICULTIES[test.difficulty]
        table.add(say("{difficulty}: needs {n}", difficulty=difficulty, n=max(1, test.needed)))
    if test.bonus:
        table.add(levels.modifier(test.bonus))


def _throw(table: Table, test: Test, word: Said, needs_number: bool) -> bool:
    """Returns whether the engine threw."""
    dice = levels.percentile(test.bonus)
    if test.called is not None and not needs_number:
        test.rolled = table.offered(dice, test.die, test.who, test.about)
        if test.rolled is None:
            test.level = test.called
            table.add(say("called out"))
            return False
    else:
        test.rolled = table.roll(
            dice,
            test.die,
            test.who,
            test.about,
            purpose=say("{skill} test", skill=word),
            score=test.score,
            may_roll=test.called is None,
        )
    test.level = levels.level_of(test.rolled, test.score, test.difficulty)
    if test.jammed:
        test.level = min(test.level, Level.FAILURE)
    assert table.last_die is not None
    if "/" in table.last_die.shown:
        table.add(say("rolled {dice}, kept {n}", dice=table.last_die.shown, n=test.rolled))
    else:
        table.add(say("rolled {n}", n=test.rolled))
    return table.last_die.engine


def _remember(memory: Memory, test: Test, turn: int) -> Memory:
    return {
        **memory,
        "turn": turn,
        "skill": test.skill,
        "difficulty": int(test.difficulty),
        "bonus": test.bonus - test.gift,
        "result": int(test.result),
        "short": None
        if test.rolled is None or test.jammed
        else test.rolled - test.luck - test.needed,
        "needed": test.needed,
        "luck": test.luck,
        "pushed": test.pushed,
        "again": test.again,
    }


def recall(who: Character, entry: int = 0, die: str = "", turn: int = 0) -> Memory | None:
    """Their last test; or the last of an entry, or with a die of that name."""
    for memory in reversed(who.get(TESTS, [])):
        own = memory["kind"] != "forced" or memory.get("again") == {"asked": True}
        chosen = memory["die"] == die if die else own or entry
        if chosen and entry in (0, memory["entry"]) and turn in (0, memory.get("turn")):
            return memory
    return None


def forced(table: Table, who: Character, key: str, bonus: int = 0, about: str = "") -> Test | None:
    """An INT or CON test that a rule sets off. None for a sheet that lacks the characteristic."""
    if key not in who:
        word = table.word(key)
        table.tell(who, who.name, quiet("no {field} on the sheet: the Keeper decides", field=word))
        return None
    return make(table, Test(who, key, who[key], "forced", bonus=bonus, die=key, about=about))


NOT_SKILLS = (*CHARACTERISTICS, "luck", "san")


def earn_tick(table: Table, test: Test, *, lost: bool = False, skill: str = "") -> None:
    """X1: tick the skill of a passed test, or say why not."""
    who, skill = test.who, skill or test.skill
    if not test.passed or skill in NOT_SKILLS:
        return
    reason = _no_tick(table, test, skill, lost)
    if reason is None:
        news = quiet("already ticked") if who[f"tick:{skill}"] else good("ticked")
        set_tick(table, who, skill, True)
    else:
        news = quiet("no tick: {reason}", reason=reason)
        if test.verdict:
            test.verdict.remark = reason
    if not who["npc"]:
        table.add(news)


def note_bought_win(winner: Test, wins: Callable[[Test], bool]) -> None:
    """X1: a win that the dice alone would not have given was bought."""
    assert winner.verdict is not None
    if not wins(replace(winner, level=levels.LEVELS[winner.verdict.natural])):
        winner.bought = "luck" if winner.luck else "aplomb"


SETTLED, UNDECIDED = 0, -1
"""In place of the level that would win: there is nothing more to win; the other die is owed."""


def note_contest(
    table: Table, tests: Sequence[Test], content: Callable[[Test, Test], bool]
) -> None:
    """T11: remember the level that each side lacks. `content` judges a test against the other's."""
    for test, other in zip(tests, tests[::-1], strict=True):
        memory = recall(test.who, table.entry.number, test.die)
        if memory is None or test.verdict is None:
            continue
        beat, price = SETTLED, None
        if other.verdict is None:
            beat = UNDECIDED
        elif not content(test, other):
            better = (one for one in Level if content(replace(test, level=one), other))
            beat = level = next(better, Level.CRITICAL)
            price = test.rolled and test.rolled - test.luck - levels.needed(test.score, level)
        noted: Memory = {**memory, "beat": int(beat), "price": price}
        table.set(test.who, TESTS, [noted if one is memory else one for one in test.who[TESTS]])


def _no_tick(table: Table, test: Test, skill: str, lost: bool) -> Said | None:
    if skill in NEVER_TICKED:
        return say("this skill is never ticked")
    if test.bought:
        return say("bought with Luck") if test.bought == "luck" else say("bought with aplomb")
    if test.bonus > test.gift and table.option("tick-with-bonus") == "no":
        return say("a bonus die was used")
    return say("the opponent won") if lost else None


def set_tick(table: Table, who: Character, skill: str, ticked: bool, rule: str = "X1") -> None:
    moves = bool(who[f"tick:{skill}"]) != ticked
    table.set(who, f"tick:{skill}", ticked, rule)  # even if it is there: it may have been secret
    if moves:
        order = [other for other in who.get(TICKED, []) if other != skill] + [skill] * ticked
        table.set(who, "ticks", len(order), rule)
        table.set(who, TICKED, order or None)
