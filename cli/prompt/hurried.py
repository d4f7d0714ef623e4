"""A line typed in a hurry, without its quotes. Where it could mean two things, it is left alone."""

import re
from collections.abc import Sequence
from itertools import takewhile

import click

from campaign_journal.cli import dispatch
from campaign_journal.cli.command import Command
from campaign_journal.cli.prompt import shorthand
from campaign_journal.cli.prompt.position import Position, locate, walk
from campaign_journal.cli.prose import (
    as_typed,
    dash_is_flag,
    is_dashed,
    is_quoted,
    is_text,
    with_its_dash,
)
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.names import fold, matches, near
from campaign_journal.journal.state import State
from campaign_journal.journal.words import joined, say

_PEOPLE = ("who", "target", "targets", "other", "healer")
_PROSE = ("title", "text")
_NAMES = ("name", "item")
_NUMERIC = ("thrown", "points", "loss", "steps")
_FIGURE = re.compile(r"[\d=]")


def understood(state: State, words: Sequence[str]) -> list[str]:
    """The command as the shell would take it."""
    words = shorthand.expand(state, words)
    cut = next((n for n in range(len(words)) if _ends_flags(state, words, n)), len(words))
    own, inner = words[:cut], words[cut + 1 :]
    position = locate(state.game.key, own)
    if position is None:
        _suggest_someone(state, own[0])
    if position is None or position.command is None:
        return words
    command, rest = position.command, own[len(position.path) :]
    if inner and any(param.name == "words" for param in command.params):
        inner = understood(state, inner)
    done: list[str] = []
    while rest:
        if not (is_quoted(rest[0]) or re.match(r"-+\w", rest[0]) or " " in rest[0]):
            rest = _with_dashes(command, done, rest)
        run = list(takewhile(lambda word: not re.match(r"-+[^\W\d]", word), rest))
        count = _span(state, command, done, run) if len(run) > 1 and " " not in run[0] else 1
        done.append(" ".join(map(with_its_dash, rest[:count])) if count > 1 else rest[0])
        rest = rest[count:]
    return [*position.path, *done, *words[cut : cut + 1], *inner]


def _ends_flags(state: State, words: Sequence[str], n: int) -> bool:
    """A long dash stands for `--` before a correction's command. Elsewhere it is punctuation."""
    if words[n] != "--" or not is_dashed(words[n]):
        return words[n] == "--"
    if dispatch.general_name(words[0]) not in ("amend", "insert"):
        return False
    return any(
        shorthand.is_command(state, word) or shorthand.names_someone(state, word)
        for word in words[n + 1 : n + 2]
    )


def _with_dashes(command: Command, done: list[str], rest: list[str]) -> list[str]:
    """If free text begins here, its long dashes are put back as they were typed."""
    if not is_text(walk(Position(), command, done).param):
        return rest
    rest = list(rest)
    for n, word in enumerate(rest):
        if is_dashed(word):
            # A slip such as `—secert` must be refused, not published.
            slip = n == len(rest) - 1 and command.flags.near(word, 0.85)
            if slip or dash_is_flag(command.flags, list(map(as_typed, rest[n : n + 20]))):
                break
            rest[n] = with_its_dash(word)
        elif re.match(r"-+[^\W\d]", word):
            break
    return rest


def _span(state: State, command: Command, done: list[str], run: list[str]) -> int:
    """How many of the words before the next flag make one value."""
    here = walk(Position(), command, done)
    param, after = here.param, walk(Position(), command, [*done, run[0]]).param
    listing = any(word.endswith(",") for _, word in here.given)  # `odile, barnaby` is one value
    if param is None or param.nargs != 1 or (listing and isinstance(param, click.Argument)):
        return 1
    if isinstance(param, click.Option):
        free = after is None or after.name in _NUMERIC
        if after and after.name == "words":  # a correction's own command may come without `--`
            free = not shorthand.is_command(state, run[1])
        wordy = param.metavar in ("TEXT", "TITLE") and free
        # A number may be a die.
        return _all(command, run) if wordy and not (after and _has_figure(run[1:])) else 1
    if param.name in _PEOPLE:
        return shorthand.name_length(state, run)
    if param.name in ("skill", "other_skill"):
        named = [word for one, word in here.given if one.name in ("who", "other")]
        who = shorthand.subject(state, named[-1]) if named else None
        scores = shorthand.scores(state, who) if who else {}
        wordy_run = list(takewhile(lambda word: not _FIGURE.search(word), run))
        lengths = range(2, len(wordy_run) + 1)
        return max((n for n in lengths if matches(" ".join(run[:n]), scores)), default=1)
    if after is None and param.name in _PROSE:
        return _all(command, run)
    if param.name in _NAMES and (after is None or after.name == "fields"):
        name = list(takewhile(lambda word: "=" not in word, run))
        return _all(command, name) if name and not _has_figure(name[1:]) else 1
    return 1


def _has_figure(words: list[str]) -> bool:
    return any(map(_FIGURE.search, words))


def _all(command: Command, run: list[str]) -> int:
    """A last word such as `secret` may be a flag without its dashes, and must not be published."""
    flag = command.flags.find(f"--{run[-1]}")
    return 1 if flag and command.flags.options[flag].is_flag else len(run)


def _suggest_someone(state: State, typed: str) -> None:
    """A line may begin with a character too, so an unknown word may be a slip for one."""
    if shorthand.is_command(state, typed) or not fold(typed):
        return
    people = {key: [who["name"]] for key, who in state.characters.items()}
    commands = {
        one.name: [one.name, *one.aliases.split()] for one in dispatch.offered(state.game.key)
    }
    if close := near(typed, people, 0.7):
        cause = say("No command or character is called “{typed}”.", typed=typed)
        names = joined([*close, *near(typed, commands, 0.7)])
        raise Refused(cause, say("Did you mean {names}?", names=names))
