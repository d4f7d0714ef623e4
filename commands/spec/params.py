"""The types of click parameters, and what kind of value each parameter takes."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

import click

from campaign_journal.commands.spec.paths import FileName
from campaign_journal.journal.rules import takes
from campaign_journal.journal.text.names import matches
from campaign_journal.journal.words import Word, joined, language, say

P = TypeVar("P", bound=click.Parameter)


class Names(click.ParamType[tuple[str, ...]]):
    """`odile,barnaby` or `all`."""

    name = "who"

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[str, ...]:
        if isinstance(value, tuple):
            return value
        return tuple(filter(None, map(str.strip, value.split(",")))) or (value,)


NAMES = Names()


class OneOf(click.ParamType[Any]):
    """A choice that may be typed in either language, or in part."""

    name = "choice"

    def __init__(self, choices: Mapping[str, Word]) -> None:
        self.choices = choices

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return "|".join(self.shown())

    def shown(self) -> list[str]:
        if language() == "en":
            return list(self.choices)
        return [str(word).lower().replace(" ", "-") for word in self.choices.values()]

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        found = matches(value, {key: [key, *word.spellings] for key, word in self.choices.items()})
        if len(found) != 1:
            self.fail(str(say("choose from {names}.", names=joined(self.shown()))), param, ctx)
        return found[0]


class SomeOf(OneOf):
    """A comma list of choices."""

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[str, ...]:
        return tuple(OneOf.convert(self, typed.strip(), param, ctx) for typed in value.split(","))


def taking(kind: takes.Takes, param: P) -> P:
    vars(param)["takes"] = kind
    return param


def takes_of(param: click.Parameter | None) -> takes.Takes:
    """As its action declares. A parameter written by hand says it by its placeholder."""
    if param is None:
        return takes.named("")
    if "takes" not in vars(param):
        word = re.search("[A-Z]+|$", param.metavar or (param.name or "").upper())
        kind = (
            takes.WHO
            if param.type is NAMES and not param.metavar
            else takes.named(word[0] if word else "")
        )
        taking(takes.FILE if isinstance(param.type, FileName) else kind, param)
    declared: takes.Takes = vars(param)["takes"]
    return declared
