"""The `journal` command: the options that go before any command, and the list of commands."""

import gc
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click
from click.core import ParameterSource

from campaign_journal.cli import streams
from campaign_journal.cli.console import Console, complain
from campaign_journal.cli.terminal import Screen
from campaign_journal.commands import dispatch
from campaign_journal.commands.caller import Report
from campaign_journal.commands.menu import HELP, MENUS, Listing, first_command, game_menus, named
from campaign_journal.commands.spec import remarks
from campaign_journal.commands.spec.command import Command, HelpAsked, translated
from campaign_journal.commands.syntax.lines import from_shell
from campaign_journal.commands.syntax.spelling import AtTheTable
from campaign_journal.journal import RELEASE
from campaign_journal.journal.errors import StoreError
from campaign_journal.journal.location import language_at, on_server
from campaign_journal.journal.rules.steps import spelling
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.text.quoting import pasteable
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


class _Root(Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        for menu in (*MENUS, *game_menus().values()):
            with formatter.section(translated(menu.title)):
                formatter.write_dl(
                    [(_names(one), translated(one.summary)) for one in menu.commands]
                )


def _names(listing: Listing) -> str:
    return ", ".join([*listing.aliases.split()[: language() == "fr"], listing.name])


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
@click.option("--version", is_flag=True, help=N_("Show the version and exit."))
@click.argument("words", nargs=-1, metavar="COMMAND [ARGUMENTS]…")
@click.pass_context
def root(
    context: click.Context,
    location: str,
    lang: str | None,
    json: bool,
    version: bool,
    words: tuple[str, ...],
) -> int:
    if version:
        return _answer(Console(None), Report(raw=f"journal {RELEASE}\n"))
    if not words or " ".join(words).lower() in HELP:
        return _answer(Console(None), Report(raw=context.get_help() + "\n"))
    caller = Console(location, lang, json)
    if context.get_parameter_source("location") is ParameterSource.COMMANDLINE:
        caller.prefix = caller.screen.prefix = f"journal -j {_repeated(location)} "
    with remarks.gathered() as heard:
        try:
            caller.follow_server()
            report = dispatch.run(caller, from_shell(words))
        finally:
            caller.close()
    status = _answer(caller, report)
    screen = Screen.of(sys.stderr)
    for said in heard:
        streams.warn(screen.paint(said, "bad"), colour=screen.colour)
    return status


def _repeated(location: str) -> str:
    """The campaign, for hints. An address that may hold a secret is left for the reader to give."""
    if not on_server(location):
        return pasteable(location)
    from campaign_journal.journal.store.connect import read_url

    with suppress(StoreError):
        if read_url(location)[1].keys() <= {"user", "host", "port", "dbname", "options", "sslmode"}:
            return pasteable(location)
    return "URL"


def _answer(caller: Console, report: Report) -> int:
    """A command that has done its work has not failed, even if its answer is lost."""
    try:
        caller.show(report)
    except OSError as error:
        lost = streams.Unprinted(error)
        if done := _done(report):
            streams.warn(Screen.of(sys.stderr).paint(joined([done, lost.cause()], " ")))
        elif not streams.reader_left(error):
            raise lost from error
    return report.status


def _done(report: Report) -> Said | None:
    if report.entries:
        return counted("{n} entry recorded.", "{n} entries recorded.", report.entries)
    file = report.data.get("file") if isinstance(report.data, dict) else None
    return say("Written to {file}.", file=file) if file else None


root.examples = (first_command(), "roll --help")


def _language(location: str, words: Sequence[str]) -> str:
    """That of the campaign. Where there is none, that in which the command was typed."""
    if found := language_at(location, ""):
        return found
    typed = fold(words[0]) if words else ""
    names = {one.name for system in game_menus() if typed and (one := named(typed, system))}
    return "fr" if typed == HELP[1] or (names and typed not in names) else "en"


def run(arguments: Sequence[str]) -> int:
    """One command line, as the shell gives it. Returns the exit status."""
    given: dict[str, Any] = {}
    spelling.set(AtTheTable(lambda: None))
    try:
        # A first, forgiving look: help and the very first error are in the right language too.
        given = root.make_context("journal", list(arguments), resilient_parsing=True).params
        use_language(given["lang"] or _language(given["location"] or "", given["words"] or ()))
        try:
            context = root.make_context("journal", list(arguments))
        except HelpAsked as asked:
            return _answer(Console(None), Report(raw=asked.text + "\n"))
        with context:
            status: int = root.invoke(context)
            return status
    except dispatch.FAILURES as error:
        return complain(error, as_data=bool(given.get("json")))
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
