"""R5, R6 and N3: rerolls and Possibilities, which ride on a test."""

from typing import Annotated

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Named, Title
from campaign_journal.journal.rules.game import how_to_amend
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import Step, step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg import cosms, dice, perks
from campaign_journal.journal.torg.advice import Advised
from campaign_journal.journal.torg.checks import Test, TestRider, able, tell_total
from campaign_journal.journal.torg.keys import BELOVED, CUT_OFF_BY, MAELSTROM
from campaign_journal.journal.torg.sides import payer
from campaign_journal.journal.words import Said, good, say


def _unspendable(
    state: State, who: Character, purse: Character, entry: int
) -> tuple[Said, str] | None:
    """R4 allows one on the very test that disconnected them."""
    for one in (who, purse):
        if one["disconnected"] and not (entry and one[CUT_OFF_BY] == entry):
            return say("{who} is disconnected.", who=one.name), "N3"
    if state.campaign[MAELSTROM]:
        return say("Nobody spends a Possibility during a Maelstrom."), "A8"
    if not purse["possibilities"]:
        return say("{who} has no Possibility left.", who=purse.name), "R6"
    return None


def spend(table: Table, who: Character, rule: str, purse: Character | None = None) -> None:
    purse = purse or payer(table.state, who)
    if refusal := _unspendable(table.state, who, purse, 0):
        table.forbid(*refusal)
    table.change(purse, "possibilities", -1, rule)
    left = purse["possibilities"]
    if purse is who:
        table.add(say("spends a Possibility ({left} left)", left=left))
    else:
        table.add(say("{who} spends a Possibility ({left} left)", who=purse.name, left=left))


def afford(state: State, identity: str, entry: int = 0, paid_by: str = "") -> None:
    if who := state.characters.get(identity):
        purse = state.characters.get(paid_by) or payer(state, who)
        if refusal := _unspendable(state, who, purse, entry):
            raise Refused(refusal[0], rule=refusal[1])


def unless_doomed(table: Table, test: Test) -> None:
    if test.doomed:
        entry = table.entry.number
        table.forbid(
            say("Entry {entry} is a mishap on a 1, and that stands.", entry=entry),
            "R4",
            how_to_amend(entry, test.who, test.die),
        )


def once(table: Table, test: Test, what: str, cause: Said, rule: str) -> None:
    if what in test.spent:
        table.forbid(cause, rule)
    test.spent += (what,)


def add_die(table: Table, test: Test, rival: int = 0) -> int:
    """R6: one more die, worth 10 at least. It counts in place of a `rival` that it beats."""
    if test.hampered:
        test.hampered = False
        table.add(say("its die is cancelled"))
        return 0
    purpose = say("Possibility die")
    thrown = table.roll(test.d20, "die", test.who, purpose=purpose, may_roll=test.called is None)
    assert table.last_die is not None
    before, worth = test.rolled - rival, dice.possibility(thrown)
    if worth <= rival:
        table.add(say("rolled {die}: the first die is the better", die=table.last_die.shown))
        return rival
    test.added += worth - rival
    terms = {"die": table.last_die.shown, "before": before, "n": worth, "sum": test.rolled}
    if worth > thrown.total:
        table.add(say("rolled {die}, raised to {n}: {before}+{n} = {sum}", **terms))
    else:
        table.add(say("rolled {die}: {before}+{n} = {sum}", **terms))
    tell_total(table, test)
    return worth


class Possibility(Advised, TestRider):
    kind = "torg.possibility-spent"
    verb = "possibility"
    usage = Usage(
        "possibilité", "Spend a Possibility on a character’s last test.", "possibility kaya 14"
    )
    paid_by: Annotated[
        Title, Flag("--payé-par", "The hero whose Romance card pays for it.", takes.WHO)
    ] = ""

    @property
    def needs_die(self) -> bool:
        return True

    def afford(self, state: State) -> None:
        afford(state, self.who, self.entry, self.paid_by)

    def improve(self, table: Table, test: Test) -> None:
        unless_doomed(table, test)
        cause = say("A Possibility was already spent on entry {entry}.", entry=table.entry.number)
        again = "possibility" in test.spent and cosms.rules_in(table.state, "nile-empire")  # Z6
        once(table, test, "second possibility" if again else "possibility", cause, "R6")
        purse = table.character(self.paid_by) if self.paid_by else None
        if purse and purse[BELOVED] != test.who.id:
            terms = {"who": purse.name, "other": test.who.name}
            table.forbid(say("{who} has played no Romance card on {other}.", **terms), "A8")
        spend(table, test.who, "R6", purse)
        test.best = add_die(table, test, test.best if again else 0)


class Negate(TestRider):
    kind = "torg.possibility-negated"
    verb = "negate"
    usage = Usage(
        "contrer",
        "With the Negation perk, spend a Possibility to cancel a foe’s.",
        "negate kaya brute",
    )
    foe: Annotated[Named, Argument(takes.TARGET)]

    @property
    def tester(self) -> str:
        return self.foe

    def again(self, state: State) -> Step:
        return step("negate", who=state.characters[self.who], foe=state.characters[self.foe])

    def afford(self, state: State) -> None:
        afford(state, self.who)

    def improve(self, table: Table, test: Test) -> None:
        who = able(table, table.character(self.who))
        perks.require(table, who, "negation")
        if not test.best:
            table.forbid(say("No Possibility was spent on that test."), "K3")
        table.add(good("{who} cancels it", who=who.name))
        spend(table, who, "K3")
        test.added, test.best = test.added - test.best, 0
        tell_total(table, test)


class Reroll(Advised, TestRider):
    kind = "torg.rerolled"
    verb = "reroll"
    usage = Usage(
        "relancer", "Reroll a character’s last test, if the skill is favoured.", "reroll kaya 14"
    )

    @property
    def on_the_die(self) -> bool:
        return True

    def improve(self, table: Table, test: Test) -> None:
        who = test.who
        if not perks.may_reroll(table.state, who, test.skill, test.role):
            skills = ",".join(filter(None, [who.get("favored"), test.skill]))
            favour = step("set", who=who, rulings={"favored": skills})
            table.forbid(
                say(
                    "{skill} is not favoured for {who}.", skill=table.word(test.skill), who=who.name
                ),
                "R5",
                say(
                    "If it should be: {command}",
                    command=step("insert", before=table.entry.number, command=favour),
                ),
            )
        unless_doomed(table, test)
        once(table, test, "reroll", say("The second result stands."), "R5")
        test.first, test.thrown = table.roll(test.d20, "die", who, purpose=say("Reroll"))
        assert table.last_die is not None
        table.add(say("favoured, rerolled {n}", n=table.last_die.shown))
        tell_total(table, test)
