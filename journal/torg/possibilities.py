"""R5, R6 and N3: rerolls and Possibilities, which ride on a test."""

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.game import how_to_amend
from campaign_journal.journal.rules.inputs import Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg import dice
from campaign_journal.journal.torg.advice import Advised
from campaign_journal.journal.torg.checks import Test, TestRider, tell_total
from campaign_journal.journal.torg.sheet import favoured
from campaign_journal.journal.words import Said, say


def _unspendable(who: Character) -> tuple[Said, str] | None:
    if who["disconnected"]:
        return say("{who} is disconnected.", who=who.name), "N3"
    if not who["possibilities"]:
        return say("{who} has no Possibility left.", who=who.name), "R6"
    return None


def spend(table: Table, who: Character, rule: str) -> None:
    if refusal := _unspendable(who):
        table.forbid(*refusal)
    table.change(who, "possibilities", -1, rule)
    table.add(say("spends a Possibility ({left} left)", left=who["possibilities"]))


def afford(state: State, identity: str) -> None:
    who = state.characters.get(identity)
    if who and (refusal := _unspendable(who)):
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


def add_die(table: Table, test: Test) -> None:
    """R6: one more die, worth 10 at least."""
    purpose = say("Possibility die")
    thrown = table.roll(test.d20, "die", test.who, purpose=purpose, may_roll=test.called is None)
    assert table.last_die is not None
    before, worth = test.rolled, dice.possibility(thrown)
    test.added += worth
    terms = {"die": table.last_die.shown, "before": before, "n": worth, "sum": test.rolled}
    if worth > thrown.total:
        table.add(say("rolled {die}, raised to {n}: {before}+{n} = {sum}", **terms))
    else:
        table.add(say("rolled {die}: {before}+{n} = {sum}", **terms))
    tell_total(table, test)


class Possibility(Advised, TestRider):
    kind = "torg.possibility-spent"
    verb = "possibility"
    usage = Usage(
        "possibilité", "Spend a Possibility on a character’s last test.", "possibility kaya 14"
    )

    @property
    def needs_die(self) -> bool:
        return True

    def afford(self, state: State) -> None:
        afford(state, self.who)

    def improve(self, table: Table, test: Test) -> None:
        unless_doomed(table, test)
        cause = say("A Possibility was already spent on entry {entry}.", entry=table.entry.number)
        once(table, test, "possibility", cause, "R6")
        spend(table, test.who, "R6")
        add_die(table, test)


class Reroll(Advised, TestRider):
    kind = "torg.rerolled"
    verb = "reroll"
    usage = Usage(
        "relancer", "Reroll a character’s last test, if the skill is favoured.", "reroll kaya 14"
    )

    def improve(self, table: Table, test: Test) -> None:
        who = test.who
        if not favoured(who, test.skill):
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
