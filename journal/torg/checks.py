"""R1-R4, R7 and R8: one test, as every chapter makes it. The dice, the riders, the verdict."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, Self

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.events import Rider, Who
from campaign_journal.journal.rules.game import see_how
from campaign_journal.journal.rules.holds import held_terms
from campaign_journal.journal.rules.outcome import Verdict
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import Step, step
from campaign_journal.journal.rules.table import Owed, Table
from campaign_journal.journal.torg import contradictions, dice, lasting, revisions
from campaign_journal.journal.torg.dice import D20, LEVELS, MISHAP, WORDS
from campaign_journal.journal.torg.flags import Role as Role
from campaign_journal.journal.torg.flags import Which
from campaign_journal.journal.torg.keys import ACTED, LAST_ACTION, LAST_TEST, Hit, Memory, Shared
from campaign_journal.journal.torg.sheet import disfavoured, favoured, value_of
from campaign_journal.journal.torg.skills import ATTRIBUTES, NEEDS_ADDS
from campaign_journal.journal.words import Joined, Said, grave, quiet, say, signed

STEPS = {0: 0, "yes": 2, "very": 4}  # what being stymied takes, or a vulnerable target gives


@dataclass(slots=True)
class Test:
    """The terms of a test; once `make` has played it, its result too."""

    who: Character
    skill: str
    difficulty: int = dice.STANDARD
    role: Role = "action"
    modifiers: list[tuple[Said, int]] = field(default_factory=list)
    mishap_on: int = 1
    up: bool = False
    called: int | None = None  # a total that was called out, in place of the die
    die: str = "die"
    relief: int = 0  # taken off the wound penalty
    wounding: bool = False  # an attack, which bonus dice can help
    means: Said = ""  # the weapon, or what the test is for

    d20: D20 = dice.SKILLED
    base: int = 0  # the value with its modifiers
    first: int = 0  # the first face; 0 while only the total is known
    thrown: int = 0
    added: int = 0  # to the die total, by Up and Possibilities
    boost: int = 0  # to the total, by cards
    bonus_dice: int = 0
    spent: tuple[str, ...] = ()  # what may be used only once on a test
    needs: dict[str, int] = field(default_factory=dict)  # the difficulty against each of several
    risk: int = 0  # Z2: the highest first face that disconnects
    shared: Shared | None = None  # R9: the roll of an earlier action of this turn
    best: int = 0  # what a Possibility added
    hampered: bool = False  # R10: the next extra die is cancelled
    foiled: bool = False  # by Opponent Fails

    @property
    def rolled(self) -> int:
        return self.thrown + self.added

    @property
    def total(self) -> int:
        if not self.first and self.called is not None:
            return self.called + self.boost
        total = self.base + dice.bonus(self.rolled) + self.boost
        return max(1, total) if self.role == "defense" else total

    @property
    def mishap(self) -> bool:
        return 0 < self.first <= self.mishap_on

    @property
    def doomed(self) -> bool:
        """R4: nothing that is added can save it."""
        return self.first == 1 and self.mishap

    def level_against(self, difficulty: int) -> int:
        """An index of `LEVELS`."""
        if self.foiled:
            return 0
        if self.mishap and (self.doomed or POSSIBILITIES.isdisjoint(self.spent)):
            return 0
        return dice.level_of(self.total - difficulty)

    @property
    def level(self) -> int:
        return self.level_against(self.difficulty)

    @property
    def beats(self) -> dict[str, int]:
        return {target: self.level_against(need) for target, need in self.needs.items()}

    @property
    def result(self) -> str:
        level = self.level
        return "mishap" if not level and self.mishap else LEVELS[level]


POSSIBILITIES = frozenset({"possibility", "hero", "drama"})


class TestRider(Rider):
    """Something spent on one test of an entry."""

    dice: ClassVar[tuple[str, ...]] = ("die", "bd", "concentration", "card")
    who: Who
    test: Which = None

    @property
    def tester(self) -> str:
        return self.who

    @property
    def needs_die(self) -> bool:
        """Whether a total that was called out is not enough."""
        return False

    @property
    def on_the_die(self) -> bool:
        """Whether it changes the roll, and so every action of a multi-action."""
        return self.needs_die

    def resolve(self, state: State) -> Self:
        found = super().resolve(state)
        memory = last_test(state.characters[found.tester])
        in_this_act(state, memory, found.again(state))
        role = self.test or memory["role"]
        if "lead" in memory and self.on_the_die:
            return found.but(entry=memory["lead"], via=0, test=role)
        via = memory["via"] if role == memory["role"] else 0
        return found.but(entry=memory["entry"], via=via, test=role)

    def again(self, state: State) -> Step:
        return step(self.verb, who=state.characters[self.who])

    def improve(self, table: Table, test: Test) -> None:
        raise NotImplementedError


def in_this_act(state: State, memory: Memory | Hit, command: Step) -> None:
    """R6: an act renews the Possibilities, so to reach back would cost nothing."""
    if memory.get("act", state.campaign["act"]) != state.campaign["act"]:
        late = step("insert", after=memory["entry"], command=command)
        raise Refused(
            say("Entry {entry} belongs to an earlier act.", entry=memory["entry"]),
            say("If it was spent then: {command}", command=late),
            rule="R6",
        )


def last_test(who: Character) -> Memory:
    memory = who.get(LAST_TEST)
    if memory is None:
        raise Refused(say("{who} has made no test yet.", who=who.name))
    if "owed" in memory:
        command = step("settle", entry=memory["entry"], dice=...)
        raise Refused(
            say("The last test of {who} still owes its die.", who=who.name),
            say("To give it: {command}", command=command),
        )
    return memory


def alive(table: Table, who: Character) -> Character:
    if who["dead"]:
        table.forbid(say("{who} is dead.", who=who.name), "D6", see_how(who, "dead"))
    return who


def able(table: Table, who: Character) -> Character:
    if alive(table, who)["ko"]:
        table.forbid(knocked_out(who), "D5", see_how(who, "ko"))
    return who


def knocked_out(who: Character) -> Said:
    return say("{who} is knocked out.", who=who.name)


def actor(table: Table, identity: str) -> Character:
    """Someone who takes an action. D6 gives the defeated one last."""
    who = table.character(identity)
    if table.campaign["round"] and revisions.holds(table.state, "a round ends turns"):
        table.set(who, ACTED, True)
    if LAST_ACTION not in who:
        return able(table, who)
    table.set(who, LAST_ACTION, None)
    table.tell(who, who.name, grave("one last action"))
    return who


def penalties(who: Character, relief: int = 0) -> list[tuple[Said, int]]:
    """R8."""
    found: list[tuple[Said, int]] = []
    if (wounds := min(who["wounds"], 3) - relief) > 0:
        found.append((say("wounds"), -wounds))
    if "stymied" in who:
        found.append((say("stymied", who=who.name), -STEPS[who["stymied"]]))
    return found


def make(table: Table, test: Test, *, remembered: bool = True) -> Test:
    """Throw, let the riders act, and tell the result."""
    who, word = test.who, table.word(test.skill)
    score = _weigh(table, test, word)
    engine = (
        _share(table, test, test.shared) if test.shared else play_dice(table, test, word, score)
    )
    rolled, natural = test.rolled or None, test.result
    ride(table, test)
    result = test.result
    table.judge(
        Verdict(
            who.id,
            test.skill,
            word,
            score,
            test.difficulty,
            test.base - score,
            rolled,
            natural,
            result,
            WORDS.get(result, MISHAP),
            result not in ("failure", "mishap"),
            test.die,
            engine,
            terms={
                "role": test.role,
                "skilled": test.d20 is dice.SKILLED,
                "up": test.up,
                "mishap": test.mishap_on,
                "total": test.total,
                "shared": bool(test.shared),
            },
            needs=test.needs,
            beats=test.beats,
        )
    )
    if remembered:
        remember(table, test, "failure" if result == "mishap" else result)
    table.add(_VERDICTS[result])
    if test.mishap and result != "mishap":
        table.add(grave("the mishap still happens"))
    if 0 < test.first <= test.risk:
        contradictions.cut_off(table, who, "Z2")
    return test


_VERDICTS = {
    **{
        key: Joined([word], "", "bad" if key == "failure" else "good")
        for key, word in WORDS.items()
    },
    "mishap": Joined([MISHAP], "", "grave"),
}


def _weigh(table: Table, test: Test, word: Said) -> int:
    """Work out the terms and tell them. Returns the value of the skill."""
    who, skill = test.who, test.skill
    skilled = skill in who or skill in ATTRIBUTES
    if not skilled and skill in NEEDS_ADDS:
        table.forbid(
            say("{who} has no adds in {skill}, and cannot try it.", who=who.name, skill=word),
            "K1",
            say("To give it: {command}", command=step("set", who=who, rulings={skill: 1})),
        )
    test.base = score = value_of(table, who, skill)
    table.tell(who, who.name)
    if test.means:
        table.add(test.means)
    table.add(Joined([word, str(score)], " "))
    if not skilled:
        test.d20 = dice.UNSKILLED
        table.add(quiet("unskilled"))
    test.hampered = disfavoured(who, skill) and not favoured(who, skill)
    if test.hampered:
        table.add(quiet("disfavoured"))
    if test.risk:
        test.mishap_on = max(test.mishap_on, test.risk)
        table.add(contradictions.warning(test.risk))
    dying = who["dead"] and revisions.holds(table.state, "a last action ignores wounds")
    modifiers = [*penalties(who, 3 if dying else test.relief), *test.modifiers]
    if aid := lasting.aid(table.state, who, skill) + lasting.bonus(table.state, who, "tests"):
        modifiers.append((say("effects"), aid))
    if table.entry.holds:
        base = score + sum(amount for _, amount in modifiers)
        now = base, test.difficulty, tuple(test.needs.items())
        if held := held_terms(
            table,
            who,
            test.die,
            skill,
            lambda t: (t.score + t.modifier, t.difficulty, t.needs) != now,
        ):
            test.difficulty, test.needs = held.difficulty, test.needs | dict(held.needs)
            if short := held.score + held.modifier - base:
                modifiers.append((say("as at the table"), short))
    for reason, amount in modifiers:
        test.base += amount
        table.add(Joined([reason, signed(amount)], " "))
    table.add(say("against {n}", n=test.difficulty))
    return score


def _riders(table: Table, test: Test) -> list[TestRider]:
    if not table.waiting:
        return []
    mine = (test.who.id, test.role, table.rider)
    return [one for one in table.riders(TestRider) if (one.tester, one.test, one.via) == mine]


def play_dice(table: Table, test: Test, word: Said, score: int | None = None) -> bool:
    """The first throw of a test. Returns whether the engine threw."""
    who = test.who
    if test.called is not None and not any(rider.needs_die for rider in _riders(table, test)):
        thrown = table.offered(test.d20, test.die, who)
        if thrown is None:
            table.add(say("total {n}, called out", n=_number(test.called)))
            return False
        return throw(table, test, word, score, thrown)
    try:
        return throw(table, test, word, score)
    except Owed:
        # This is still their last test, and a Possibility must not go to an older one.
        table.set(who, LAST_TEST, Memory(entry=table.entry.number, owed=True))
        raise


def _share(table: Table, test: Test, roll: Shared) -> bool:
    """R9. The die may be typed again, or left out."""
    typed = table.offered(test.d20, test.die, test.who)
    if test.up and typed:
        table.offered(test.d20, "up", test.who)
    test.first, test.thrown, test.added = roll["first"], roll["thrown"], roll["added"]
    test.spent = tuple(roll["spent"])
    table.add(say("the same roll, {n}", n=test.rolled))
    if typed and typed.total != test.thrown:
        table.add(quiet("{n} is set aside", n=typed.total))
    tell_total(table, test)
    return False


def throw(
    table: Table, test: Test, word: Said, score: int | None, thrown: dice.Thrown | None = None
) -> bool:
    """The die, and with R7 the Up die. Returns whether the engine threw."""
    who, may_roll = test.who, test.called is None
    purpose = say("{skill} test", skill=word)
    test.first, test.thrown = thrown or table.roll(
        dice.PLAIN if test.hampered else test.d20,
        test.die,
        who,
        purpose=purpose,
        score=score,
        may_roll=may_roll,
    )
    die = table.last_die
    assert die is not None
    shown: Said = die.shown
    if test.hampered and (test.up or test.first in test.d20.again):
        test.up, test.hampered = test.up and test.first in test.d20.again, False
    if test.up:
        # After a 1 the Up die changes nothing, so it is not asked for.
        up = (
            table.offered(test.d20, "up", who)
            if test.doomed
            else table.roll(test.d20, "up", who, may_roll=may_roll)
        )
        if up and table.last_die:
            test.added = up.total
            shown = say("{die}, Up {up}", die=shown, up=table.last_die.shown)
    table.add(say("rolled {n}", n=shown))
    tell_total(table, test)
    if test.called not in (None, test.total):
        table.add(quiet("{n} was called out", n=test.called))
    return die.engine


def tell_total(table: Table, test: Test) -> None:
    if test.role == "defense":
        table.add(say("+{n} to every defence", n=test.total))
    elif test.first:
        bonus = signed(dice.bonus(test.rolled))
        table.add(say("bonus {bonus}, total {n}", bonus=bonus, n=_number(test.total)))
    else:
        table.add(say("total {n}", n=_number(test.total)))


def _number(n: int) -> str:
    return str(n).replace("-", "−")


def ride(table: Table, test: Test) -> None:
    for rider in _riders(table, test):
        with table.riding(rider):
            rider.improve(table, test)


def remember(table: Table, test: Test, level: str | None) -> None:
    """Their last test. Of a failure, also what it takes to say what would save it."""
    who = test.who
    memory: Memory = {"entry": table.entry.number, "via": table.rider, "role": test.role}
    memory["act"] = table.campaign["act"]
    if test.shared:
        memory["lead"] = test.shared["entry"]
    if level == "failure" and not test.foiled:
        memory |= {
            "first": test.first,
            "rolled": test.rolled,
            "added": test.added,
            "gap": test.difficulty - test.base - test.boost,
            "spent": list(test.spent),
        }
    table.set(who, LAST_TEST, memory)
    table.set(who, "total", test.total, "R2")
    table.set(who, "mishap", test.mishap, "R4")
    table.set(who, "last", level, "R3")
