"""`record`: a script is decided in memory and appended once."""

from itertools import islice
from typing import BinaryIO

import click

from campaign_journal.commands import dispatch
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec import remarks
from campaign_journal.commands.spec.kit import command
from campaign_journal.commands.syntax.lines import split, statements
from campaign_journal.journal import limits
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.text.files import check_lengths, text_of
from campaign_journal.journal.words import N_, counted, grave, joined, say, toned
from campaign_journal.projections.file_data import Recorded
from campaign_journal.projections.page import Row


def read_lines(file: BinaryIO) -> list[tuple[int, str]]:
    text = text_of(file.read(limits.FILE_BYTES + 1), limits.FILE_BYTES)
    lines = list(islice(statements(text), limits.SCRIPT_ENTRIES + 1))
    if len(lines) > limits.SCRIPT_ENTRIES:
        raise Refused(
            say("A script has {n} lines at most.", n=limits.SCRIPT_ENTRIES), say("Split it.")
        )
    check_lengths(lines)
    return lines


def run_line(caller: Caller, number: int, line: str) -> Report | None:
    try:
        with remarks.gathered() as heard:
            words = split(line)
            report = dispatch.run(caller, words) if words else None
    except dispatch.FAILURES as error:
        place = say("Line {line}: {text}", line=number, text=line.strip()[:200])
        told = [place, *heard, *dispatch.explain(error), say("Nothing was written.")]
        raise dispatch.LineFailed("\n".join(map(str, told)), number, error) from error
    for said in heard:
        remarks.remark(say("Line {line}: {text}", line=number, text=said))
    return report


@command(
    "record",
    "record evening.txt",
    more=N_(
        "One command to a line, and # begins a comment. It may begin with init. - reads standard input."
    ),
)
@click.argument("file", type=click.File("rb"))
@click.option("--quiet", "-q", is_flag=True, help=N_("Print only the count of entries."))
@click.option("--dry-run", is_flag=True, help=N_("Show what would happen; write nothing."))
@click.pass_obj
def record(caller: Caller, file: BinaryIO, quiet: bool, dry_run: bool) -> Report:
    lines = read_lines(file)
    with caller.scripting(dry_run=dry_run):
        reports = [report for line in lines if (report := run_line(caller, *line)) and not quiet]
        count = len(caller.opened.story.log.drafts) if caller.opened else 0
    page = [
        block
        for report in reports
        for block in (report.page if report.raw is None else map(Row, report.raw.splitlines()))
    ]
    done = toned("strong", counted("{n} entry recorded.", "{n} entries recorded.", count))
    if dry_run:
        tried = counted("{n} entry would be recorded.", "{n} entries would be recorded.", count)
        done = joined([tried, grave("Dry run: nothing was written.")], " ")
    page.append(Row(done))
    data = Recorded(entries=count, written=not dry_run, lines=[one.data for one in reports])
    report = caller.report(page, data.plain, remind=bool(caller.opened) and not dry_run)
    report.entries = 0 if dry_run else count
    return caller.with_backup(report)
