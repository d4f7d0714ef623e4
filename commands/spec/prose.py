"""Where free text ends and flags begin. What could be read both ways gets a remark."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Self

import click

from campaign_journal.commands.spec.params import takes_of
from campaign_journal.commands.spec.remarks import remark
from campaign_journal.journal.words import say

if TYPE_CHECKING:
    from campaign_journal.commands.spec.arguments import Flags

Pair = tuple[str | None, str | None]  # an option and its value, or None and any other word

_ONE_DASH = re.compile(r"[–—−](?![-–—−‑])")
_QUOTED = re.compile(r"""["'“”„«‘]|\$'""")
_LETTER = re.compile(r"[^\W\d]")


class Typed(str):
    """A word that remembers how it was typed, with its quotes and its kind of dash."""

    raw: str

    @classmethod
    def of(cls, text: str, raw: str) -> Self:
        word = cls(text)
        word.raw = raw
        return word


def as_typed(word: str) -> str:
    return word.raw if isinstance(word, Typed) else word


def is_dashed(word: str) -> bool:
    """Whether it begins with a long dash: punctuation, or what a word processor made of `--`."""
    return bool(_ONE_DASH.match(as_typed(word)))


def with_its_dash(word: str) -> str:
    """A word of free text gets back the long dash that was read as `--`."""
    return as_typed(word)[0] + word.lstrip("-") if is_dashed(word) and word[0] == "-" else word


def opens_clause(option: click.Option) -> bool:
    """`—for good` and `—pour de bon` are likelier prose than a flag."""
    return option.name in ("goal", "why")


def is_quoted(word: str) -> bool:
    return bool(_QUOTED.match(as_typed(word))) and as_typed(word) != word


def is_text(param: click.Parameter | None) -> bool:
    """Whether it takes free text."""
    return param is not None and param.type is click.STRING and takes_of(param).role == "text"


def dash_is_flag(flags: "Flags", typed: Sequence[str]) -> bool:
    """Whether the first of these words, a long dash in the midst of text, begins a flag.

    It does if the sentence stops there: `—secret`, `—tag clue`, `—for "the key"`.
    """
    spelling, equals, _ = typed[0].partition("=")
    name = flags.find(f"--{spelling[1:]}")
    if name is None:
        return False
    option, rest = flags.options[name], list(typed[1:])
    if equals or (rest and not option.is_flag and _QUOTED.match(rest[0])):
        return True
    if option.is_flag:
        is_flag = not (rest and _LETTER.match(rest[0]))
    elif is_text(option):
        is_flag = bool(rest) and not opens_clause(option)
    else:
        last = next((n for n, word in enumerate(rest) if not word.endswith(",")), len(rest))
        is_flag = bool(rest) and not _LETTER.match("".join(rest[last + 1 : last + 2]))
    if not is_flag:
        flag = f"--{spelling[1:]}"
        remark(say("Kept as text: “{typed}”. The flag is typed {flag}.", typed=spelling, flag=flag))
    return is_flag


def _is_bare(pair: Pair) -> bool:
    """A shell has taken the quotes off already, and only a space shows that there were some."""
    flag, word = pair
    return flag is None and word is not None and not is_quoted(word) and " " not in word


def keep_words(
    pairs: Sequence[Pair], flags: "Flags", places: Sequence[click.Parameter]
) -> Iterator[Pair]:
    """In `note It was him --for Jules Aubanel`, the last word belongs to the goal."""
    pairs, waiting = list(pairs), list(places)
    # Where unquoted text could go on; and whether a text of many words has begun.
    in_text, running = any(is_text(one) and one.nargs < 0 for one in waiting[:1]), False
    while pairs:
        flag, value = pairs.pop(0)
        if flag is None:
            place = waiting[0] if waiting else None
            in_text = is_text(place) and not is_quoted(value or "")
            if place and place.nargs < 0:
                running = is_text(place)
            else:
                waiting = waiting[1:]
            yield flag, value
            continue
        option = flags.options[flag]
        if value and is_text(option):
            value = with_its_dash(value)
        doubtful = in_text and not as_typed(flag).startswith("--")
        if running and pairs and pairs[0][0] is None:
            doubtful = True
            if value and is_text(option) and _is_bare((None, value)):
                while pairs and _is_bare(pairs[0]):
                    value += f" {pairs.pop(0)[1]}"
        if doubtful:
            taken = " ".join(filter(None, (as_typed(flag), value)))
            remark(say("Taken as a flag, not as text: “{typed}”.", typed=taken))
        in_text = is_text(option) and not is_quoted(value or "")
        yield flag, value
