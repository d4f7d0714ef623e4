"""Possessions and money: fields like any other, `item:NAME` and `cash`."""

from typing import ClassVar, Self

from pydantic import Field

from campaign_journal.journal import limits
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.events import Action, Named, Title
from campaign_journal.journal.fields import cents
from campaign_journal.journal.names import fold, pick
from campaign_journal.journal.state import Character, State
from campaign_journal.journal.table import Table, short_of
from campaign_journal.journal.words import Said, say


def held(state: State, who: Character, typed: str) -> str:
    """The name of something that a character has."""
    known = {key: [state.word(f"item:{key}")] for key, n in who.members("item").items() if n}
    key = pick(typed, known, say("{who} has no “{typed}”.", who=who.name, typed=typed))
    return known[key][0]


def move(table: Table, who: Character, name: str, count: int) -> None:
    key = f"item:{fold(name)}"
    table.coin(key, name)
    if who[key] + count < 0:
        table.forbid(short_of(who, name, -count, who[key]))
    table.adjust(who, key, lambda held: max(0, (held or 0) + count) or None)


def _some(name: str, count: int) -> Said:
    return name if count == 1 else f"{name} ×{count}"


class Item(Action):
    kind: ClassVar[str] = "journal.item-changed"
    verb: ClassVar[str] = "item"
    arguments: ClassVar[tuple[str, ...]] = ("who", "name")
    people: ClassVar[tuple[str, ...]] = ("who",)
    who: tuple[Named, ...]
    name: Named
    count: int = Field(default=1, ge=1, le=limits.NUMBER)
    lose: bool = False

    def resolve(self, state: State) -> Self:
        name = held(state, state.find_all(self.who)[0], self.name) if self.lose else self.name
        return super().resolve(state).but(name=name)

    def apply(self, table: Table) -> None:
        what = _some(self.name, self.count)
        for who in map(table.character, self.who):
            move(table, who, self.name, -self.count if self.lose else self.count)
            news = say("loses {item}", item=what) if self.lose else say("gains {item}", item=what)
            table.tell(who, who.name, news)
            left = who[f"item:{fold(self.name)}"]
            if left != (0 if self.lose else self.count):
                table.add(say("has {n}", n=left))


class Give(Action):
    kind: ClassVar[str] = "journal.given"
    verb: ClassVar[str] = "give"
    arguments: ClassVar[tuple[str, ...]] = ("who", "other", "item")
    people: ClassVar[tuple[str, ...]] = ("who", "other")
    who: Named
    other: Named
    item: Named
    count: int = Field(default=1, ge=1, le=limits.NUMBER)

    def resolve(self, state: State) -> Self:
        if state.find(self.who) is state.find(self.other):
            raise Refused(say("It takes two different characters."))
        return super().resolve(state).but(item=held(state, state.find(self.who), self.item))

    def apply(self, table: Table) -> None:
        who, other = table.character(self.who), table.character(self.other)
        move(table, who, self.item, -self.count)
        move(table, other, self.item, self.count)
        what = _some(self.item, self.count)
        table.tell(who, who.name, say("gives {item} to {other}", item=what, other=other.name))


class Pay(Action):
    """Spend money, or with a negative amount receive it."""

    kind: ClassVar[str] = "journal.paid"
    verb: ClassVar[str] = "pay"
    arguments: ClassVar[tuple[str, ...]] = ("who", "amount")
    people: ClassVar[tuple[str, ...]] = ("who", "to")
    who: tuple[Named, ...]
    amount: float = Field(ge=-limits.NUMBER, le=limits.NUMBER)
    to: Title = ""

    def resolve(self, state: State) -> Self:
        found = super().resolve(state)
        payers = tuple(who for who in found.who if who != found.to)
        if not payers:
            raise Refused(say("It takes two different characters."))
        return found.but(who=payers, amount=cents(self.amount))

    def apply(self, table: Table) -> None:
        for who in map(table.character, self.who):
            _spend(table, who, self.amount)
            if self.to:
                _spend(table, table.character(self.to), -self.amount)


def _spend(table: Table, who: Character, amount: float) -> None:
    show = table.state.game.fields["cash"].show
    if who["cash"] < amount:
        table.forbid(
            say(
                "{who} has {held} in cash, and this takes {cost}.",
                who=who.name,
                held=show(who["cash"]),
                cost=show(amount),
            ),
            way_out=say("To add some: {command}", command=f"journal set {who.handle} cash+=…"),
        )
    table.adjust(who, "cash", lambda held: cents(max(0, (held or 0) - amount)))
    moved = show(abs(amount))
    news = say("pays {sum}", sum=moved) if amount >= 0 else say("receives {sum}", sum=moved)
    table.tell(who, who.name, news, say("cash {sum}", sum=show(who["cash"])))
