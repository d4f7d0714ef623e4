"""An evening at the prompt: one open campaign, one line after another, whatever goes wrong."""

from __future__ import annotations

import re
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import click

from campaign_journal.cli import streams
from campaign_journal.cli.console import Console
from campaign_journal.cli.prompt.helping import help_page
from campaign_journal.cli.prompt.news import news
from campaign_journal.cli.terminal import Screen
from campaign_journal.commands import dispatch
from campaign_journal.commands.caller import Report
from campaign_journal.commands.menu import HELP, general_name
from campaign_journal.commands.spec import remarks
from campaign_journal.commands.syntax import shorthand
from campaign_journal.commands.syntax.lines import split
from campaign_journal.journal import limits
from campaign_journal.journal.errors import JournalError, Refused, Replaced, StoreError
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import grave, quiet, say, toned
from campaign_journal.projections.page import Block, Row

if TYPE_CHECKING:
    from campaign_journal.journal.campaign import Campaign
    from campaign_journal.journal.recording.recorder import Receipt


class Quit(Exception):
    pass


class Evening(Console):
    """A console that stays open. It asks for every die, and it follows other terminals."""

    prefix = ""

    def __init__(self, caller: Console) -> None:
        super().__init__(caller.location, caller.language)
        self.adopt(caller.campaign)
        caller.opened = None
        self.attend()
        self.has_bar = False
        self.state = self.seen = self.campaign.state.copy()  # as last seen
        self.printed = 0  # lines, since the last command began
        self.unreachable = False
        self._replaced = False
        self._seen = self.campaign.story.log.head
        self._own: set[int] = set()

    def adopt(self, campaign: Campaign, language: str = "") -> None:
        super().adopt(campaign, language)
        campaign.always_asks = self.interactive
        with suppress(StoreError):  # the command that needs a damaged entry says so
            campaign.story.log.remember_the_past()

    def report(
        self, page: Iterable[Block], data: Callable[[], Any], *, remind: bool = True
    ) -> Report:
        return super().report(page, data, remind=remind and not self.has_bar)

    def receipt(self, receipt: Receipt, dry_run: bool = False) -> Report:
        if receipt.written:
            self._own.add(receipt.event.number)
        return super().receipt(receipt, dry_run)

    def print(self, page: Iterable[Block]) -> None:
        if lines := list(self.screen.lines(page)):
            self.printed += len(lines)
            _echo("\n".join(lines) + "\n", self.screen.colour)

    def show(self, report: Report) -> None:
        if report.raw is None:
            self.print(report.page)
        else:
            self.printed += report.raw.count("\n")
            _echo(report.raw, None)

    def has_news(self) -> bool:
        """Once the campaign is out of reach, only a command tries again: typing never stalls."""
        if self.unreachable:
            return False
        try:
            self.campaign.refresh()
        except JournalError:
            return True  # `catch_up` says what is wrong
        return self.campaign.story.log.head != self._seen

    def catch_up(self) -> None:
        """Tell what others have recorded, and take a new look at the party."""
        own, self._own = self._own, set()
        try:
            self.state = self.seen = self.campaign.state.copy()
            seen, self._seen = self._seen, self.campaign.story.log.head
            self.print(news(self.campaign, seen, own))
        except Exception as error:
            self._replaced |= isinstance(error, Replaced)
            if isinstance(error, Replaced) or not self.unreachable:
                self._complain(error)
            self._recover_from(error)
            self.unreachable = True
        else:
            self.unreachable = False

    def run(self, line: str) -> bool:
        """Carry out a line and say what came of it. False if it failed."""
        self.screen, self.printed = Screen.of(), 0
        self.screen.prefix = self.prefix
        if self.has_news():
            self.catch_up()
        if self._replaced and fold(line) not in shorthand.QUIT:  # it was typed for the other copy
            self._replaced = False
            again = say("To go on with this copy, type the line again: {line}", line=line[:80])
            self.print([Row(again)])
            return False
        try:
            with _interruptible(), remarks.gathered() as heard:
                try:
                    return self._run(line)
                finally:
                    self.print(Row(toned("bad", said)) for said in heard)
        except Quit:
            raise
        except click.Abort:
            self.print([Row(quiet("Dropped: nothing was written."))])
        except KeyboardInterrupt:
            # It may have come after the write: `catch_up` then shows the entry.
            self._own.clear()
            self._start_afresh()
            self.print([Row(""), Row(grave("Interrupted."))])
        except Exception as error:
            self._own.clear()
            self._complain(error)
            if isinstance(error, StoreError) or not isinstance(error, dispatch.FAILURES):
                self._recover_from(error)
                self.unreachable = True
        finally:
            self.catch_up()
        return False

    def _run(self, line: str) -> bool:
        if len(line) > limits.LINE_LENGTH:
            raise Refused(say("A line is {n} characters at most.", n=limits.LINE_LENGTH))
        if re.search("[\udc80-\udcff]", line):  # bytes that standard input could not decode
            raise Refused(say("The line is not UTF-8 text."))
        words = split(line, live=True)
        if not words:
            return True
        first = fold(words[0])
        if first in shorthand.QUIT:
            raise Quit
        if words == ["?"] or (first in (*HELP, "h") and not words[1:]):
            self.print(help_page(self.state))
            return True
        if general_name(first) == "play":
            raise Refused(say("This is already the prompt."))
        report = dispatch.run(self, words)
        if report.entries > len(self._own):  # an import's are in one batch, and have no receipt
            head = self.campaign.story.log.head
            self._own.update(range(head - report.entries + 1, head + 1))
        self.show(report)
        return not report.status

    def _complain(self, error: Exception) -> None:
        if isinstance(error, dispatch.FAILURES):
            lines = dispatch.explain(error)
        elif isinstance(error, streams.Unprinted):
            lines = [str(error.cause())]
        else:  # the evening must go on, even past a fault of ours
            cause = say("This failed unexpectedly: {error}", error=repr(error))
            lines = [
                str(cause),
                str(say("`{command}` shows whether it was recorded.", command=step("log", last=3))),
            ]
        cause_line, *way_out = lines
        self.print([Row(toned("grave", cause_line)), *map(Row, way_out)])

    def _recover_from(self, error: Exception) -> None:
        """A campaign that is out of reach stays open: it may be the last holder of its entries."""
        if isinstance(error, Replaced) or not isinstance(error, StoreError):
            self._start_afresh()

    def _start_afresh(self) -> None:
        """The next use opens the campaign again, and trusts nothing that was held in memory."""
        with suppress(Exception):
            self.close()
        self.opened = None


def _echo(text: str, colour: bool | None) -> None:
    """No line goes unanswered: if standard output fails, the rest goes to standard error."""
    try:
        click.echo(text, nl=False, color=colour)
    except OSError as error:
        streams.drain(sys.stdout)
        if sys.stdout is not sys.stderr:
            sys.stdout = sys.stderr
            streams.warn(f"{streams.Unprinted(error).cause()} {say('The answers follow here.')}")
            _echo(text, colour)


@contextmanager
def _interruptible() -> Iterator[None]:
    """Ctrl-C stops a long command. At any other moment it must not end the evening."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
