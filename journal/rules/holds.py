"""What a correction that keeps the story holds at an entry, and how that is played."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from campaign_journal.journal.rules.events import Die, Frozen
from campaign_journal.journal.rules.game import shown
from campaign_journal.journal.rules.groups import THOUGHT_PRESENT
from campaign_journal.journal.rules.outcome import Line
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.words import N_, Said, Text, joined, quiet, say

if TYPE_CHECKING:
    from campaign_journal.journal.rules.table import Table

_HELD_BY = N_("held by {entry}")


class Kept(Frozen):
    """One field, which the corrected story would have left as `was`. None is a field not held."""

    who: str
    field: str
    was: Any = None
    value: Any = None
    lent: bool = False  # it goes back after the entry, unless the entry has changed it

    def over(self, now: Any) -> Any:
        """What it makes of the field, which a later correction may have moved since."""
        if now == self.was:
            return self.value
        if type(self.was) is type(self.value) is type(now) is int and shown(self.field):
            return max(now, self.value) if self.was < self.value else min(now, self.value)
        if isinstance(self.value, list):
            had = [*(self.was or ()), *(now or ())]
            return [*(now or ()), *(one for one in self.value if one not in had)] or now
        return now


class Terms(Frozen):
    """A test is judged as at the table, by the figures of its `Verdict` then."""

    who: str
    die: str
    turn: int = 1
    skill: str
    score: int
    modifier: int
    difficulty: int
    needs: tuple[tuple[str, int], ...] = ()


class Held(Frozen):
    """All that one correction holds at one entry. It is stored, so replay decides nothing."""

    entry: int
    before: tuple[Kept, ...] = ()
    after: tuple[Kept, ...] = ()
    recalls: tuple[str, ...] = ()  # sheets whose bookkeeping it needs: see `history/recall.py`
    tests: tuple[Terms, ...] = ()
    dice: tuple[Die, ...] = ()  # that a corrected entry has come to need
    stands: bool = False
    idle: bool = False  # a rider that has nothing left to be spent on


def keep(table: "Table", *, after: bool) -> None:
    """Play the fields that are held before the rule of an entry, or after it."""
    state = table.state
    if after:
        _give_back(table)
        for entry in (table.entry, *table.entry.riders):
            for number, held in entry.holds:
                for how in waivers(held):
                    table.tell(None, say("entry {entry}", entry=entry.number), held_by(number), how)
        for number, terms in table.judged:
            who = state.characters[terms.who]
            table.tell(who, who.name, held_by(number), *judged(state, terms))
    for number, held in table.entry.holds:
        for identity, kept in by_sheet(held.after if after else held.before).items():
            if sheet := state.sheet(identity):
                _lay(table, sheet, kept, number, after)


def by_sheet(kept: Iterable[Kept]) -> dict[str, list[Kept]]:
    found: dict[str, list[Kept]] = {}
    for one in kept:
        found.setdefault(one.who, []).append(one)
    return found


def _lay(table: "Table", who: Character, kept: list[Kept], number: int, after: bool) -> None:
    moves = ((one, who.get(one.field), one.over(who.get(one.field))) for one in kept)
    due = [one.model_copy(update={"was": a, "value": b}) for one, a, b in moves if a != b]
    for one in due:
        if after and (one.was is True or one.value is True):  # its bookkeeping has to follow
            table.state.game.overrule(table, who, one.field, bool(one.value))
        else:
            table.set(who, one.field, one.value)
    if due:
        table.lent += tuple(one for one in due if one.lent)
        told = described(table.state, who, due)
        table.tell(who, *filter(str, [who.name]), held_by(number), *told)


def _give_back(table: "Table") -> None:
    """What the rule only had to read goes back to what the corrected story makes it."""
    effects = table.outcome.effects
    for one in table.lent:
        if sum(effect[:2] == (one.who, one.field) for effect in effects) == 1:
            table.set(table.state.characters.get(one.who, table.campaign), one.field, one.was)
            effects[:] = [effect for effect in effects if effect[:2] != (one.who, one.field)]


def waivers(held: Held) -> Iterator[Said]:
    if held.stands:
        yield say("let stand")
    if held.idle:
        yield say("left unspent")


def judged(state: State, terms: Terms) -> list[Said]:
    skill = state.game.field(state, terms.skill).word
    return [joined([skill, str(terms.score)], " "), say("judged as at the table")]


def described(state: State, who: Character, kept: list[Kept]) -> Iterator[Said]:
    felling = state.game.felling
    if fall := next((one for key in felling for one in kept if one.field == key), None):
        yield say("falls all the same") if fall.value else say("left standing")
    for one in kept:
        if shown(one.field):
            field = state.field(who, one.field)
            figures = {
                "field": field.word,
                "old": field.show(one.was),
                "new": field.show(one.value),
            }
            if one.lent:
                yield say("{field} {new} for this entry, not {old}", **figures)
            else:
                yield say("{field} {old} → {new}", **figures)
        elif one.field == THOUGHT_PRESENT:
            for member in (one.was or {}).keys() & state.characters.keys():
                if one.was[member] != (one.value or {}).get(member):
                    yield say("{who} still takes part", who=state.characters[member].name)
        elif not any(shown(other.field) for other in kept):
            family, _, member = one.field[1:].partition(":")
            if member and family in state.game.families:
                yield say("{thing}, as at the table", thing=state.word(one.field[1:]))
            elif one is kept[0]:
                yield say("what it follows on from still counts")


def held_terms(
    table: "Table", who: Character, die: str, skill: str, differ: Callable[[Terms], bool]
) -> Terms | None:
    """For a rule about to make a test: the figures to judge it by, if those held `differ`."""
    turn = 1 + sum((one.who, one.die) == (who.id, die) for one in table.outcome.verdicts)
    for number, held in reversed(table.entry.holds):
        for one in held.tests:
            if (one.who, one.die, one.turn, one.skill) == (who.id, die, turn, skill):
                if not differ(one):
                    return None
                table.judged += ((number, one),)
                return one
    return None


def held_by(number: int) -> Said:
    return quiet(_HELD_BY, entry=number)


def tells_a_hold(line: Line, by: int = 0) -> bool:
    marks = (one for one in line.text.parts if isinstance(one, Text) and one.message == _HELD_BY)
    return any(by in (0, one.values["entry"]) for one in marks)
