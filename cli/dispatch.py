"""From the words of one command to its report. The shell, scripts and the prompt all come here."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import click

from campaign_journal.cli.desk import Desk, Report
from campaign_journal.cli.kit import Request
from campaign_journal.cli.menu import MENUS, Dish
from campaign_journal.cli.menu import game_menus as game_menus
from campaign_journal.cli.streams import warn
from campaign_journal.cli.terminal import Screen
from campaign_journal.journal.errors import JournalError, NoCampaign
from campaign_journal.journal.names import fold, near
from campaign_journal.journal.words import joined, say

FAILURES = (JournalError, click.ClickException)
HELP = ("help", "aide")


def offered(system: str) -> Iterator[Dish]:
    """The commands of a campaign of this game. The game's own come first, and so win."""
    own = game_menus().get(system) if system else None
    for menu in (own, *MENUS) if own else MENUS:
        yield from menu.commands


def _named(typed: str, dishes: Sequence[Dish]) -> Dish | None:
    wanted = fold(typed)
    by_name = (dish for dish in dishes if dish.name == wanted)
    by_alias = (dish for dish in dishes if wanted in map(fold, dish.aliases.split()))
    return next(by_name, None) or next(by_alias, None)


def general_name(typed: str, system: str = "") -> str:
    """The English name of a command that any game has, or that this game has; else nothing."""
    dish = _named(typed, list(offered(system)))
    return dish.name if dish else ""


def find(desk: Desk, typed: str, *, for_help: bool = False) -> list[Dish]:
    """The command that a word names. Help with no campaign at hand may get one for each game."""
    general = _named(typed, list(offered("")))
    games = {
        key: dish for key, menu in game_menus().items() if (dish := _named(typed, menu.commands))
    }
    if general and not games:
        return [general]
    if not games:
        every = [dish for key in ("", *game_menus()) for dish in offered(key)]
        close = near(typed, {dish.name: [dish.name, *dish.aliases.split()] for dish in every})
        hint = say("Did you mean {names}?", names=joined(close)) if close else ""
        raise click.UsageError(f"{say('There is no command “{typed}”.', typed=typed)} {hint}")
    try:
        game = desk.campaign.game
    except NoCampaign:
        if for_help:
            return list(games.values())
        raise
    if dish := games.get(game.key) or general:
        return [dish]
    if for_help:
        return list(games.values())
    raise click.UsageError(
        str(say("{game} has no command “{typed}”.", game=game.title, typed=typed))
    )


def parse(desk: Desk, words: Sequence[str], *, only_recording: bool = False) -> Any:
    """Run a command's function: a recording command gives a `Request`, any other its `Report`."""
    if fold(words[0]) in HELP and words[1:]:
        words = [*words[1:], "--help"]
    name, *arguments = words
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    wants_help = any(word.lower() in ("--help", "-h", "--aide") for word in own)
    if desk.script and (wants_help or name.startswith("-")):
        refused = "--help" if wants_help else name
        raise click.UsageError(str(say("`{name}` cannot be used in a script.", name=refused)))
    dishes = find(desk, name, for_help=wants_help)
    helps = []
    for dish in dishes:
        command = dish.load()
        if only_recording and not command.records:
            raise click.UsageError(
                str(say("`{name}` cannot be an entry of the story.", name=dish.name))
            )
        if desk.script and not dish.scriptable:
            raise click.UsageError(str(say("`{name}` cannot be used in a script.", name=dish.name)))
        try:
            with command.make_context(f"journal {dish.name}", list(arguments), obj=desk) as context:
                return command.invoke(context)
        except click.exceptions.Exit:
            helps.append(dish)  # click has printed it
            if len(helps) < len(dishes):
                click.echo()
    raise click.exceptions.Exit


def run(desk: Desk, words: Sequence[str]) -> Report:
    """Carry out one command. It raises one of `FAILURES` if it cannot."""
    try:
        result = parse(desk, words)
        if isinstance(result, Request):
            receipt = desk.campaign.record(result.action, **result.details)
            return desk.receipt(receipt, result.details.get("dry_run", False))
    except ValueError as error:
        from pydantic import ValidationError

        from campaign_journal.journal.recorder import invalid

        if isinstance(error, ValidationError):
            raise invalid(error) from error
        raise
    assert isinstance(result, Report)
    return result


def complain(error: JournalError | click.ClickException) -> int:
    """Say what went wrong, on standard error, and return the exit status."""
    screen = Screen.of(sys.stderr)
    cause, *way_out = explain(error)
    lines = [screen.paint(cause, "grave"), *map(screen.paint, way_out)]
    warn("\n".join(lines), colour=screen.colour)
    return error.exit_code if isinstance(error, click.ClickException) else 1


def explain(error: JournalError | click.ClickException) -> list[str]:
    """The cause, then the way out."""
    if isinstance(error, JournalError):
        return str(error).split("\n")
    lines = error.format_message().strip().split("\n")
    if isinstance(error, click.UsageError):
        path = error.ctx.command_path if error.ctx else "journal"
        lines.append(str(say("For help and an example: {command}", command=f"{path} --help")))
    return lines
