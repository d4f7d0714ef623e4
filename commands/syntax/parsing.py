"""From the words of a line to a call. Nothing is run, read from the campaign or printed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from campaign_journal.commands.menu import HELP, Listing, game_menus, named, offered
from campaign_journal.commands.spec.arguments import Misuse
from campaign_journal.commands.spec.command import Command, Family, HelpAsked
from campaign_journal.commands.syntax import hurried, lines
from campaign_journal.journal.rules import plugins
from campaign_journal.journal.text.names import fold, near
from campaign_journal.journal.words import joined, language, say

if TYPE_CHECKING:
    from campaign_journal.journal.rules.state import State


@dataclass
class Call:
    """A command with its inputs read, ready to be run."""

    listing: Listing
    command: Command  # the subcommand, if it has one
    context: click.Context

    def invoke(self, caller: Any) -> Any:
        """A recording command gives its `Request`, which is yet to be recorded; any other its `Report`."""
        self.context.obj = caller
        with self.context:
            return self.command.invoke(self.context)


@dataclass
class Help:
    """The answer to `--help`: with no campaign at hand, that of each game that has the command."""

    text: str
    command: Command


def parse(
    line: str | Sequence[str], state: State | None = None, system: str = ""
) -> Call | Help | None:
    """A line, or its words, for a game. With a state, names may be typed as they are spoken.

    None for a blank line. Wrong usage raises `click.UsageError`.
    """
    words = lines.split(line) if isinstance(line, str) else line
    if not words:
        return None
    if fold(words[0]) in HELP and words[1:]:
        words = [*words[1:], "--help"]
    name, *arguments = hurried.understood(state, words, system)
    helps: list[HelpAsked] = []
    for listing in find(name, state.game.key if state else system, for_help=asks_help(arguments)):
        try:
            return _read(listing, arguments)
        except HelpAsked as asked:
            helps.append(asked)
    return Help("\n\n".join(one.text for one in helps) + "\n", helps[0].command)


def asks_help(words: Sequence[str]) -> bool:
    own = words[: words.index("--")] if "--" in words else words
    return any(word.lower() in ("--help", "-h", "--aide") for word in own)


def _read(listing: Listing, arguments: Sequence[str]) -> Call:
    command, parent, name = listing.load(), None, f"journal {listing.name}"
    if isinstance(command, Family):
        parent = command.context_class(command, info_name=name)
        command = command.member(parent, arguments)
        name, arguments = str(command.name), arguments[1:]
    context = command.make_context(name, list(arguments), parent)
    places = (one.name for one in command.params if isinstance(one, click.Argument))
    if command.alone and not any(context.params[str(place)] for place in places):
        return _read(find(command.alone, command.system)[0], [])
    return Call(listing, command, context)


def find(typed: str, system: str, *, for_help: bool = False) -> list[Listing]:
    """The command that a word names. For help it may be another game's, or one for each game."""
    if listing := named(typed, system):
        return [listing]
    others = [listing for key in game_menus() if (listing := named(typed, key))]
    if others and for_help:
        return others
    if others and system:
        game = plugins.load("rules", system).title
        cause = say("{game} has no command “{typed}”.", game=game, typed=typed)
        raise Misuse(cause, code="unknown-command")
    every = [listing for key in ("", *game_menus()) for listing in offered(key)]
    close = near(typed, {one.name: [one.name, *one.aliases.split()] for one in every})
    if language() == "fr":
        french = {one.name: (one.aliases or one.name).split()[0] for one in every}
        close = list(dict.fromkeys(french[name] for name in close))
    hint = say("Did you mean {names}?", names=joined(close)) if close else None
    raise Misuse(say("There is no command “{typed}”.", typed=typed), hint, code="unknown-command")
