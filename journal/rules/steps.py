"""A suggested step: a command and its inputs, as one value that each reader spells their own way.

    Advice(say("To clear it"), step("unjam", who=who, weapon=key))
    say("To give it: {command}", command=step("set", who=who, rulings={key: ...}))

Inputs go by the action's fields. Any other name is the flag of that name, as `dry_run=True` is.
`...` leaves an input open, False leaves it out,
 a character is given as their sheet, and `command=` takes a step.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from campaign_journal.journal.rules import plugins, takes
from campaign_journal.journal.rules.inputs import Argument, Figure, Input, Switches, inputs_of
from campaign_journal.journal.text.quoting import pasteable
from campaign_journal.journal.words import Phrase

OPEN = "…"
_ENTRY = {"entry": takes.ENTRY}
# The arguments of the commands that are not actions.
ARGUMENTS: Mapping[str, Mapping[str, takes.Takes]] = {
    **dict.fromkeys(("amend", "restore", "reveal", "settle", "stand", "void"), _ENTRY),
    **{verb: {"file": takes.FILE} for verb in ("backup", "import")},
    **{verb: {} for verb in ("", "check", "export", "insert", "log", "occupations")},
    **{verb: {} for verb in ("serve", "status", "upgrade", "weapons")},
    "casebook": {"name": takes.TOPIC},
    "undo": {"steps": takes.NUMBER},
    "why": {"who": takes.WHO, "field": takes.FIELD},
}


class Someone(str):
    """A character's full handle. It remembers whose it is, should they be renamed."""

    id: str


@dataclass(slots=True)
class Step(Phrase):
    """`inputs` is plain JSON but for a `command`, with None for what is left open."""

    verb: str
    inputs: dict[str, Any]

    def __str__(self) -> str:
        return spelling.get().line(self)

    @property
    def english(self) -> str:
        """As every release reads it, with full names and without `journal`."""
        return Spelling().typed(self)

    @property
    def open(self) -> list[str]:
        """The inputs that the user has yet to give, wholly or in part."""
        return [field for field, value in self.inputs.items() if _is_open(value)]


def step(verb: str, /, **inputs: Any) -> Step:
    return Step(
        verb, {field: _plain(value) for field, value in inputs.items() if value is not False}
    )


def _plain(value: Any) -> Any:
    if hasattr(value, "handle"):
        someone = Someone(value.handle)
        someone.id = value.id
        return someone
    if isinstance(value, dict):
        return {key: _plain(one) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return None if value is ... else value


def _is_open(value: Any) -> bool:
    if isinstance(value, Step):
        return bool(value.open)
    if isinstance(value, dict | list):
        return any(map(_is_open, value.values() if isinstance(value, dict) else value))
    return value is None


def _declared(step: Step) -> dict[str, tuple[Input, str]]:
    """How each input is given, and its flag. Of two games' verbs, the one that fits is meant."""
    if step.verb in ARGUMENTS or "help" in step.inputs:
        return {field: (Argument(kind), "") for field, kind in ARGUMENTS.get(step.verb, {}).items()}
    from campaign_journal.journal.rules.events import ACTIONS

    for system in ("", *plugins.systems()):  # a chapter may have been kept for later
        plugins.load_actions(system)
        for action in list(ACTIONS.values()):
            if getattr(action, "verb", "") == step.verb:
                found = {one.field: (one.how, one.flag) for one in inputs_of(action)}
                if step.inputs.keys() <= {*found, "dice", "dry_run", "secret"}:
                    return found
    raise LookupError(f"no command {step.verb!r} takes {list(step.inputs)}")


class Spelling:
    """In English, with full names. The command language knows more, and has a subclass."""

    def __init__(self, prefix: str = "journal ") -> None:
        self.prefix = prefix

    def line(self, step: Step) -> str:
        """Another campaign can only be named in a shell."""
        return ("journal " if "journal" in step.inputs else self.prefix) + self.typed(step)

    def typed(self, step: Step) -> str:
        return " ".join(
            word if re.fullmatch(rf"[\w+=:,.{OPEN}-]+", word) else self.quoted(word)
            for word in self.words(step)
        )

    def words(self, step: Step) -> list[str]:
        declared, given = _declared(step), step.inputs
        words = (
            ["-j", self._value(step, Argument(takes.FILE, shown="NEW"), given["journal"])]
            if "journal" in given
            else []
        )
        words += self.verb(step.verb)
        for field in dict.fromkeys([*declared, *given]):
            if field in given and field not in ("journal", "command"):
                how, flag = declared.get(field) or (Input(), "--" + field.replace("_", "-"))
                words += self._input(step, field, how, flag)
        if "command" in given:
            words += ["--", *(self.words(given["command"]) if given["command"] else [OPEN])]
        return words

    def _input(self, step: Step, field: str, how: Input, flag: str) -> Iterator[str]:
        value = step.inputs[field]
        if isinstance(how, Switches):
            yield OPEN if value is None else self.term(step.verb, f"--{value}")
        elif isinstance(how, Figure):
            yield f"{self.figure(field, how)}={OPEN if value is None else value}"
        elif isinstance(value, dict) and isinstance(how, Argument):
            for key, one in value.items():
                name = key.rstrip("+-")
                typed = self.value(step, Input(takes.FIELD), name) + key[len(name) :]
                yield f"{typed}={OPEN if one is None else self.setting(step, name, str(one))}"
        else:
            yield from [] if isinstance(how, Argument) else [self.term(step.verb, flag)]
            yield from [] if value is True else [self._value(step, how, value)]

    def _value(self, step: Step, how: Input, value: Any) -> str:
        if value is None:
            shown = how.shown or (how.takes or takes.FILE).en
            shown = re.sub(r"\|[^…]*|[][]", "", shown) if isinstance(how, Argument) else shown
            known = isinstance(how, Argument)
            return (
                re.sub("[A-Z]+", lambda word: self.term(step.verb, word[0]), shown)
                if known
                else OPEN
            )
        if isinstance(value, dict):
            spell = str if how.takes else self.die
            pairs = ((spell(key), OPEN if one is None else one) for key, one in value.items())
            return ",".join(f"{key}={one}" for key, one in pairs)
        if isinstance(value, list):
            return how.between.join(
                OPEN if one is None else self._value(step, how, one) for one in value
            )
        return self.who(value) if isinstance(value, Someone) else self.value(step, how, str(value))

    # What a reader may spell otherwise

    def verb(self, verb: str) -> list[str]:
        return verb.split()

    def term(self, verb: str, english: str) -> str:
        """A flag or a placeholder of that command."""
        return english

    def figure(self, field: str, how: Figure) -> str:
        return field

    def die(self, english: str) -> str:
        """A die as `--dice` names it: `odile.loss`."""
        return english

    def who(self, someone: Someone) -> str:
        return str(someone)

    def value(self, step: Step, how: Input, english: str) -> str:
        return english

    def setting(self, step: Step, field: str, english: str) -> str:
        """The value that is given to a field."""
        return english

    def quoted(self, word: str) -> str:
        return pasteable(word)


spelling: ContextVar[Spelling] = ContextVar("spelling", default=Spelling())  # noqa: B039
"""That of whoever reads now, as `words.language` is."""
