"""The `journal` command: the options that go before any command, and the list of commands."""

import gc
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from campaign_journal.cli import dispatch, remarks, streams
from campaign_journal.cli.command import Command, translated
from campaign_journal.cli.desk import Desk, Report
from campaign_journal.cli.kit import Written
from campaign_journal.cli.menu import MENUS, Dish, first_command, game_menus
from campaign_journal.cli.terminal import Screen
from campaign_journal.journal import RELEASE
from campaign_journal.journal.glance import language_at
from campaign_journal.journal.words import (
    LANGUAGES,
    N_,
    Said,
    counted,
    joined,
    language,
    say,
    use_language,
)

if TYPE_CHECKING:
    from campaign_journal.journal.recorder import Receipt


class _OneShot(Desk):
    def receipt(self, receipt: "Receipt", dry_run: bool = False) -> Report:
        report = super().receipt(receipt, dry_run)
        return Written.of(report, 1) if receipt.written else report


class _Root(Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        for menu in (*MENUS, *game_menus().values()):
            with formatter.section(translated(menu.title)):
                formatter.write_dl(
                    [(_names(one), translated(one.summary)) for one in menu.commands]
                )


def _names(dish: Dish) -> str:
    return ", ".join([*dish.aliases.split()[: language() == "fr"], dish.name])


@click.command(
    "journal",
    cls=_Root,
    help=N_("A journal for role-playing campaigns: record, correct, ask why, send a recap."),
    context_settings={"allow_interspersed_args": False},
)
@click.option(
    "-j",
    "--journal",
    "location",
    envvar="JOURNAL",
    default="campaign.journal",
    metavar="PATH|URL",
    help=N_("The campaign. By default $JOURNAL, or campaign.journal here."),
)
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help=N_("The language of the output. By default the campaign’s."),
)
@click.option("--json", is_flag=True, help=N_("Print one JSON document and nothing else."))
@click.version_option(RELEASE, message="journal %(version)s", help=N_("Show the version and exit."))
@click.argument("words", nargs=-1, metavar="COMMAND [ARGUMENTS]…")
@click.pass_context
def root(
    context: click.Context, location: str, lang: str | None, json: bool, words: tuple[str, ...]
) -> int:
    if not words or " ".join(words).lower() in dispatch.HELP:
        return _answer(Desk(None), Report(raw=context.get_help() + "\n"))
    desk = _OneShot(location, lang, json)
    with remarks.gathered() as heard:
        try:
            desk.follow_server()
            report = dispatch.run(desk, words)
        finally:
            desk.close()
    status = _answer(desk, report)
    screen = Screen.of(sys.stderr)
    for said in heard:
        streams.warn(screen.paint(said, "bad"), colour=screen.colour)
    return status


def _answer(desk: Desk, report: Report) -> int:
    """A command that has done its work has not failed, even if its answer is lost."""
    try:
        desk.show(report)
    except OSError as error:
        lost = streams.Unprinted(error)
        if done := _done(report):
            streams.warn(Screen.of(sys.stderr).paint(joined([done, lost.cause()], " ")))
        elif not streams.reader_left(error):
            raise lost from error
    return report.status


def _done(report: Report) -> Said | None:
    if isinstance(report, Written):
        return counted("{n} entry recorded.", "{n} entries recorded.", report.entries)
    file = report.data.get("file") if isinstance(report.data, dict) else None
    return say("Written to {file}.", file=file) if file else None


root.examples = (first_command(), "roll --help")


def run(arguments: Sequence[str]) -> int:
    """One command line, as the shell gives it. Returns the exit status."""
    try:
        # A first, forgiving look: help and the very first error are in the right language too.
        given = root.make_context("journal", list(arguments), resilient_parsing=True).params
        use_language(given["lang"] or language_at(given["location"] or ""))
        with root.make_context("journal", list(arguments)) as context:
            status: int = root.invoke(context)
            return status
    except click.exceptions.Exit as done:
        return done.exit_code
    except dispatch.FAILURES as error:
        return dispatch.complain(error)
    except (click.Abort, KeyboardInterrupt):
        streams.warn(f"\n{say('Interrupted.')}")
        return 130
    except streams.Unprinted as lost:
        if streams.reader_left(lost.error):
            return 0
        streams.warn(f"{lost.cause()} {say('Nothing was written.')}")
        return 1


def main() -> None:
    gc.set_threshold(50_000)  # start-up and replay make many objects, and few cycles
    streams.use_utf8()
    try:
        sys.exit(run(sys.argv[1:]))
    finally:
        streams.drain(sys.stdout)
        streams.drain(sys.stderr)
        gc.freeze()  # the campaign is closed: collecting on exit would only take time
