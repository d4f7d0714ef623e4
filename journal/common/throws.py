"""Dice that no rule asks for."""

from typing import Annotated, Self

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.events import Action, Named
from campaign_journal.journal.rules.inputs import Argument, Usage
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import say, toned

THROWN = takes.Takes("THROW", "JET", "What to throw, as in 2d6+1.", "number")


class Throw(Action):
    kind = "journal.dice-thrown"
    verb = "dice"
    usage = Usage(
        "dés",
        "Throw any dice, and keep the result.",
        'dice 2d6 --for "days until the boat"',
        "dice 1d100 42",
    )
    dice = ("total",)
    expression: Annotated[Named, Argument(THROWN)]

    def resolve(self, state: State) -> Self:
        thrown = dice(self.expression.replace("%", "100"))
        if not thrown.sides:
            raise Refused(
                say("“{typed}” holds no die.", typed=self.expression),
                say("Write it as 2d6 or 1d4+1."),
            )
        return self.but(expression=thrown.expression)

    def apply(self, table: Table) -> None:
        table.tell(None, self.expression.upper())
        total = table.roll(dice(self.expression), "total", purpose=say("the throw"))
        if table.last_die and table.last_die.shown != str(total):
            table.add(say("rolled {n}", n=table.last_die.shown))
        table.add(toned("strong", say("total {n}", n=total)))
