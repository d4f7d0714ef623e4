"""Where the cursor is in a command: which command, and which of its parameters comes next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import click

from campaign_journal.commands import menu
from campaign_journal.commands.menu import Listing, game_menus
from campaign_journal.commands.spec.command import Command, Family
from campaign_journal.commands.syntax import lines


@dataclass
class Position:
    """With no command, the next word names one. A `Family` still waits for its subcommand."""

    command: Command | None = None
    path: list[str] = field(default_factory=list)  # its name, as it was typed
    param: click.Parameter | None = None
    given: list[tuple[click.Parameter, str]] = field(default_factory=list)
    inner: bool = False  # after the `--` of a correction


def cut(line: str) -> tuple[list[str], str]:
    """The words that are finished, and the one that is being typed, just as it stands."""
    starts = [0, *(gap.end() for gap in re.finditer(r"\s+", line))]
    for start in reversed(starts[-20:]):
        try:
            return lines.split(line[:start]), line[start:]
        except click.UsageError:  # this space is within quotes
            continue
    return [], line


def listings(system: str) -> list[Listing]:
    """The commands of a game, or of every game while there is no campaign."""
    found: dict[str, Listing] = {}
    for key in [system] if system else game_menus():
        for listing in menu.offered(key):
            found.setdefault(listing.name, listing)
    return list(found.values())


def locate(system: str, words: Sequence[str]) -> Position | None:
    """None if the words begin with no command."""
    if not words:
        return Position()
    found = (menu.named(words[0], key) for key in ([system] if system else ("", *game_menus())))
    listing = next(filter(None, found), None)
    if listing is None:
        return None
    command, path, rest = listing.load(), [words[0]], words[1:]
    if isinstance(command, Family) and rest:
        member = command.get_command(click.Context(command), rest[0])
        if not isinstance(member, Command):
            return None
        command, path, rest = member, [*path, rest[0]], rest[1:]
    if "--" in rest and any(param.name == "words" for param in command.params):
        inner = locate(system, rest[rest.index("--") + 1 :])
        if inner:
            inner.inner = True
        return inner
    return walk(Position(command, path), command, rest)


def walk(position: Position, command: Command, words: Sequence[str]) -> Position:
    places = [param for param in command.params if isinstance(param, click.Argument)]
    waiting: click.Option | None = None
    for word in words:
        flag, equals, value = word.partition("=")
        name = command.flags.find(flag) if word.startswith("-") else None
        if name:
            option = command.flags.options[name]
            waiting = None if option.is_flag or equals else option
            if not waiting:
                position.given.append((option, value))
        elif waiting:
            position.given.append((waiting, word))
            waiting = None
        elif places:
            position.given.append((places[0], word))
            places = places if places[0].nargs < 0 else places[1:]
    position.param = waiting or next(iter(places), None)
    return position
