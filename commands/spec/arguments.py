"""A command's words as people type them, put in the form that click reads."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence

import click

from campaign_journal.commands.spec.french import GLOBAL_FLAGS
from campaign_journal.commands.spec.prose import Pair, Typed, as_typed
from campaign_journal.journal.text.names import fold, near
from campaign_journal.journal.words import Said, joined, say

# Neither a negative number nor a sentence that opens with a dash.
_FLAG = re.compile(r"--?[^\W\d][\w-]*(=.*)?", re.S)


class Misuse(click.UsageError):
    """Wrong usage, in the same parts as a `JournalError`."""

    def __init__(self, cause: Said, way_out: Said | None = None, *, code: str = "usage") -> None:
        text = f"{cause} {way_out}" if way_out else str(cause)
        super().__init__(text, click.get_current_context(silent=True))
        self.cause, self.way_out, self.code = cause, way_out, code


def misuse(*sentences: Said, code: str = "usage") -> Misuse:
    return Misuse(sentences[0], joined(sentences[1:], " ") if sentences[1:] else None, code=code)


def flag_key(typed: str) -> str:
    return fold(typed) if typed.startswith("--") else typed.lower()


class Flags:
    """The options of one command, by each of their English and French spellings."""

    def __init__(self, params: Iterable[click.Parameter], french: Mapping[str, str]) -> None:
        options = [param for param in params if isinstance(param, click.Option)]
        self.options = {name: one for one in options for name in (*one.opts, *one.secondary_opts)}
        self.spellings = {name: [name, *french.get(name, "").split()] for name in self.options}
        self._names = {
            flag_key(spelling): name
            for name, spellings in self.spellings.items()
            for spelling in spellings
        } | {flag_key(name): name for name in self.options}

    def find(self, typed: str) -> str | None:
        """The English name of an option."""
        return self._names.get(flag_key(typed))

    def near(self, typed: str, likeness: float = 0.6) -> list[str]:
        shown = {
            name: spellings
            for name, spellings in self.spellings.items()
            if name.startswith("--") and not self.options[name].hidden
        }
        return near(typed, shown, likeness)

    def unknown(self, typed: str, command: str) -> click.UsageError:
        everywhere = " ".join(["-j", *GLOBAL_FLAGS, *GLOBAL_FLAGS.values()]).split()
        if flag_key(typed) in map(flag_key, everywhere):
            flag = typed if fold(typed) == "json" else f"{typed} …"
            line = command.replace("journal", f"journal {flag}", 1)
            return misuse(
                say("{flag} goes before the command: {line} …", flag=typed, line=line),
                code="unknown-option",
            )
        cause = say("There is no option {flag}.", flag=typed)
        close = self.near(typed)
        way_out = say("Did you mean {names}?", names=joined(close)) if close else None
        return Misuse(cause, way_out, code="unknown-option")


def sort_out(
    words: Sequence[str], flags: Flags, context: click.Context, *, prose: bool = False
) -> list[Pair]:
    """Each option's English name with its value, and None with each other word, as they came.

    In `prose`, a `--` between two words is a dash.
    """
    found: list[Pair] = []
    left = deque(words)
    while left:
        word = left.popleft()
        between = found and found[-1][0] is None and left and not _FLAG.fullmatch(left[0])
        if word == "--" and prose and between:
            found.append((None, word))
            continue
        if word == "--" or not (_FLAG.fullmatch(word) or context.allow_interspersed_args):
            return found + [(None, one) for one in [word] * (word != "--") + list(left)]
        if not _FLAG.fullmatch(word):
            found.append((None, word))
            continue
        typed, equals, value = word.partition("=")
        short = flags.options.get(word[:2].lower())
        if short and not short.is_flag and len(typed) > 2 and not flags.find(f"-{typed}"):
            typed, equals, value = word[:2], "=", word[2:]  # as in -n5
        name = flags.find(typed) or flags.find(f"-{typed}")
        name = name and Typed.of(name, as_typed(word).partition("=")[0])
        if context.resilient_parsing and not (name and (equals or left)):
            found += [(name, None)] if name and flags.options[name].is_flag else []
        elif name is None and context.ignore_unknown_options:  # it is for another command
            found.append((None, word))
        elif name is None:
            raise flags.unknown(typed, context.command_path)
        elif flags.options[name].is_flag:
            if equals and not context.resilient_parsing:
                raise misuse(say("{flag} takes no value.", flag=typed), code="bad-value")
            found.append((name, None))
        elif equals:
            found.append((name, value))
        elif _stands_alone(flags.options[name]) and (not left or _FLAG.fullmatch(left[0])):
            found.append((name, None))
        elif left:
            value = left.popleft()
            while name == "--dice" and value.endswith((",", ";")) and left and left[0][:1] != "-":
                value += left.popleft()
            found.append((name, value))
        else:
            raise misuse(say("{flag} needs a value.", flag=typed), code="missing-input")
    return found


def _stands_alone(option: click.Option) -> bool:
    """Whether its value may be left out, as in `--pool [CARD]`."""
    return bool(getattr(option, "_flag_needs_value", False))
