"""Words on one line of a script, quoted as bash would take them, and words in a hint."""

import os
import re
import shlex

_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'"}
_WRITTEN = {letter: "\\" + code for code, letter in _ESCAPES.items()}
# What would break a line, or be obeyed by a terminal.
CONTROL = "\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_QUOTED = re.compile(r"""\\.|'[^']*+'|"(?:[^"\\]|\\.)*+"|\$'((?:[^'\\]|\\.)*+)'|['"#].*""")


def quote(word: str) -> str:
    r"""`$'two\nlines'` for a word with a control character, and plain quotes for any other."""
    if re.search(f"[{CONTROL}]", word):
        return "$'" + re.sub(rf"[{CONTROL}\\']", _escape, word) + "'"
    if re.fullmatch(r"[\w@%+=:,./-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["\\$`!]', word) else f'"{word}"'


def pasteable(*words: str) -> str:
    """Words to paste into this system's shell. cmd.exe and PowerShell share only double quotes."""
    return " ".join(map(_for_windows if os.name == "nt" else quote, words))


def _for_windows(word: str) -> str:
    if re.fullmatch(r"[\w+=:,./\\-]+", word):
        return word
    # Backslashes are doubled only before a quotation mark, the closing one included.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def _escape(found: re.Match[str]) -> str:
    return _WRITTEN.get(found[0]) or f"\\u{ord(found[0]):04x}"


def unescape(line: str) -> str:
    """The line with each `$'…'` in plain quotes, which is all that `shlex` knows."""
    if "$'" not in line:
        return line
    return _QUOTED.sub(lambda found: found[0] if found[1] is None else _plain(found[1]), line)


def _plain(escaped: str) -> str:
    def letter(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else _ESCAPES.get(found[2], found[0])

    return shlex.quote(re.sub(r"\\(?:u((?![dD][89a-fA-F])[0-9a-fA-F]{4})|(.))", letter, escaped))
