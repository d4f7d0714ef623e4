"""A plain test, the terms that every action shares, and A2, the card that it may earn."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Named, People, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg import deck
from campaign_journal.journal.torg.advice import Advised
from campaign_journal.journal.torg.checks import Test, actor, make
from campaign_journal.journal.torg.dice import STANDARD
from campaign_journal.journal.torg.flags import Approved, Mod, Total, Up
from campaign_journal.journal.torg.flags import Signed as Signed
from campaign_journal.journal.torg.keys import APPROVED_ACTIONS, DRAMA_EFFECT
from campaign_journal.journal.torg.sheet import find_skill
from campaign_journal.journal.words import good, say

Number = Annotated[int, Field(ge=0, le=999)]


def side_of(who: Character) -> str:
    return "villains" if who["npc"] else "heroes"


def approves(table: Table, *kinds: str) -> bool:
    """N1: whether the round's Drama card approves an action of one of these kinds."""
    approved = table.campaign.get(APPROVED_ACTIONS)
    return bool(approved and ("any" in approved or any(kind in approved for kind in kinds)))


def reward(table: Table, who: Character) -> None:
    """A2. It comes last in a rule, so that a card never takes a die meant for something else."""
    if not (who["npc"] or who["dead"]):
        table.tell(who, who.name, good("approved action"))
        deck.draw(table, who, 1, "A2")


class Testing(Advised):
    """An action with a test."""

    dice: ClassVar[tuple[str, ...]] = ("die",)
    dn: Annotated[Number | None, Flag("--nd", "The difficulty.")] = None
    mod: Mod = 0
    total: Total = None

    def test(self, who: Character, skill: str, **terms: Any) -> Test:
        test = Test(
            who, skill, STANDARD if self.dn is None else self.dn, called=self.total, **terms
        )
        if self.mod:
            test.modifiers.append((say("modifier"), self.mod))
        return test


class Acting(Testing):
    """A test that is a character's action, and so may be Up, or approved."""

    dice: ClassVar[tuple[str, ...]] = ("die", "up", "card")
    mishap: Annotated[int, Flag("--échec-critique", "A first face up to this is a mishap.")] = (
        Field(default=1, ge=1, le=19)
    )
    actions: Annotated[int, Flag("--actions", "Actions this turn: −2 for each extra one.")] = Field(
        default=1, ge=1, le=20
    )
    up: Up = False
    approved: Approved = False

    def act(self, table: Table, who: Character, skill: str) -> Test:
        up = self.up or table.campaign[DRAMA_EFFECT + side_of(who)] == "up"
        test = self.test(who, skill, mishap_on=self.mishap, up=up)
        if self.actions > 1:
            test.modifiers.append((say("{n} actions", n=self.actions), 2 - 2 * self.actions))
        return test

    def earns(self, table: Table, test: Test, kind: str = "") -> bool:
        several = "multi-action" if self.actions > 1 else ""
        approved = self.approved or approves(table, kind, test.skill, several)
        return approved and test.level > 0


class Solo(Acting):
    """One character's action with a skill that they name."""

    who: Who
    skill: Annotated[Named, Argument(takes.SKILL)]

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        return self.but(who=who.id, skill=find_skill(state, who, self.skill))


class Roll(Acting):
    kind = "torg.tested"
    verb = "roll"
    usage = Usage(
        "jet test",
        "Test a skill or an attribute.",
        'roll kaya find 14 --dn 12 --for "searching the wreck"',
        "roll kaya dodge 10+20+4",
        "roll all stealth --dice kaya=8,tomas=17",
        more="The difficulty is 10 unless --dn gives another.",
    )
    who: People = Field(min_length=1)
    skill: Annotated[Named, Argument(takes.SKILL)]

    def resolve(self, state: State) -> Self:
        people = state.find_all(self.who)
        if len(people) > len(self.who):  # `all` passes over those who cannot roll
            people = [who for who in people if not who["ko"]] or people
        skill = find_skill(state, people[0], self.skill)
        return self.but(who=tuple(who.id for who in people), skill=skill)

    def apply(self, table: Table) -> None:
        earners = []
        for who in table.members(self.who):
            actor(table, who.id)
            with table.apart():
                if self.earns(table, make(table, self.act(table, who, self.skill))):
                    earners.append(who)
        for who in earners:
            reward(table, who)
