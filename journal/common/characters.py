"""Who is in the story, under what name, and whether they are at the table."""

from collections.abc import Iterator
from itertools import count as numbers_from
from typing import Annotated, Self

from pydantic import Field

from campaign_journal.journal import limits
from campaign_journal.journal.common.casebook import follow_name
from campaign_journal.journal.common.rulings import (
    Value,
    resolve_field,
    slips,
)
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import groups, takes
from campaign_journal.journal.rules.events import Action, Named, People, Title, Who
from campaign_journal.journal.rules.game import VEIL, Game
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import EVERYONE, THE_CAMPAIGN, Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Text, joined, quiet, say


def check_name(state: State, name: str, owner: str = "") -> None:
    """A name must pick out one character."""
    key = fold(name)
    if key in (*EVERYONE, *THE_CAMPAIGN):
        raise Refused(say("“{name}” has a meaning of its own.", name=name), say("Choose another."))
    if any(fold(who["name"]) == key for who in state.characters.values() if who.id != owner):
        raise Refused(say("Someone is already called {name}.", name=name), say("Choose another."))


def new_identity(state: State, name: str, taken: tuple[str, ...] = ()) -> str:
    stem = "@" + (fold(name) if fold(name)[0].isalnum() else "someone")[:100]
    candidates = (stem if n == 1 else f"{stem}~{n}" for n in numbers_from(1))
    return next(one for one in candidates if one not in state.characters and one not in taken)


def welcome(table: Table, identity: str, name: str) -> Character:
    """Bring a character in, for any action that makes one."""
    check_name(table.state, name)
    if identity in table.state.characters:
        raise Refused(say("Someone is already called {name}.", name=name))
    return table.enter(identity, name)


class Add(Action):
    """Enter a sheet as it stands, or copies of another."""

    kind = "journal.added"
    verb = "add"
    usage = Usage(
        "ajouter",
        "Enter a character’s sheet as it stands.",
        "add Odile str=40 con=60 siz=55 pow=60 luck=45 spot-hidden=60",
        "add Cultist --like Thug --count 5",
        more="Derived fields follow unless given. A non-player character needs only the fields that it uses.",
    )
    name: Annotated[Named, Argument(takes.NAME)]
    fields: Annotated[dict[Named, Value], Argument(takes.FIELD, shown="[FIELD=VALUE]…")] = Field(
        default={}, max_length=limits.FIELDS
    )
    npc: Annotated[bool, Flag("--pnj", "A non-player character.")] = False
    player: Annotated[
        Title, Flag("--joueur --joueuse", "Who plays this character.", takes.NAME)
    ] = ""
    like: Annotated[Title, Flag("--comme", "Copy another character’s sheet.", takes.OTHER)] = ""
    count: Annotated[int | None, Flag("--nombre", "Make this many, numbered.")] = Field(
        default=None, ge=1, le=limits.COPIES
    )
    ids: tuple[str, ...] = Field(default=(), repr=False)
    first: Annotated[int | None, Flag("--premier", "The number of the first copy.")] = Field(
        default=None, ge=1, le=limits.NUMBER
    )
    words: dict[str, Named] = Field(default={}, repr=False)

    def dice_in(self, game: Game) -> tuple[str, ...]:
        return game.arrival_dice

    def names(self) -> list[str]:
        if self.count is None:
            return [self.name]
        return [f"{self.name} {(self.first or 1) + n}" for n in range(self.count)]

    def cast(self) -> list[str]:
        return [*self.ids]

    def replacing(self, old: Action) -> Self:
        return self.but(ids=getattr(old, "ids", ()))

    def resolve(self, state: State) -> Self:
        model = state.find(self.like) if self.like else None
        blank = Character("", (model or {"name": self.name}).items())
        words = dict(self.words)
        fields = {}
        for typed, value in self.fields.items():
            key = resolve_field(state, blank, typed, words)
            field = state.game.field(state, key)
            if key in fields:
                raise Refused(say("{field} is given twice.", field=field.word))
            fields[key] = field.parse(value)
        stem = fold(self.name) + "-"
        names = (fold(who["name"]) for who in state.characters.values())
        ends = (name.removeprefix(stem) for name in names if name.startswith(stem))
        last = max((int(end) for end in ends if end.isdecimal() and len(end) < 9), default=0)
        resolved = super().resolve(state).but(first=self.count and (self.first or last + 1))
        ids = self.ids[: self.count or 1]
        for name in resolved.names()[len(ids) :]:
            ids += (new_identity(state, name, ids),)
        return resolved.but(fields=fields, words=words, ids=ids)

    def apply(self, table: Table) -> None:
        game = table.state.game
        model = table.character(self.like) if self.like else None
        for key, written in self.words.items():
            table.coin(key, written)
        for identity, name in zip(self.ids, self.names(), strict=True):
            who = welcome(table, identity, name)
            table.set(who, "npc", self.npc or bool(model and model["npc"]))
            table.set(who, "player", self.player or None)
            table.tell(who, who.name, say("enters the story"))
            if model:
                game.copy(table, who, model)
                for key, value in self.fields.items():
                    game.overrule(table, who, key, value)
                for key, seen in sorted(model.get(VEIL, {}).items()):
                    if key not in self.fields and game.copies(table.state, key):
                        table.let_believe(who, key, seen, who.get(key))
                table.add(quiet("like {other}", other=model.name))
            else:
                game.enter(table, who, self.fields)
            game.arrive(table, who)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return slips(state, self.words, outcome.entry.number)


class Rename(Action):
    kind = "journal.renamed"
    verb = "rename"
    usage = Usage("renommer", "Give a character another name.", 'rename odile "Odile Marsh"')
    who: Who
    name: Annotated[Named, Argument(takes.NAME)]

    def apply(self, table: Table) -> None:
        who = table.character(self.who)
        check_name(table.state, self.name, owner=who.id)
        old = who.name
        table.set(who, "name", self.name)
        follow_name(table, old.text, self.name)
        table.tell(who, old, say("is now called {who}", who=who.name))


class _Presence(Action):
    who: People

    def mark(self, table: Table, news: Text, **fields: bool) -> None:
        for who in table.members(self.who, absent_too=True):
            if all(bool(who[key]) == value for key, value in fields.items()):
                table.forbid(say("That would change nothing for {who}.", who=who.name))
            for key, value in fields.items():
                table.set(who, key, value)
            if not groups.is_absent(who):
                groups.forget_absence(table, who.id)
        table.tell(None, joined(map(table.name_of, self.who)), news)


class Away(_Presence):
    kind = "journal.went-away"
    verb = "away"
    usage = Usage("absent", "Mark a character as away from the table.", "away barnaby")

    def apply(self, table: Table) -> None:
        self.mark(table, say("away from the table"), away=True)


class Back(_Presence):
    kind = "journal.came-back"
    verb = "back"
    usage = Usage("retour", "Bring a character back to the table.", "back barnaby")

    def dice_in(self, game: Game) -> tuple[str, ...]:
        return game.arrival_dice

    def resolve(self, state: State) -> Self:
        away = tuple(who.id for who in state.characters.values() if who["away"])
        if away and any(fold(name) in EVERYONE for name in self.who):
            return self.but(who=away)
        return super().resolve(state)

    def apply(self, table: Table) -> None:
        self.mark(table, say("back at the table"), away=False, retired=False)
        for who in table.members(self.who):
            table.state.game.arrive(table, who)


class Retire(_Presence):
    kind = "journal.retired"
    verb = "retire"
    usage = Usage("retraite", "Retire a character from the story.", "retire barnaby")

    def apply(self, table: Table) -> None:
        self.mark(table, say("retired from the story"), retired=True)
