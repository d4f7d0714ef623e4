"""From a line of a script or of the prompt to its words.

It reads what a shell would quote, and also what a word processor or a French keyboard makes of it.
"""

import io
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import click

from campaign_journal.commands import menu
from campaign_journal.commands.menu import RECORD
from campaign_journal.commands.spec.arguments import Flags, Misuse
from campaign_journal.commands.spec.prose import (
    Typed,
    as_typed,
    dash_is_flag,
    is_dashed,
    is_quoted,
    opens_clause,
)
from campaign_journal.commands.spec.remarks import remark
from campaign_journal.journal.text.quoting import quote, unescape
from campaign_journal.journal.words import say

_SPACE = r"\s\u200b\u2060\ufeff"
_GAP = re.compile(f"[{_SPACE}]*")
_BARE = re.compile(f"[^{_SPACE}]+")
# A single quote opens only where a word or a value begins: elsewhere it is an apostrophe.
_OPENS = rf"""(?<![^{_SPACE}=,"'])"""
_PIECE = re.compile(
    rf"""{_OPENS}'(?P<single>(?:[^']|(?<=\w)'(?=\w))*+)'
    | {_OPENS}‘(?P<curly_single>(?:[^’']|(?<=\w)[’'](?=\w))*+)[’']
    | {_OPENS}(?P<bash>\$'(?:\\.|[^'\\])*+')
    | "(?P<double>(?:\\["\\]|[^"])*+)"
    | [“”„](?P<curly>[^“”]*+)[“”]
    | ["“”„](?P<mixed>[^“”"]*+)["“”]
    | «(?P<guillemets>(?:[^«»]|«[^«»]*+»)*+)»
    | (?P<unclosed>["“”„«]|{_OPENS}['‘])
    | \\(?P<escaped>[ "'#\\])
    | (?P<bare>[^{_SPACE}"“”„«'‘$\\]++|[^{_SPACE}])""",
    re.X,
)
# A Windows path keeps its backslashes, where a shell would take them for escapes.
_ROOT = r"(?:[A-Za-z]:|\.\.?|~|\\\\[\w.?$-]+)\\(?!\\)"
_PATH = re.compile(
    rf"""(?P<flag>--[\w-]+=)?
    (?: "(?P<quoted>{_ROOT}[^"]*+)"
      | (?P<bare>(?={_ROOT}|[\w.-]++(?:\\[\w.-]++)*+\\\#\S*[\\.]\w)
        (?:\\[ ](?![-\#]|\s*\Z)|[^{_SPACE}"])++)
    )(?![^{_SPACE}])""",
    re.X,
)
_DASHES = re.compile(r"\A(?:[-–—−‑]{2}|[–—−](?=[^\W\d][\w-]|\Z))")
_SECRET = re.compile(r"(?:--|\s[-–—])\s?secret[\s.!]*+\Z", re.I)
_DASH = re.compile(r"\A[–—−‑](?=\w)")


class _Word(NamedTuple):
    text: Typed
    end: int
    quoted: bool = False  # wholly


def split(line: str, *, live: bool = False) -> list[str]:
    """The words of one line. A `#` that begins a word begins a comment.

    A comment that may have been meant as text gets a remark. At the `live` prompt, any may.
    """
    words: list[str] = []
    at, in_note = _skip(line, 0), False
    while at < len(line) and line[at] != "#":
        word = _word(line, at)
        if word is None:
            raise _unclosed()
        at = _skip(line, word.end)
        if not words and word.text.lower() in ("$", "journal") and at < len(line):
            continue  # pasted from a shell
        words.append(word.text)
        if in_note := _is_note(words):
            rest, at = _note(line, at)
            words += rest
            break
    if words and at < len(line) and (live or _may_be_text(words, line, at, in_note)):
        comment = line[at:].rstrip()
        remark(
            say("Taken as a comment: “{typed}”. To keep it, put the text in quotes.", typed=comment)
        )
    if words and _SECRET.search(line) and "--secret" not in map(str.lower, words):
        remark(say("`--secret` was not read as a flag on this line: the entry is not secret."))
    return words


# What a shell leaves alone: a quotation that goes on past its word, and a long dash for `--`.
_UNREAD = re.compile(r"(?:[\w-]+=)?(?:[“„][^“”]*|«[^»]*)|[–—−]-?[^\W\d][\w-]+(?:=.*)?")
_PLAIN = re.compile(rf"""[^{_SPACE}"'#\\][^{_SPACE}"\\]*""")


def from_shell(words: Sequence[str]) -> Sequence[str]:
    """A shell knows only straight quotes and `--`. The others are read as on any other line.

    A word that the shell must have had in quotes is kept whole, or else nothing is changed.
    """
    quoted = [word for word in words if not _PLAIN.fullmatch(word)]
    if any(_UNREAD.fullmatch(word) for word in words if word not in quoted):
        with suppress(click.UsageError):
            again = split(" ".join(quote(word) if word in quoted else word for word in words))
            if all(word in again for word in quoted):
                return again
    return words


def _may_be_text(words: list[str], line: str, at: int, in_note: bool) -> bool:
    """Whether the comment that begins here could be the end of the last word's text."""
    last = words[-1]
    if is_quoted(last) or as_typed(last).startswith("--"):
        return False
    if in_note and not isinstance(last, Typed):  # the note's own prose
        return True
    set_apart = line[:at].endswith(("  ", "\t")) or len(words) == 1 or last[-1:].isdigit()
    return not (set_apart and re.match(r"#+(?:\s|\Z)", line[at:]))


def _skip(line: str, at: int) -> int:
    gap = _GAP.match(line, at)
    return gap.end() if gap else at


def _word(line: str, at: int) -> _Word | None:
    """None if a quotation is never closed."""
    if path := _PATH.match(line, at):
        name = path["quoted"] or path["bare"].replace("\\ ", " ")
        return _Word(Typed.of((path["flag"] or "") + name, path[0]), path.end(), path[0][0] == '"')
    text, quoted, start = "", True, at
    while piece := _PIECE.match(line, at):
        kind = piece.lastgroup or ""
        part = piece[kind]
        if kind == "unclosed":
            return None
        if kind == "double":
            part = re.sub(r'\\(["\\])', r"\1", part)
        elif kind == "bash":
            [part] = shlex.split(unescape(part))
        elif kind == "guillemets":
            part = part.strip()
        elif kind == "bare" and not text:
            part = _DASH.sub("-", _DASHES.sub("--", part))
        text, at, quoted = text + part, piece.end(), quoted and kind != "bare"
    return _Word(Typed.of(text, line[start:at]), at, quoted)


def _unclosed() -> click.UsageError:
    return Misuse(say("A quotation mark is never closed."), code="unclosed-quote")


def _is_note(words: list[str]) -> bool:
    """Whether the last word is the command `note`, on its own or as the body of a correction."""
    if len(words) == 1:
        return menu.general_name(words[0]) == "note"
    # Without its `--`, the body follows `amend ENTRY` or `insert --after ENTRY`.
    place = {"amend": 3, "insert": 4}.get(menu.general_name(words[0]))
    if place is None or menu.general_name(words[-1]) != "note":
        return False
    return words[-2] == "--" or (
        len(words) == place and not words[-2].startswith("-") and "--" not in words
    )


def _note(line: str, at: int) -> tuple[list[str], int]:
    """A note's own flags, and its text as one word, just as it was typed; then where they end."""
    flags = next(one for one in RECORD.commands if one.name == "note").load().flags
    words: list[str] = []
    while at < len(line) and not (line[at] == "#" and words) and not _COMMENT.match(line, at):
        word = _word(line, at)
        if _is_flag(line, at, flags) and (words or not _opens_note(line, at, flags)):
            if word is None:
                raise _unclosed()
            words.append(word.text)
            at = _skip(line, word.end)
            option = flags.options.get(flags.find(word.text) or "")
            if option and not option.is_flag and "=" not in word.text and at < len(line):
                if (word := _word(line, at)) is None:
                    raise _unclosed()
                words.append(word.text)
                at = _skip(line, word.end)
        elif word and word.text == "--" and line.startswith("--", at):
            text, at = _prose(line, _skip(line, word.end), None)
            return [*words, "--", text], at
        else:
            text, at = _prose(line, at, flags)
            words.append(text)
    return words, at


_COMMENT = re.compile(r"#+(?:\s*\Z|\s+[^\s\d])")  # "room #3" is still the note
_LOOK_AHEAD = 500  # characters: enough for a flag and its value


def _prose(line: str, start: int, flags: Flags | None) -> tuple[str, int]:
    """The text up to a flag or a comment. Quotes around the whole of it are taken off."""

    def ends(at: int) -> bool:
        return at == len(line) or bool(_COMMENT.match(line, at) or _is_flag(line, at, flags))

    word = _word(line, start)
    if word and word.quoted:
        after = _skip(line, word.end)
        if ends(after) or line[after] == "#":
            return word.text, after

    def goes_on(at: int) -> bool:
        if flags and is_dashed(line[at : at + 2]):
            return not dash_is_flag(flags, _BARE.findall(line, at, at + _LOOK_AHEAD))
        return not ends(at)

    end = at = start
    while (bare := _BARE.match(line, at)) and (at == start or goes_on(at)):
        end, at = bare.end(), _skip(line, bare.end())
    return line[start:end], at


def _opens_note(line: str, at: int, flags: Flags) -> bool:
    """Whether what looks like a flag is a note's first words, as in `—Pour qui ? dit-il`."""
    typed = _BARE.findall(line, at, at + _LOOK_AHEAD)
    option = flags.options.get(flags.find(f"--{typed[0][1:]}") or "")
    if not (option and is_dashed(typed[0]) and opens_clause(option)):
        return False
    return not dash_is_flag(flags, typed)


def _is_flag(line: str, at: int, flags: Flags | None) -> bool:
    """A slip such as `--secert` counts, so that it is refused and not written down."""
    if flags is None or line[at] not in "-–—−‑" or not (bare := _BARE.match(line, at)):
        return False
    typed = _DASHES.sub("--", bare[0]).partition("=")[0]
    if not re.fullmatch(r"--[\w-]+|-h", typed):
        return False
    return bool(flags.find(typed) or (line.startswith("--", at) and flags.near(typed, 0.65)))


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each line of a script that is not blank, with its number as an editor counts."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            yield number, line.removesuffix("\n")
