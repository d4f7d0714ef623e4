"""How an action declares its inputs, once, on its fields.

The command, its help and completion, the command as text and the schema all follow from these.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Union, get_args, get_origin

from campaign_journal.journal.rules.takes import NUMBER, TEXT, WHO, Takes, named
from campaign_journal.journal.words import Said, Text, Word, joined, say

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo

    from campaign_journal.journal.rules.events import Action
    from campaign_journal.journal.rules.state import State


class Usage:
    """What makes an action a command: its French names, space-separated, and its help."""

    def __init__(
        self,
        french: str,
        summary: str,
        *examples: str,
        more: str = "",
        family: Usage | None = None,  # that of `chase`, for `chase start`
        also: Mapping[str, Usage] | None = None,  # other verbs that record the same action
        alone: str = "",  # the report that the verb means if it is given no input
    ) -> None:
        self.french, self.summary, self.examples = french, summary, examples
        self.more, self.family, self.also, self.alone = more, family, also or {}, alone


class Input:
    """Marks a field that users give. One with no marker is worked out by `resolve`.

    The field's type says the rest: a tuple is a list, and a dict takes NAME=VALUE.
    """

    def __init__(
        self,
        takes: Takes | Mapping[str, Word] | None = None,  # a kind of value, or its choices
        help: str = "",
        *,
        shown: str = "",  # its placeholder, if not the usual one
        between: str = ",",  # the members of a list
        read: Callable[[str], Any] | None = None,  # each value, from its text
        bare: str | None = None,  # the value of a flag, or of a NAME, that is given none
        required: bool = False,  # although the field has a default
    ) -> None:
        self.takes = takes if isinstance(takes, Takes) else None
        self.choices = takes if isinstance(takes, Mapping) else {}
        self.help, self.shown, self.between = help, shown, between
        self.read, self.bare, self.required = read, bare, required


class Argument(Input):
    """Given by its place, which is that of the field unless it comes `first`."""

    def __init__(
        self,
        takes: Takes | Mapping[str, Word],
        help: str = "",
        *,
        first: bool = False,
        rest: bool = False,  # all the words that are left, as one text
        before_dice: bool = False,  # dice may end the line although this is optional
        **more: Any,
    ) -> None:
        super().__init__(takes, help, **more)
        self.first, self.rest, self.before_dice = first, rest, before_dice


class Flag(Input):
    """Given as `--field`, or as `name`. `french` is its French spellings, space-separated."""

    def __init__(
        self,
        french: str,
        help: str,
        takes: Takes | Mapping[str, Word] | None = None,
        *,
        name: str = "",
        **more: Any,
    ) -> None:
        super().__init__(takes, help, **more)
        self.french, self.name = french, name


class Switches(Input):
    """A choice made by a flag of its own name, as `--hard` is. It excludes the field `rival`."""

    def __init__(self, *flags: Flag, rival: str = "") -> None:
        super().__init__()
        self.flags, self.rival = flags, rival


class Figure(Input):
    """Given as `field=VALUE` after the arguments. `french` is the field's other spellings."""

    def __init__(self, french: str, help: str, takes: Takes) -> None:
        super().__init__(takes, help)
        self.french = french


class Declared(NamedTuple):
    """One input of one action."""

    field: str
    how: Input
    info: FieldInfo

    @property
    def flag(self) -> str:
        own = self.how.name if isinstance(self.how, Flag) else ""
        return own or "--" + self.field.rstrip("_").replace("_", "-")

    @property
    def required(self) -> bool:
        return self.how.required or self.info.is_required()

    @property
    def is_list(self) -> bool:
        """A tuple, even where one member may stand alone."""
        kind = self.info.annotation
        kinds = get_args(kind) if get_origin(kind) is Union else (kind,)
        return any(get_origin(one) is tuple for one in kinds) and not self.is_pairs

    @property
    def is_pairs(self) -> bool:
        """A dict, or models with a `field`, a `how` and a `value`."""
        kind = self.info.annotation
        models = get_origin(kind) is tuple and hasattr(get_args(kind)[0], "model_fields")
        return models or get_origin(kind) is dict

    @property
    def scalar(self) -> type:
        """bool, int, float or str."""
        kind = self.info.annotation
        while get_origin(kind) not in (None, tuple, dict):  # within `Annotated` and `| None`
            kind = get_args(kind)[0]
        scalars: dict[Any, type] = {bool: bool, int: int, float: float}
        return scalars.get(kind, str)

    @property
    def takes(self) -> Takes:
        return self.how.takes or (NUMBER if self.scalar in (int, float) else TEXT)


@cache
def inputs_of(action: type[Action]) -> tuple[Declared, ...]:
    """The arguments in their order, then the others."""
    found = [
        Declared(name, how, info)
        for name, info in action.model_fields.items()
        if (how := _marker(info) or _implied(action, name, info))
    ]
    places = {name: n for n, name in enumerate(action.arguments)}
    return tuple(
        sorted(
            found,
            key=lambda one: (
                places.get(one.field, len(places)),
                not isinstance(one.how, Argument | Figure),
            ),
        )
    )


def marked(action: type[Action]) -> list[Declared]:
    return [
        Declared(name, how, info)
        for name, info in action.model_fields.items()
        if (how := _marker(info))
    ]


def _marker(info: FieldInfo) -> Input | None:
    return next((one for one in reversed(info.metadata) if isinstance(one, Input)), None)


def _implied(action: type[Action], name: str, info: FieldInfo) -> Input | None:
    """An action with no `usage` may list its `arguments` and `people` in place of markers."""
    takes = WHO if name in action.people else None
    if name in action.arguments:
        return Argument(takes or named(name.upper()))
    return Flag("", "", takes) if info.repr and "usage" not in vars(action) else None


def inputs_schema(action: type[Action]) -> dict[str, Any]:
    """A JSON schema of what a client may send, described in the language of the moment."""
    schema = action.model_json_schema()
    inputs = inputs_of(action)
    schema["properties"] = {
        one.field: {**schema["properties"][one.field], "description": str(_meaning(one))}
        for one in inputs
    }
    schema["required"] = [one.field for one in inputs if one.required]
    schema["title"] = action.verb
    schema["description"] = str(Text(action.usage.summary, {})) if action.usage else ""
    return schema


def _meaning(one: Declared) -> Said:
    if isinstance(one.how, Switches):
        return joined(
            (joined([flag.name[2:], say(": "), Text(flag.help, {})], "") for flag in one.how.flags),
            " ",
        )
    message = one.how.help or one.takes.meaning
    return Text(message, {}) if message else one.field


def written(action: Action, state: State) -> Iterator[str]:
    """The words of an action's command, after its verb."""
    for one in inputs_of(type(action)):
        value, how = getattr(action, one.field), one.how
        if one.is_pairs:
            for pair in map("".join, pairs_of(action, one, state)):
                yield from [pair] if isinstance(how, Argument) else [one.flag, pair]
        elif isinstance(how, Argument):
            yield from filter(None, [action.spell(state, one.field)])
        elif value == one.info.default or one.takes.role == "entry":
            continue  # an entry's number would mean nothing in another log
        elif isinstance(how, Switches):
            yield f"--{value}"
        elif isinstance(how, Figure):
            yield f"{one.field}={value}"
        else:
            yield from [one.flag] if value is True else [one.flag, action.spell(state, one.field)]


def pairs_of(action: Action, one: Declared, state: State) -> list[tuple[str, str, str]]:
    """Each NAME=VALUE of an input, as its name, its operator and its value."""
    value, words = getattr(action, one.field), getattr(action, "words", {})
    if one.takes.role == "who":
        return [(state.spell(who), "=", state.spell(other)) for who, other in value.items()]
    if isinstance(value, dict):
        return [(spell_field(key, words), "=", spell_value(item)) for key, item in value.items()]
    return [(spell_field(item.field, words), item.how, spell_value(item.value)) for item in value]


def spell_field(key: str, words: dict[str, str]) -> str:
    """A skill or a thing of the user's own is written as they first wrote it."""
    family, colon, _ = key.rpartition(":")
    return family + colon + words[key] if key in words else key


def spell_value(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
