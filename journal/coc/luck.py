"""T8 and T10: Luck and aplomb, which ride on a test."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field

from campaign_journal.journal.coc.chances import last_test, second_chances
from campaign_journal.journal.coc.checks import Test, TestRider
from campaign_journal.journal.coc.keys import LUCK_SPENT, Memory
from campaign_journal.journal.coc.levels import Level, level_of
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Title
from campaign_journal.journal.rules.game import how_to_amend
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.table import Table, short_of
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, quiet, say


class _Spending(TestRider):
    on: Annotated[Title, Flag("--sur", "Another die of theirs, such as con.", takes.DIE)] = ""

    def aim(self, state: State) -> tuple[Self, Memory]:
        who = state.find(self.who)
        die, _, turn = self.on.partition(".")
        memory = last_test(who, self.entry, fold(die), int(turn[:4]) if turn.isdecimal() else 0)
        found = self.but(who=who.id, entry=memory["entry"], on=memory["die"], turn=memory["turn"])
        return found, memory

    def check_held(self, state: State, key: str, cost: int, rule: str) -> None:
        who = state.characters.get(self.who)
        if who and who[key] < cost:
            raise Refused(short_of(who, state.game.fields[key].word, cost, who[key]), rule=rule)

    def spell(self, state: State, field: str) -> str:
        turn = f".{self.turn}" if field == "on" and self.turn > 1 else ""
        return super().spell(state, field) + turn

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return second_chances(state, outcome)


class Luck(_Spending):
    kind = "coc.luck-spent"
    verb = "luck"
    usage = Usage(
        "chance",
        "Spend Luck on a character’s last test.",
        "luck barnaby",
        "luck odile 12 --on con",
        more="By default, just enough to pass.",
    )
    points: Annotated[int | None, Argument(takes.POINTS)] = Field(default=None, ge=1, le=99)

    def resolve(self, state: State) -> Self:
        found, memory = self.aim(state)
        if self.points or memory["short"] is None:
            return found  # a called-out result has no number yet: `improve` works the points out
        if memory["result"] > Level.FAILURE and memory["kind"] not in ("luck", "sanity"):
            raise Refused(
                say("Entry {entry} already passes.", entry=found.entry),
                say("To buy a better level, say how many points."),
            )
        return found.but(points=min(max(memory["short"], 1), 99))

    def improve(self, table: Table, test: Test) -> None:
        assert test.rolled is not None
        who, passed = test.who, test.passed
        points = self.points or max(1, test.rolled - test.luck - test.needed)
        lowered = test.rolled - test.luck - points
        if passed and not self.points:  # a called-out failure whose number turns out to pass
            table.forbid(say("Entry {entry} already passes.", entry=table.entry.number), "T8")
        if reason := _unbuyable(test, lowered):
            entry = table.entry.number
            table.forbid(
                say(
                    "{who} cannot spend Luck on entry {entry}: {reason}.",
                    who=who.name,
                    entry=entry,
                    reason=reason,
                ),
                "T8",
                how_to_amend(entry, who, test.die),
            )
        table.pay(who, "luck", points, "T8")
        table.set(who, LUCK_SPENT, True)
        test.luck += points
        test.level = max(test.level, level_of(max(lowered, 2), test.score, test.difficulty))
        if test.passed and not passed:
            test.bought = "luck"
        table.add(
            say(
                "spends {n} Luck ({left} left) → {roll}",
                n=points,
                left=who["luck"],
                roll=max(lowered, 2),
            )
        )
        if passed and test.kind not in ("combat", "opposed"):
            table.add(quiet("it passed without"))

    def afford(self, state: State) -> None:
        self.check_held(state, "luck", self.points or 0, "T8")


def _unbuyable(test: Test, lowered: int) -> Said | None:
    if test.kind in ("luck", "sanity"):
        return say("it is a Luck test") if test.kind == "luck" else say("it is a Sanity test")
    if test.pushed:
        return say("it is a pushed roll")
    if test.level == Level.FUMBLE:
        return say("a fumble stands")
    if test.jammed:
        return say("a malfunction stands")
    return say("a critical cannot be bought") if lowered < 2 else None


class Aplomb(_Spending):
    kind = "coc.aplomb-spent"
    verb = "aplomb"
    usage = Usage("", "Give up a point of aplomb for one level.", "aplomb odile")

    def resolve(self, state: State) -> Self:
        return self.aim(state)[0]

    def improve(self, table: Table, test: Test) -> None:
        who, passed = test.who, test.passed
        if test.kind == "sanity":
            table.forbid(say("Aplomb is never spent on a Sanity test."), "T10")
        if test.level == Level.CRITICAL:
            table.forbid(say("Nothing is better than a critical."), "T10")
        if test.jammed:
            table.forbid(say("Aplomb does not undo a malfunction."), "F9")
        table.pay(who, "aplomb", 1, "T10")
        test.level = Level(min(test.level + 1, Level.CRITICAL))
        if test.passed and not passed:
            test.bought = "aplomb"
        table.add(say("gives up 1 aplomb ({left} left) for a level", left=who["aplomb"]))

    def afford(self, state: State) -> None:
        self.check_held(state, "aplomb", 1, "T10")
