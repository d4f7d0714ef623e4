"""What the log holds: an action, the dice thrown for it, and who recorded it when."""

# No `from __future__ import annotations`: pydantic would evaluate them again for every subclass.

from collections.abc import Collection, Iterator
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from campaign_journal.journal import limits
from campaign_journal.journal.errors import Damaged
from campaign_journal.journal.rules.inputs import Argument, Usage, inputs_of, marked, written
from campaign_journal.journal.rules.takes import WHO
from campaign_journal.journal.words import Said, say

if TYPE_CHECKING:
    from campaign_journal.journal.rules.game import Game
    from campaign_journal.journal.rules.outcome import Advice, Outcome
    from campaign_journal.journal.rules.state import State
    from campaign_journal.journal.rules.table import Table

Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_LENGTH)]
Named = Annotated[Title, StringConstraints(min_length=1)]
Prose = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Who = Annotated[Named, Argument(WHO)]
People = Annotated[tuple[Named, ...], Argument(WHO)]


class Frozen(BaseModel):
    # A command builds the validators of the few events that it meets, not of all of them.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Die(Frozen):
    """One throw, keyed by name, subject and occurrence: the `gain` for Odile's Climb."""

    name: str
    shown: str
    expression: str = ""  # empty for a die that was given by name but not needed
    who: str = ""
    about: str = ""
    turn: int = 1
    rider: int = 0  # the rider whose own die this is
    engine: bool = False


ACTIONS: dict[str, type["Action"]] = {}


class Action(Frozen):
    """The inputs of one command. A subclass adds its fields and the rule that plays it."""

    kind: ClassVar[str]  # the stable name in the log
    version: ClassVar[int] = 1
    verb: ClassVar[str]  # the command that records it
    usage: ClassVar[Usage | None] = None  # with it, the command follows from the marked fields
    dice: ClassVar[tuple[str, ...]] = ()  # the names that `--dice` takes, in the order asked
    structural: ClassVar[bool] = False  # shapes the story, and so never conflicts
    # These two follow from the markers, unless they are given.
    arguments: ClassVar[tuple[str, ...]] = ()  # the fields that the command takes by position
    people: ClassVar[tuple[str, ...]] = ()  # the fields that name characters, the actor first
    # Those added in secret who are here only because `all` was typed: see `secrecy.resolved`.
    by_all: tuple[str, ...] = Field(default=(), repr=False)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls):
            ACTIONS[cls.kind] = cls

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        single = [one for one in marked(cls) if not one.is_pairs]
        places = [(not one.how.first, one.field) for one in single if isinstance(one.how, Argument)]
        if places and "arguments" not in vars(cls):
            cls.arguments = tuple(field for _, field in sorted(places, key=lambda one: one[0]))
        if "people" not in vars(cls):
            named = (one.field for one in single if one.takes.role == "who")
            people = dict.fromkeys((*cls.people, *named))
            cls.people = tuple(sorted(people, key=lambda field: field not in cls.arguments))

    @classmethod
    def upcast(cls, inputs: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn the inputs of `version` into those of the next one."""
        raise NotImplementedError

    def dice_in(self, game: "Game") -> tuple[str, ...]:
        """`dice`, unless the game decides what this action throws."""
        return self.dice

    def second_try_at(self) -> int:
        """The entry whose test this one throws again, if any. It is as secret as that one."""
        return 0

    def audience(self) -> Collection[str] | None:
        """The characters whose players alone witness it, even if it is open. None for everyone."""
        return None

    def by_a_player(self) -> Self:
        """As a player may record it unasked: without whatever would bring a secret to light."""
        return self

    def as_told(self, state: "State") -> "Action":
        """What its witnesses hear, where that is more than its inputs. `state` is just after it."""
        return self

    def resolve(self, state: "State") -> Self:
        """Turn names and defaults into identities and amounts. Done once, before storing."""
        found: dict[str, Any] = {}
        for field in self.people:
            typed = getattr(self, field)
            if typed and isinstance(typed, tuple):
                found[field] = tuple(who.id for who in state.find_all(typed))
            elif typed:
                found[field] = state.find(typed).id
        return self.but(**found)

    def replacing(self, old: "Action") -> Self:
        """This action as an amendment of `old`, before it is resolved."""
        return self

    def apply(self, table: "Table") -> None:
        """The rule. It reads and changes the table and nothing else."""
        raise NotImplementedError

    def advice(self, state: "State", outcome: "Outcome") -> Iterator["Advice"]:
        """What the game master may want to know or do next. Shown once, never stored."""
        return iter(())

    def cause(self) -> Said:
        """What brought this about, if the action says, where the entry has no `--for`."""
        return ""

    def cast(self) -> list[str]:
        """The characters named, the one who acts first."""
        named = (getattr(self, field) for field in self.people)
        return [who for one in named for who in (one if isinstance(one, tuple) else [one]) if who]

    def but(self, **changes: Any) -> Self:
        return type(self).model_validate({**dict(self), **changes}) if changes else self

    def command(self, state: "State") -> list[str]:
        """The command that records this action again, on the state just before it."""
        return [*self.verb.split(), *written(self, state)]

    def spell(self, state: "State", field: str) -> str:
        """One input, as it is typed."""
        value = getattr(self, field)
        values = value if isinstance(value, tuple) else () if value in (None, "") else (value,)
        between = next(
            (one.how.between for one in inputs_of(type(self)) if one.field == field), ","
        )
        return between.join(map(state.spell if field in self.people else str, values))


class Rider(Action):
    """An action that happens wholly at an earlier entry, cost included, such as spending Luck.

    The rule of that entry plays it, through `Table.riders`.
    """

    entry: Count = Field(default=0, repr=False)  # what it rides on
    via: Count = Field(default=0, repr=False)  # the rider there that made the test, if one did

    def afford(self, state: "State") -> None:
        """Refuse unless the cost could also be paid on today's state."""

    def misplaced(self) -> Said:
        """Why it is in conflict when the rule of its entry has no use for it."""
        return say("Entry {entry} no longer holds what this was spent on.", entry=self.entry)


A = TypeVar("A", bound=Action, covariant=True)


class Event(Frozen, Generic[A]):
    """One numbered entry of the log, never changed once it is stored."""

    number: int
    version: int
    time: datetime
    author: Title
    release: str
    action: A
    dice: tuple[Die, ...] = ()
    secret: bool = False
    goal: Prose = ""
    label: Title = ""
    why: Prose = ""


def action_class(kind: str, version: int) -> type[Action]:
    """The class that reads a stored action. One from a newer release is refused by name."""
    from campaign_journal.journal.rules.plugins import load_actions

    if kind not in ACTIONS:
        load_actions(kind)
    if kind not in ACTIONS or version > ACTIONS[kind].version:
        raise Damaged(
            say("This release does not know {kind}, version {n}.", kind=kind, n=version),
            say("A newer release or a game that is not installed wrote it: upgrade to read it."),
        )
    return ACTIONS[kind]


@cache
def actions_of(system: str) -> dict[str, type[Action]]:
    """What can be recorded in a campaign of this game, by verb."""
    from campaign_journal.journal.rules.plugins import load_actions

    for owner in ("journal", system):
        load_actions(owner)
    found = [one for kind, one in ACTIONS.items() if kind.partition(".")[0] in ("journal", system)]
    # Of two with one verb, the game's own wins, then the one that makes the command.
    found.sort(key=lambda one: (one.kind.startswith(system), bool(vars(one).get("usage"))))
    return {one.verb: one for one in found if one.verb != "init"}


def upcast(cls: type[Action], inputs: dict[str, Any], version: int) -> dict[str, Any]:
    for older in range(version, cls.version):
        inputs = cls.upcast(inputs, older)
    return inputs
