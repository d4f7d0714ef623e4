"""`amend 6 brawl=50`, `amend 12 --hard`: one thing of an entry is changed, and the rest stays."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

import click

from campaign_journal.commands.caller import Caller
from campaign_journal.commands.menu import general_name
from campaign_journal.commands.spec.arguments import misuse
from campaign_journal.commands.spec.command import Command
from campaign_journal.commands.spec.derive import french_of, params_of, values_of
from campaign_journal.commands.spec.french import FRENCH
from campaign_journal.commands.spec.kit import shared_options
from campaign_journal.commands.spec.params import taking
from campaign_journal.commands.spec.prose import as_typed, is_dashed
from campaign_journal.commands.spec.remarks import remark
from campaign_journal.commands.syntax import shorthand
from campaign_journal.commands.syntax.hurried import joined_up
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, actions_of
from campaign_journal.journal.rules.in_french import quoted
from campaign_journal.journal.rules.inputs import (
    Argument,
    Declared,
    Figure,
    Flag,
    Switches,
    inputs_of,
)
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.text.names import fold, matches
from campaign_journal.journal.words import Word, joined, say


def command_in(system: str, words: Sequence[str]) -> str:
    """The command that these words begin with, if they do."""
    if words[0].startswith("-") or words[0][:1].isdigit() or "=" in words[0] or " " in words[0]:
        return ""
    return general_name(shorthand.hyphenated(system, words)[0], system)


def with_text(
    system: str, old: Action, words: tuple[str, ...], typed: list[str]
) -> tuple[str, ...]:
    """For a note or a title, the words are its new text as typed, whatever they begin with.

    To be a command they have to follow `--`, or to repeat the entry's own.
    """
    first = next(iter(inputs_of(type(old))), None)
    if not (first and first.takes.role == "text" and isinstance(first.how, Argument)):
        return words
    start = next((n for n, word in enumerate(typed) if n and word == words[0]), 0)
    text = list(takewhile(lambda word: _is_prose(word, words), typed[start:]))
    name = command_in(system, words)
    if name and (typed[start - 1] == "--" or name == old.verb.split()[0]):
        return words
    if all(word[:1].isdigit() or "=" in word for word in text):
        return words
    if name:
        remark(say("Taken as text. To put a command in its place, type `--` before it."))
    whole = " ".join(map(as_typed, text)) if text[1:] else text[0]
    return f"--{first.field}={whole}", *words[sum(word != "--" for word in text) :]


def _is_prose(word: str, words: Sequence[str]) -> bool:
    return is_dashed(word) if word == "--" else word in words and not re.match(r"--\w", word)


def changed(
    caller: Caller, old: Action, words: Sequence[str], without: Sequence[str]
) -> tuple[Action | None, list[str]]:
    """The action as it should be, or None if it stays; and the words that are dice."""
    old = _as_the_game_has_it(caller.campaign.game.key, old)
    state, inputs = caller.campaign.state, [_by_name(one) for one in inputs_of(type(old))]
    command = _command(old, inputs)
    with command.make_context(
        "journal amend", joined_up(state, command, words), obj=caller
    ) as context:
        given = {key: value for key, value in context.params.items() if value not in (None, False)}
        loose, dice, pairs = _sorted(state, old, inputs, given.pop("loose"))
        if loose:
            given[_text(old, loose)] = " ".join(loose)
        given |= dict.fromkeys(_assigned(inputs)[:1], pairs)
        values = values_of(inputs, {**dict.fromkeys(_switches(inputs), False), **given}, caller)
        for one in inputs:
            if one.is_pairs and one.field in values:
                values[one.field] = _laid_over(
                    state, one, getattr(old, one.field), values[one.field]
                )
        for name in without:
            values |= _taken_off(state, old.but(**values), inputs, command, name)
    return (old.but(**values) if values else None), dice


def _as_the_game_has_it(system: str, old: Action) -> Action:
    """A game may give more inputs to a command of any game, such as `scene`."""
    own = actions_of(system).get(old.verb) if old.kind.startswith("journal.") else None
    return own(**dict(old)) if own and issubclass(own, type(old)) else old


def _by_name(one: Declared) -> Declared:
    """An argument is given as a flag here: `--who`, `--skill`, `--text`."""
    how = one.how
    if not isinstance(how, Argument) or one.is_pairs:
        return one
    spellings = (
        ""
        if one.field.startswith("other_")
        else " ".join(f"--{fold(name)}" for name in (one.takes.fr, one.takes.en) if how.takes)
    )
    return one._replace(
        how=Flag(spellings, "", how.takes or how.choices, between=how.between, read=how.read)
    )


def _command(old: Action, inputs: list[Declared]) -> Command:
    flags = [one for one in params_of(inputs, asks=True) if isinstance(one, click.Option)]
    loose = taking(takes.DICE, click.Argument(["loose"], nargs=-1))
    known = {name for one in flags for name in one.opts}
    near = [one for one in shared_options(dice=True, why=True) if one.opts[0] not in known]
    for one in near:  # only so that a slip for one of them is named
        one.expose_value = False
    command = Command(old.verb, params=[*flags, *near, loose])
    command.french = {**FRENCH, **dict(french_of(inputs))}
    return command


def _switches(inputs: list[Declared]) -> list[str]:
    flags = (flag for one in inputs if isinstance(one.how, Switches) for flag in one.how.flags)
    return [flag.name[2:].replace("-", "_") for flag in flags]


def _assigned(inputs: list[Declared]) -> list[str]:
    """The parameters that take FIELD=VALUE words."""
    pairs = [one.field for one in inputs if one.is_pairs and isinstance(one.how, Argument)]
    return pairs + ["figures" for one in inputs if isinstance(one.how, Figure)]


def _sorted(
    state: State, old: Action, inputs: list[Declared], words: Sequence[str]
) -> tuple[list[str], list[str], tuple[str, ...]]:
    """Loose words as text, dice, or FIELD=VALUE."""
    if words and not (words[0][:1].isdigit() or "=" in words[0]):
        return list(words), [], ()
    dice = old.dice_in(state.game)
    names = {
        fold(name)
        for die in dice
        for name in (die, *getattr(state.game.dice.get(die), "spellings", ()))
    }
    pairs = tuple(
        word
        for word in words
        if "=" in word
        and _assigned(inputs)
        and not names & set(map(fold, word.partition("=")[0].split(".")))
    )
    return [], [word for word in words if word not in pairs], pairs


def _text(old: Action, words: Sequence[str]) -> str:
    for one in inputs_of(type(old)):
        if isinstance(one.how, Argument) and one.takes.role == "text":
            return one.field
    raise misuse(
        say("There is no command “{typed}”.", typed=words[0]),
        say("Give dice, a flag of the entry’s command, or after `--` the command as it should be."),
    )


def _key(state: State, one: Declared, held: Sequence[str], typed: str) -> str:
    """The name that a field or a figure is stored under."""
    if one.takes.role in ("field", "skill"):
        return state.game.coin_field(state, Character("", dict.fromkeys(held, 0)), typed)
    if one.takes.role == "who":
        return state.find(typed).id
    words = {
        word.en: word.spellings
        for word in state.game.named(state, None, one.takes.role)
        if isinstance(word, Word)
    }
    found = matches(typed, {key: [key] for key in held} | words)
    return found[0] if len(found) == 1 else typed


def _laid_over(state: State, one: Declared, old: Any, new: Any, gone: Sequence[str] = ()) -> Any:
    names = list(old) if isinstance(old, dict) else [ruling.field for ruling in old]
    typed = list(new) if isinstance(new, dict) else [ruling.field for ruling in new]
    replaced = {_key(state, one, names, name) for name in (*typed, *gone)}
    if isinstance(old, dict):
        return {key: value for key, value in old.items() if key not in replaced} | dict(new)
    return (*(ruling for ruling in old if ruling.field not in replaced), *new)


def _taken_off(
    state: State, old: Action, inputs: list[Declared], command: Command, name: str
) -> dict[str, Any]:
    """`--without hard`: a flag goes back to its default, or a field leaves the sheet."""
    flag = command.flags.find("--" + name.lstrip("-"))
    for one in inputs:
        value = getattr(old, one.field)
        own = f"--{value}" if isinstance(one.how, Switches) else one.flag
        if flag == own and not one.required and value != one.info.default:
            return {one.field: one.info.default}
        if one.is_pairs:
            with suppress(Refused):
                if len(left := _laid_over(state, one, value, type(value)(), [name])) < len(value):
                    return {one.field: left}
    words = (word for word in old.command(state) if word.startswith("--") or "=" in word)
    given = [
        str(quoted(state, old, [word.partition("=")[0] + "=" * ("=" in word)])).strip("-='\"")
        for word in words
    ]
    raise Refused(
        say("The entry has no “{typed}” to take off.", typed=name),
        say("Choose from {names}.", names=joined(dict.fromkeys([*given, Word("for", "pour")]))),
    )
