"""What release 0.1.0 had in `cli` under another name or with a `desk` for a caller."""

import re
from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any

import click

from campaign_journal.cli.console import Console
from campaign_journal.cli.files import documents, script
from campaign_journal.cli.prompt.evening import Evening
from campaign_journal.commands import dispatch, menu
from campaign_journal.commands.spec.derive import params_of
from campaign_journal.commands.syntax import parsing
from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.rules.inputs import inputs_of
from campaign_journal.journal.words import language

PEOPLE = ("who", "other", "target", "healer", "medic", "quarry", "pursuer")


def _with_desk(function: Callable[..., Any]) -> Callable[..., Any]:
    def old(desk: Any, *arguments: Any, **keywords: Any) -> Any:
        return function(desk, *arguments, **keywords)

    first, *others = signature(function).parameters.values()
    vars(old)["__signature__"] = signature(function).replace(
        parameters=[first.replace(name="desk"), *others]
    )
    return old


run, parse = _with_desk(dispatch.run), _with_desk(dispatch.prepare)
run_line = _with_desk(script.run_line)
deliver, deliver_page = _with_desk(documents.deliver), _with_desk(documents.deliver_page)


def find(desk: Console, typed: str, *, for_help: bool = False) -> Sequence[menu.Listing]:
    return parsing.find(typed, dispatch.system_for(desk, typed), for_help=for_help)


class Sitting(Evening):
    def __init__(self, desk: Console) -> None:
        super().__init__(desk)


def commands_of(system: str) -> Callable[[str], click.Command]:
    """A module's `__getattr__`, for the commands that were written by hand, such as `first_aid`."""

    def find(name: str) -> click.Command:
        listing = menu.named(name, system)
        if listing is None or listing.name != name.rstrip("_").replace("_", "-"):
            raise AttributeError(name)
        return listing.load()

    return find


def options(action: type[Action], *fields: str) -> Callable[[Any], Any]:
    """A decorator that adds the flags of these fields."""

    def decorate(function: Any) -> Any:
        params = params_of([one for one in inputs_of(action) if one.field in fields])
        vars(function).setdefault("__click_params__", []).extend(reversed(list(params)))
        return function

    return decorate


def french(system: str) -> dict[str, str]:
    """The French of a game's flags, subcommands and placeholders."""
    commands = [listing.load() for listing in menu.game_menus()[system].commands]
    commands += [member for one in commands for member in getattr(one, "commands", {}).values()]
    return {english: french for one in commands for english, french in one.french.items()}


__getattr__ = commands_of("")


def without_journal(text: str, system: str) -> str:
    def shorter(found: re.Match[str]) -> str:
        return found[1] + found[2] if menu.general_name(found[2], system) else found[0]

    text = text.replace("journal --help", menu.HELP[language() == "fr"])
    return re.sub(r"(?m)(^ *|`|:\s|→ )journal ([a-z-]+)\b", shorter, text)
