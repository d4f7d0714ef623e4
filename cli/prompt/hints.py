"""The two lines under what is being typed: the command's arguments, and what Tab would give."""

from collections.abc import Sequence

import click

from campaign_journal.cli.prompt.bar import Line, clipped, spans, width_of
from campaign_journal.commands.spec.command import Family, translated
from campaign_journal.commands.syntax import shorthand
from campaign_journal.commands.syntax.completing import Offer
from campaign_journal.commands.syntax.position import locate
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import joined, say

BRIEF = 12  # a score fits beside every name; a sentence is shown for one name only


def usage(state: State, words: Sequence[str], typed: str) -> Line:
    """`roll WHO SKILL [DICE]`, with the argument that comes next picked out."""
    if len(words) == 1 and shorthand.names_someone(state, words[0]):
        words = ["roll", words[0]]
    position = locate(state.game.key, shorthand.expand(state, words) or [typed])
    if position is None or position.command is None:
        return []
    command, param = position.command, position.param if words else None
    context = click.Context(command)
    line = spans(" ".join(position.path) + " ", "quiet")
    if isinstance(param, click.Option):
        value = f"{command.spelled(param.opts[-1]).partition(',')[0]} "
        line += [("quiet", value), ("next", command.placeholder(param, context))]
        return [*line, ("quiet", f"  {translated(param.help or '')}")]
    for one in command.params:
        if isinstance(one, click.Argument):
            shown = command.placeholder(one, context)
            line += [("next" if one is param else "quiet", shown), ("", " ")]
    about = translated(command.summary or command.help or "")
    if isinstance(command, Family):
        line += [("next", "…"), ("", " ")]
    elif param and param.name == "thrown" and len(command.dice) > 1:
        meanings = (state.game.dice.get(name, name) for name in command.dice)
        about = str(say("In order: {names}", names=joined(meanings)))
    return [*line, ("quiet", f" {about}")]


def strip(offers: Sequence[Offer], chosen: int | None, width: int) -> Line:
    """As many offers as fit on a line, turning the page to keep the chosen one in sight."""
    line: Line = []
    for n, offer in enumerate(offers):
        told = len(offer.meaning) <= BRIEF or len(offers) == 1
        item = spans(offer.label, "chosen" if n == chosen else "offer")
        item += spans(f" {offer.meaning}", "strong") if offer.meaning and told else []
        if line and width_of(line + item) > width - 1:
            if chosen is None or n > chosen:
                return clipped([*line, ("quiet", "…")], width)
            line = [("quiet", "… ")]
        line += [*item, ("", "  ")]
    return clipped(line[:-1], width)
