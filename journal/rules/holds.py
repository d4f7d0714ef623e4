"""What a correction that keeps the story holds at an entry, and how that is played."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

from campaign_journal.journal.rules.events import Die, Frozen
from campaign_journal.journal.rules.game import shown
from campaign_journal.journal.rules.outcome import Line
from campaign_journal.journal.rules.state import CAMPAIGN, Character, State
from campaign_journal.journal.words import Said, Text, quiet, say

if TYPE_CHECKING:
    from campaign_journal.journal.rules.table import Table


class Kept(Frozen):
    """One field, which the corrected story would have left as `was`. None is a field not held."""

    who: str
    field: str
    was: Any = None
    value: Any = None

    def applies(self, now: Any) -> bool:
        """A later correction may have made it needless. A number is only held as a bound."""
        if type(self.was) is type(self.value) is type(now) is int and shown(self.field):
            return bool(now < self.value if self.was < self.value else now > self.value)
        return bool(now == self.was)


class Terms(Frozen):
    """A test is judged as at the table, by the figures of its `Verdict` then."""

    who: str
    die: str
    turn: int = 1
    score: int
    modifier: int
    difficulty: int
    needs: tuple[tuple[str, int], ...] = ()


class Held(Frozen):
    """All that one correction holds at one entry. It is stored, so replay decides nothing."""

    entry: int
    before: tuple[Kept, ...] = ()
    after: tuple[Kept, ...] = ()
    tests: tuple[Terms, ...] = ()
    dice: tuple[Die, ...] = ()  # that a corrected entry has come to need
    stands: bool = False
    idle: bool = False  # a rider that has nothing left to be spent on


def keep(table: "Table", *, after: bool) -> None:
    """Play the fields that are held before the rule of an entry, or after it."""
    state = table.state
    for entry in (table.entry, *table.entry.riders) if after else ():
        for number, held in entry.holds:
            if held.stands or held.idle:
                how = say("let stand") if held.stands else say("left unspent")
                table.tell(None, say("entry {entry}", entry=entry.number), held_by(number), how)
    for number, held in table.entry.holds:
        for identity in dict.fromkeys(one.who for one in held.tests if after):
            if who := state.characters.get(identity):
                table.tell(who, who.name, held_by(number), say("judged as at the table"))
        for identity, kept in groupby(held.after if after else held.before, lambda one: one.who):
            who = state.campaign if identity == CAMPAIGN else state.characters.get(identity)
            if who is not None and (
                due := [one for one in kept if one.applies(who.get(one.field))]
            ):
                told = list(
                    described(
                        state,
                        who,
                        [one.model_copy(update={"was": who.get(one.field)}) for one in due],
                    )
                )
                for one in due:
                    table.set(who, one.field, one.value)
                table.tell(who, *filter(str, [who.name]), held_by(number), *told)


def described(state: State, who: Character, kept: list[Kept]) -> Iterator[Said]:
    for one in kept:
        if shown(one.field):
            field = state.field(who, one.field)
            yield say(
                "{field} {old} → {new}",
                field=field.word,
                old=field.show(one.was),
                new=field.show(one.value),
            )
    if not any(shown(one.field) for one in kept):
        yield say("things stand as they did at the table")


def held_terms(table: "Table", who: Character, die: str) -> Terms | None:
    """For a rule that is about to make a test: the figures to judge it by, if they are held."""
    turn = 1 + sum((one.who, one.die) == (who.id, die) for one in table.outcome.verdicts)
    tests = (terms for _, held in reversed(table.entry.holds) for terms in held.tests)
    return next((one for one in tests if (one.who, one.die, one.turn) == (who.id, die, turn)), None)


def held_by(number: int) -> Said:
    return quiet("held by {entry}", entry=number)


def tells_a_hold(line: Line) -> bool:
    return any(
        isinstance(one, Text) and one.message == "held by {entry}" for one in line.text.parts
    )
