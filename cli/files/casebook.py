"""`casebook` and `prepare`."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import click

from campaign_journal.cli.files.output import check_target, replace
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import at_most_one, command, seen_by_option
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.topics import KINDS
from campaign_journal.journal.store import files
from campaign_journal.journal.words import N_, counted, grave, joined, quiet, say, toned
from campaign_journal.projections.casebook import questions, reports
from campaign_journal.projections.casebook.model import Page
from campaign_journal.projections.casebook.reading import casebook as read_casebook
from campaign_journal.projections.page import Block, Row, dotted
from campaign_journal.projections.viewer import GM

if TYPE_CHECKING:
    from campaign_journal.journal.importers.preparing import Preparation

HITS = 50
LISTED = 20


@command(
    "casebook",
    "casebook",
    "casebook --grep ledger",
    "casebook --seen-by odile",
    more=N_("With a name: what it says, who knows of it, and its links both ways."),
)
@click.argument("name", nargs=-1, metavar="[TOPIC]")
@click.option(
    "--grep", metavar="TEXT", help=N_("Search the casebook and the story for these words.")
)
@click.option("--all", "whole", is_flag=True, help=N_("Cut no list short."))
@seen_by_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=N_("Write a handout’s picture or PDF to this file."),
)
@click.pass_obj
def casebook(
    caller: Caller,
    name: tuple[str, ...],
    grep: str | None,
    whole: bool,
    seen: tuple[str, ...] | None,
    output: Path | None,
) -> Report:
    at_most_one(grep=grep, output=output)
    if name and grep is not None:
        grep = " ".join((grep, *name))
    book = read_casebook(caller.campaign, caller.looking_as(seen) or GM, deeds=grep is not None)
    if grep is not None:
        hits = questions.search(book, grep, None if whole else HITS + 1)
        rows = list(reports.hits_page(book, hits if whole else hits[:HITS]))
        if len(hits) > len(rows):
            rows.append(Row(quiet("There is more: add a word, or --all.")))
        return caller.report(
            rows, lambda: list(map(reports.hit_data, hits[: len(rows)])), remind=False
        )
    page = questions.find(book, " ".join(name)) if name else None
    if output:
        return _write_out(caller, page, output)
    if page:
        shown = reports.topic_page(book, page)
        return caller.report(shown, lambda: reports.page_data(book, page), remind=False)
    shown = reports.overview_page(book, whole=whole)
    return caller.report(shown, lambda: reports.book_data(book), remind=False)


def _write_out(caller: Caller, page: Page | None, output: Path) -> Report:
    if page is None or not page.file:
        raise Refused(say("-o is for a handout that has a file."))
    if (data := caller.campaign.story.log.file(page.file)) is None:
        raise files.lost()
    check_target(output, caller.location)
    replace(output, BytesIO(data))
    return Report([Row(say("Written to {file}.", file=str(output)))], {"file": str(output)})


@command(
    "prepare",
    "prepare scenario",
    'prepare "scenario/Agnes Gault.md" --dry-run',
    more=N_(
        "A note’s front matter gives its type: person, place, clue or handout. Only what has changed is recorded."
    ),
)
@click.argument(
    "paths", nargs=-1, required=True, metavar="FILE|FOLDER…", type=click.Path(readable=False)
)
@click.option("--dry-run", is_flag=True, help=N_("Show what would happen; write nothing."))
@click.pass_obj
def prepare(caller: Caller, paths: tuple[str, ...], dry_run: bool) -> Report:
    from campaign_journal.commands.spec.paths import matching
    from campaign_journal.journal.importers.notes import read_notes
    from campaign_journal.journal.importers.preparing import prepare as record

    campaign = caller.campaign
    notes, left_out = read_notes(map(Path, matching(paths)), campaign.game)
    with campaign.batch(dry_run=dry_run):
        done = record(campaign, notes, read_casebook(campaign).drafts)
    data = {
        "new": [note.name for note in done.new],
        "changed": [note.name for note in done.changed],
        "unchanged": done.unchanged,
        "held": [{"name": name, "entry": entry} for name, entry in done.held],
        "sheets": done.sheets,
        "left_out": left_out,
        "remarks": list(map(str, done.remarks)),
        "entries": done.entries,
        "written": not dry_run,
    }
    report = caller.report(_prepared_page(done, left_out, dry_run), lambda: data)
    report.entries = 0 if dry_run else done.entries
    return report


def _some(names: list[str]) -> str:
    return ", ".join(names[:LISTED] + ["…"] * (len(names) > LISTED))


def _prepared_page(done: "Preparation", left_out: list[str], dry_run: bool) -> Iterator[Block]:
    counts = [
        counted("{n} new note", "{n} new notes", len(done.new)),
        counted("{n} changed", "{n} changed", len(done.changed)),
        counted("{n} as before", "{n} as before", done.unchanged),
    ]
    yield Row(toned("strong", joined(counts)))
    for kind, word in KINDS.items():
        if names := [note.name for note in done.new if note.kind == kind]:
            yield Row(dotted([word, _some(names)]), indent=2)
    if done.changed:
        yield Row(say("Changed: {names}", names=_some([note.name for note in done.changed])))
    if done.sheets:
        yield Row(say("Secret sheets: {names}", names=_some(done.sheets)))
    if headings := [one for note in (*done.new, *done.changed) for one in note.headings]:
        names = list(dict.fromkeys(headings))
        yield Row(say("Headings that players will read: {names}", names=_some(names)))
    if left_out:
        yield Row(say("Left out, for want of a known type: {names}", names=_some(left_out)))
    yield from (Row(toned("bad", remark)) for remark in done.remarks[:LISTED])
    if (more := len(done.remarks) - LISTED) > 0:
        yield Row(quiet("and {n} more", n=more))
    if dry_run:
        yield Row(grave("Dry run: nothing was written."))
        return
    if done.held:
        yield Row(say("Players keep what they had read of these, until their next discovery:"))
    for name, entry in done.held[:LISTED]:
        yield Advice(say("To update {name} now", name=name), step("reveal", entry=entry))
    if len(done.held) > LISTED:
        yield Row(quiet("and {n} more", n=len(done.held) - LISTED))
    if done.new:
        yield Advice(say("Players know none of it until it is discovered"), step("casebook"))
