"""Two ways for a test to play: a few lines of script in memory, or the command line on a file."""

import io
import re
import shlex
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from campaign_journal.cli import main
from campaign_journal.cli.console import Console
from campaign_journal.cli.terminal import Screen
from campaign_journal.commands import dispatch
from campaign_journal.commands.syntax.lines import split

ROOT = Path(__file__).parents[1]
JOURNAL = str(Path(sys.executable).with_name("journal"))


class GameMaster:
    """`gm("roll odile spot 27")` runs lines and returns what they print. `expect` lines assert."""

    def __init__(self, lines="", location=None, seed=0, language=None):
        self.console = Console(location, language)
        self.console.screen = Screen(colour=False, width=None)
        self.console.interactive = False
        self.random = Random(seed)
        self(lines)

    def __call__(self, lines):
        printed = []
        for line in lines.splitlines():
            if words := split(line):
                printed.append(self.run(words))
        return "\n".join(printed)

    def run(self, words):
        if self.console.opened:
            self.console.opened.random = self.random
        report = dispatch.run(self.console, words)
        return report.raw or "\n".join(self.console.screen.lines(report.page))

    @property
    def campaign(self):
        return self.console.campaign

    @property
    def head(self):
        return self.campaign.story.log.head

    def read(self, who, field):
        return self.campaign.state.read(who, field)

    def refuses(self, line, saying):
        """The line fails, its message holds `saying`, and nothing changes."""
        head, state = self.head, self.campaign.state.copy()
        with pytest.raises(dispatch.FAILURES) as failure:
            self(line)
        message = "\n".join(dispatch.explain(failure.value))
        assert saying in message
        assert (self.head, self.campaign.state) == (head, state)
        return message


class Done(NamedTuple):
    status: int
    out: str
    err: str


def _words(line):
    """As a shell splits them. A line that holds a Windows path has no escapes."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if re.search(r"\b[A-Za-z]:\\", line):
        lexer.escape = ""
    return list(lexer)


class Shell:
    """`journal("roll odile spot 27")`, as from a shell but in this process."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def __call__(self, line, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        status = main.run(_words(line))
        return Done(status, *self._capsys.readouterr())

    def ok(self, line, stdin=""):
        done = self(line, stdin)
        assert done.status == 0, done.err
        return done.out
