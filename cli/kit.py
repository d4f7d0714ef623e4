"""What commands are built from: decorators, and the options that recording commands share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from campaign_journal.cli.command import Command as Command
from campaign_journal.cli.command import Family as Family
from campaign_journal.cli.command import Names
from campaign_journal.cli.command import translated as translated
from campaign_journal.cli.desk import Report
from campaign_journal.cli.paths import FileName
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.names import fold, matches
from campaign_journal.journal.words import N_, Word, joined, language, say

if TYPE_CHECKING:
    from campaign_journal.journal.events import Action
    from campaign_journal.journal.recorder import Details

Decorator = Callable[[Callable[..., Any]], "Command"]


@dataclass
class Request:
    """A parsed recording command. It is recorded, or becomes the body of `amend` or `insert`."""

    action: Action
    details: Details


@dataclass
class Written(Report):
    """The report of a command that has recorded something, whether or not it can be printed."""

    entries: int = 0

    @classmethod
    def of(cls, report: Report, entries: int) -> Written:
        return cls(**vars(report), entries=entries)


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

        def request(**given: Any) -> Request:
            details = take_details(given)
            return Request(function(**{k: v for k, v in given.items() if v is not None}), details)

        made.callback = request
        return made

    return decorate


def plain(action: type[Action], *examples: str, more: str = "") -> Command:
    """The command for an action that takes its arguments as they are typed, and no option."""

    def build(**given: Any) -> Action:
        return action(**given)

    for name in reversed(action.arguments):
        spec = action.model_fields[name]
        several = getattr(spec.annotation, "__origin__", None) is tuple
        click.argument(name, type=NAMES if several else str, required=spec.is_required())(build)
    settled = all(action.model_fields[name].is_required() for name in action.arguments)
    return records(action, *examples, more=more, trailing=bool(action.dice) and settled)(build)


NAMES = Names()


class OneOf(click.ParamType[str]):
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

    def convert(self, value: Any, param: Any, ctx: Any) -> str:
        found = matches(value, {key: [key, *word.spellings] for key, word in self.choices.items()})
        if len(found) != 1:
            self.fail(str(say("choose from {names}.", names=joined(self.shown()))), param, ctx)
        return found[0]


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
        raise click.UsageError(str(say("Choose one of {names}.", names=names)))
    return given[0] if given else None
