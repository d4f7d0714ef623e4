"""A caller at a terminal: answers go to the screen, and questions to the keyboard."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from campaign_journal.cli.streams import warn
from campaign_journal.cli.terminal import Screen
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.dispatch import explain, failure
from campaign_journal.journal.errors import JournalError

if TYPE_CHECKING:
    from campaign_journal.journal.campaign import Campaign
    from campaign_journal.journal.rules.dice_on_record import Question
    from campaign_journal.projections.page import Block


class Console(Caller):
    def __init__(self, location: str | None, language: str | None = None, json: bool = False):
        super().__init__(location, language, json)
        self.screen = Screen.of()
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty() and not json

    def adopt(self, campaign: Campaign, language: str = "") -> None:
        from campaign_journal.cli import dialogue

        super().adopt(campaign, language)
        if sys.stderr.isatty():
            campaign.story.progress = dialogue.progress
        if self.interactive:
            campaign.ask = dialogue.ask_die
            campaign.confirm = lambda receipt: dialogue.confirm(self.screen, receipt)

    def ask(self, question: str) -> str:
        from campaign_journal.cli import dialogue

        return dialogue.ask(question)

    def ask_die(self, question: Question) -> str | None:
        from campaign_journal.cli import dialogue

        return dialogue.ask_die(question)

    def tell(self, page: Iterable[Block]) -> None:
        self.screen.show(page)

    def goes_on(self) -> bool:
        return click.getchar().lower() not in ("q", "\x1b")

    def show(self, report: Report) -> None:
        if self.json:
            click.echo(json.dumps(report.data, indent=2))
        elif report.raw is not None:
            click.echo(report.raw, nl=False)
        else:
            self.screen.show(report.page)


def complain(error: JournalError | click.ClickException, *, as_data: bool = False) -> int:
    """Say what went wrong, on standard error, and return the exit status.

    The data is a last line there: scripts rely on the text, and on an empty standard output.
    """
    screen = Screen.of(sys.stderr)
    cause, *way_out = explain(error)
    warn(
        "\n".join([screen.paint(cause, "grave"), *map(screen.paint, way_out)]), colour=screen.colour
    )
    if as_data:
        warn(json.dumps({"error": failure(error).plain()}))
    return error.exit_code if isinstance(error, click.ClickException) else 1
