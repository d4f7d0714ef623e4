"""V1 and V2: spells, miracles and psionic powers."""

from typing import Annotated, Self

from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Named, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.state import EVERYONE, Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import pick
from campaign_journal.journal.torg import harm
from campaign_journal.journal.torg.checks import Test, actor, make
from campaign_journal.journal.torg.deck import without
from campaign_journal.journal.torg.keys import LINGERS, POWERS
from campaign_journal.journal.torg.rolls import Solo, reward
from campaign_journal.journal.words import Said, Text, good, joined, quiet, say

STRAIN = 2  # the shock of a failure


def burdened(test: Test) -> Test:
    """V2: each power held weighs on the test."""
    if held := test.who["concentrating"]:
        test.modifiers.append((say("concentration"), -2 * held))
    return test


def backlash(table: Table, test: Test) -> None:
    """V1."""
    who = test.who
    if test.level or who["dead"]:
        return
    harm.take(table, who, 0, STRAIN, "V1")
    if test.mishap or table.option("power-failure") != "rulebook":
        harm.afflict(table, who, "stymied", 2, "V1")
        table.set(who, LINGERS, bool(table.campaign["round"]))


def disturb(table: Table, who: Character, *, remembered: bool = True) -> None:
    """V2: the test that damage or an interaction attack calls for."""
    if not who["concentrating"]:
        return
    skill = "willpower" if "willpower" in who else "spirit"
    if skill not in who:
        table.tell(who, who.name, quiet("no Spirit on the sheet: no concentration test"))
        return
    test = burdened(Test(who, skill, role="concentration", die="concentration"))
    test.means = say("concentration test")
    if make(table, test, remembered=remembered).level:
        table.add(good("keeps {powers}", powers=joined(who[POWERS])))
    else:
        harm.drop_powers(table, who)


POWER = takes.Takes("POWER", "POUVOIR", "The power.", "power", wordy=True)


class Cast(Solo):
    kind = "torg.power-used"
    verb = "cast"
    usage = Usage(
        "lancer pouvoir",
        "Use a spell, a miracle or a psionic power.",
        'cast kaya faith "Ward" 14 --dn 12 --concentrate',
    )
    power: Annotated[Named, Argument(POWER)]
    concentrate: Annotated[bool, Flag("--concentration", "On a success, the power is held.")] = (
        False
    )

    def cause(self) -> Said:
        return self.power

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        test = make(table, burdened(self.act(table, who, self.skill)))
        backlash(table, test)
        if test.level and self.concentrate and not who["dead"]:
            harm.hold_powers(table, who, [*who.get(POWERS, []), self.power])
            table.add(say("concentrates on {powers}", powers=joined(who[POWERS])))
        if self.earns(table, test):
            reward(table, who)


class Drop(Action):
    kind = "torg.power-dropped"
    verb = "drop"
    usage = Usage("relâcher", "Stop concentrating on a power.", "drop kaya ward", "drop kaya all")
    who: Who
    power: Annotated[Named, Argument(POWER)]  # or `all`

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        held = {power: [power] for power in who.get(POWERS, [])}
        if not held or self.power.lower() in EVERYONE:
            return self.but(who=who.id, power="all" if held else self.power)
        return self.but(who=who.id, power=pick(self.power, held, self._not_held(who)))

    def _not_held(self, who: Character) -> Text:
        return say("{who} is not concentrating on “{power}”.", who=who.name, power=self.power)

    def apply(self, table: Table) -> None:
        who = table.character(self.who)
        held = who.get(POWERS, [])
        table.tell(who, who.name)
        if held and self.power == "all":
            harm.drop_powers(table, who)
            return
        if self.power in held:
            harm.hold_powers(table, who, without(held, self.power))
        else:
            table.forbid(self._not_held(who), "V2")
        table.add(say("drops {powers}", powers=self.power))
