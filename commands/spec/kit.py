"""What commands are built from: decorators, and the options that recording commands share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import click

from campaign_journal.commands.spec.arguments import Misuse
from campaign_journal.commands.spec.command import Command as Command
from campaign_journal.commands.spec.command import Family as Family
from campaign_journal.commands.spec.command import translated as translated
from campaign_journal.commands.spec.params import NAMES as NAMES
from campaign_journal.commands.spec.params import OneOf as OneOf
from campaign_journal.commands.spec.params import takes_of
from campaign_journal.commands.spec.paths import FileName
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import N_, joined, say

if TYPE_CHECKING:
    from campaign_journal.journal.recording.recorder import Details
    from campaign_journal.journal.rules.events import Action

F = TypeVar("F", bound=Callable[..., Any])
Decorator = Callable[[Callable[..., Any]], "Command"]


@dataclass
class Request:
    """A parsed recording command. It is recorded, or becomes the body of `amend` or `insert`."""

    action: Action
    details: Details


def command(name: str, *examples: str, more: str = "", **settings: Any) -> Decorator:
    """A command that returns a `Report`. `more` follows the menu's summary in its help."""

    def decorate(function: Callable[..., Any]) -> Command:
        made = click.command(name, cls=Command, help=more, context_settings=settings)(function)
        made.examples = examples
        for param in made.params:
            if isinstance(param.type, click.File | click.Path):
                param.type = FileName(param.type)
        return made

    return decorate


def seen_by_option(function: F) -> F:
    meaning = N_("As the player of these characters sees it; all for what every player sees.")
    return click.option("--seen-by", "seen", type=NAMES, metavar="WHO", help=meaning)(function)


def family(name: str, *commands: Command) -> Family:
    made = Family(name, commands=list(commands))
    made.examples = tuple(one.examples[0] for one in commands)
    made.records = all(one.records for one in commands)
    return made


def shared_options(*, dice: bool, why: bool = False) -> list[click.Option]:
    options = [
        click.Option(["--for", "goal"], metavar="TEXT", help=N_("The goal or the cause.")),
        click.Option(["--secret"], is_flag=True, help=N_("For the game master only.")),
        click.Option(["--label"], metavar="NAME", help=N_("A name to find this entry by.")),
        click.Option(
            ["--dry-run"], is_flag=True, help=N_("Show what would happen; write nothing.")
        ),
        click.Option(
            ["--dice"],
            multiple=True,
            metavar="DICE",
            hidden=not dice,
            help=N_("What the dice showed: 67,5 or check=67."),
        ),
    ]
    reason = click.Option(
        ["--why"], metavar="TEXT", hidden=not why, help=N_("The reason for the correction.")
    )
    return [*options, reason]


def take_details(given: dict[str, Any]) -> Details:
    """Remove the shared options from a command's parameters."""
    given["dice"] = ",".join([*given.pop("thrown", ()), *given["dice"]])
    details: Any = {
        key: given.pop(key) for key in ("dice", "goal", "secret", "label", "dry_run", "why")
    }
    return {key: value for key, value in details.items() if value}  # type: ignore[return-value]


def records(
    action: type[Action], *examples: str, more: str = "", trailing: bool = False, **settings: Any
) -> Decorator:
    """A command whose function returns an action. With `trailing`, dice may end the line."""

    def decorate(function: Callable[..., Action]) -> Command:
        made = command(action.verb.split()[-1], *examples, more=more, **settings)(function)
        made.dice, made.records = action.dice, True
        made.system = action.kind.partition(".")[0]
        if trailing:
            made.params.append(click.Argument(["thrown"], nargs=-1, metavar="[DICE]"))
        made.params += shared_options(dice=bool(action.dice))

        def request(**given: Any) -> Any:
            if trailing and (skill := _dice_for_skill(made, given)):
                given["thrown"] = (given.pop(skill), *given["thrown"])
            details = take_details(given)
            result = function(**{key: value for key, value in given.items() if value is not None})
            return Request(result, details) if hasattr(result, "verb") else result

        made.callback = request
        return made

    return decorate


def _dice_for_skill(command: Command, given: dict[str, Any]) -> str | None:
    """An argument that may be left out, if the dice that end the line have landed in its place."""
    for one in command.params:
        kind = takes_of(one)
        if isinstance(one, click.Argument) and not one.required:
            typed = given[str(one.name)] or ""
            if kind.role == "power":  # whose name may begin with a digit
                return one.name if "=" in typed or re.fullmatch(r"[\d+, ]+", typed) else None
            if kind.role == "skill" or (kind.mark and kind.mark not in typed):
                return one.name if typed[:1].isdigit() or "=" in typed else None
    return None


def assignment(typed: str) -> tuple[str, str, str]:
    """`hp-=2` as its field, operator and value."""
    name, equals, value = typed.replace("–=", "-=").replace("−=", "-=").partition("=")
    if not equals or not name.strip("+- "):
        raise click.UsageError(
            str(
                say(
                    "“{typed}” should be FIELD=VALUE. Put a name with spaces in quotes.",
                    typed=typed,
                )
            )
        )
    if name[-1] in "+-":
        return name[:-1], f"{name[-1]}=", value
    return name, "=", value


def assignments(typed: Iterable[str]) -> dict[str, Any]:
    """Several `FIELD=VALUE`."""
    found: dict[str, str] = {}
    seen: set[str] = set()
    for name, how, value in map(assignment, typed):
        if how != "=":
            raise click.UsageError(str(say("Only `set` takes += and -=.")))
        if fold(name) in seen:
            raise Refused(say("{field} is given twice.", field=name))
        seen.add(fold(name))
        found[name] = value
    return found


def at_most_one(**flags: object) -> str | None:
    """The one of these flags that was given."""
    given = [name for name, value in flags.items() if value is not None and value is not False]
    if len(given) > 1:
        names = joined("--" + name.replace("_", "-") for name in given)
        raise Misuse(say("Choose one of {names}.", names=names), code="rival-options")
    return given[0] if given else None
