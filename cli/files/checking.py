"""`check` and `backup`. Neither needs a campaign that opens."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from campaign_journal.cli import dialogue
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import command
from campaign_journal.journal.campaign import no_campaign
from campaign_journal.journal.errors import Damaged, JournalError, Refused
from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.store.connect import connect
from campaign_journal.journal.store.database import Database
from campaign_journal.journal.upkeep.backup import back_up
from campaign_journal.journal.words import N_, counted, say, toned
from campaign_journal.projections.file_data import BackedUp, Checked
from campaign_journal.projections.page import Block, Row
from campaign_journal.projections.status import reminder

LISTED = 20


@contextmanager
def _database(caller: Caller) -> Iterator[Database]:
    if caller.location is None:
        raise Refused(say("This campaign is only in memory."))
    with connect(caller.location) as database:
        with suppress(Damaged):
            if not database.head():
                raise no_campaign(database.name)
        with suppress(JournalError):
            caller.campaign  # noqa: B018  (opening it picks its language)
        yield database


@command("check", "check", "check --rebuild", more=N_("It exits with 1 if it finds any."))
@click.option("--rebuild", is_flag=True, help=N_("Drop the caches first. The log is not touched."))
@click.pass_obj
def check(caller: Caller, rebuild: bool) -> Report:
    from campaign_journal.journal.upkeep import check as checks

    with _database(caller) as database:
        progress = dialogue.progress if sys.stderr.isatty() else None
        found = checks.check(database, rebuild=rebuild, progress=progress)
    page: list[Block] = [Row(toned("grave", fault)) for fault in found.faults[:LISTED]]
    if (more := len(found.faults) - LISTED) > 0:
        page.append(Row(counted("… and {n} more fault.", "… and {n} more faults.", more)))
    if found.log:
        page.append(Advice(say("To save what is readable"), step("export", output="saved.jsonl")))
    elif found.newer:
        page.append(Row(say("The log is whole. Upgrade, or install the game that it needs.")))
    elif found.caches:
        page.append(
            Advice(say("The log is whole. To mend the caches"), step("check", rebuild=True))
        )
    elif found.files:
        page.append(Row(say("Give it again with `handout NAME --file FILE`.")))
    else:
        sound = counted(
            "{n} event: the log is whole and the caches agree.",
            "{n} events: the log is whole and the caches agree.",
            found.events,
        )
        page.append(Row(toned("good", sound)))
        if found.state and (waiting := reminder(found.state)):
            page.append(waiting)
    data = Checked.read(found).plain()
    return Report(page, data, status=int(bool(found)))


@command(
    "backup",
    "backup salt-house-march.journal",
    more=N_("The copy is checked, and is a campaign like any other. It never overwrites a file."),
)
@click.argument("file", type=click.Path(readable=False))
@click.pass_obj
def backup(caller: Caller, file: str) -> Report:
    if "://" in file:
        raise Refused(say("A backup is a file. To fill a server, use `export` and `import`."))
    with _database(caller) as database:
        entries = back_up(database, Path(file))
    done = counted(
        "{n} entry copied to {file}, and checked.",
        "{n} entries copied to {file}, and checked.",
        entries,
        file=file,
    )
    return Report([Row(toned("good", done))], BackedUp(file=file, entries=entries).plain())
