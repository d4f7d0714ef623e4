"""`export`: the log, the story or its effects, even from a damaged campaign."""

import io
import shutil
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from campaign_journal.cli.files.output import check_target, replace
from campaign_journal.cli.files.retelling import Retelling
from campaign_journal.cli.streams import Unprinted
from campaign_journal.cli.terminal import Screen, harmless
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import command
from campaign_journal.journal.campaign import no_campaign
from campaign_journal.journal.errors import Damaged, Refused, StoreError
from campaign_journal.journal.history.replay import Story
from campaign_journal.journal.importers.salvage import salvaged
from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.store.connect import connect
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.store.remains import Remains
from campaign_journal.journal.text.files import reason
from campaign_journal.journal.upkeep.export import Lost, survey, write_log
from campaign_journal.journal.words import N_, Said, counted, say, toned, use_language
from campaign_journal.projections.arrivals import losses
from campaign_journal.projections.export import write_effects
from campaign_journal.projections.file_data import Exported, Loss
from campaign_journal.projections.page import Block, Row

SUFFIXES = {".csv": "csv", ".txt": "script", ".script": "script"}


@command(
    "export",
    "export -o salt-house.jsonl",
    "export --format script",
    "export --format obsidian -o vault",
    more=N_(
        "jsonl is the whole log, script the corrected story as commands, and csv its effects. All three hold the secrets."
    ),
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "script", "csv", "obsidian"], case_sensitive=False),
    help=N_("By default csv for FILE.csv, script for FILE.txt, and otherwise jsonl."),
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help=N_("Write to this file, not to standard output."),
)
@click.option(
    "--gm",
    is_flag=True,
    help=N_("obsidian is a vault of linked pages for the players: this adds the secrets."),
)
@click.pass_obj
def export(caller: Caller, form: str | None, output: Path | None, gm: bool = False) -> Report:
    output = None if str(output) == "-" else output
    if form == "obsidian":
        from campaign_journal.cli.files.vault import export_vault

        return export_vault(caller, output, gm)
    if gm:
        raise click.UsageError(str(say("--gm goes with --format obsidian.")))
    form = form or SUFFIXES.get(output.suffix.lower() if output else "", "jsonl")
    if output:
        check_target(output, caller.location)
    with _log(caller) as log, _spool() as spool:
        lost, caveats = _write(log, form, spool, for_file=bool(output))
        spool.seek(0)
        text = None
        if output:
            replace(output, spool)
        elif caller.json or caller.script or log.database is None:
            text = spool.read().decode()
        else:
            try:
                _print(spool)
            except OSError as error:
                raise Unprinted(error) from error
        entries, faults = log.head, log.faults if isinstance(log, Remains) else []
    if faults:
        unsure = say("The database is damaged: later entries may be lost too.")
        caveats = [*caveats, faults[0], unsure]
    notices = [*_losses(lost, form, output), *(Row(toned("bad", one)) for one in caveats)]
    status = int(bool(faults) or any(form != "jsonl" or one.row is None for one in lost))
    data = Exported(
        format=form,
        file=output,
        entries=entries,
        lost=list(map(Loss.read, lost)),
        caveats=list(caveats),
        text=text,
    ).plain()
    if output:
        done = Row(toned("strong", say("Exported to {file}.", file=str(output))))
        return Report([done, *notices], data, status=status)
    if not caller.json:
        Screen.of(sys.stderr).show(notices, err=True)
    return Report([], data, text, status)


@contextmanager
def _log(caller: Caller) -> Iterator[Log]:
    """The log alone: a campaign does not open without its first entry."""
    with ExitStack() as held:
        if caller.opened or caller.location is None:
            log = caller.campaign.story.log
            if log.database and not log.drafts:
                log = Remains(log.database)
        else:
            database = held.enter_context(connect(caller.location))
            log = Remains(database)
            if log.faults and not log.head:
                raise Damaged(log.faults[0], say("No entry of the log can be read."))
            if not log.head:
                raise no_campaign(database.name)
            with suppress(StoreError):
                use_language(caller.language or log.opening().lang)
        yield log


@contextmanager
def _spool() -> Iterator[IO[bytes]]:
    """Nothing reaches its place until all of it is written."""
    try:
        with TemporaryFile() as spool:
            yield spool
    except OSError as error:
        raise Refused(say("The export failed: {error}.", error=reason(error))) from error


def _write(log: Log, form: str, out: IO[bytes], *, for_file: bool) -> tuple[list[Lost], list[Said]]:
    if form == "jsonl":
        caveats: list[Said] = []
        return write_log(log, out, caveats), caveats
    lost: list[Lost] = []
    story = _story(log, lost)
    # Excel reads a file as UTF-8 only if it begins with a byte-order mark.
    encoding = "utf-8-sig" if form == "csv" and for_file else "utf-8"
    text = io.TextIOWrapper(out, encoding, newline="")
    try:
        if form == "csv":
            write_effects(story, text)
            return lost, []
        retelling = Retelling(story)
        text.writelines(line + "\n" for line in retelling)
        return lost, retelling.caveats
    finally:
        text.detach()


def _story(log: Log, lost: list[Lost]) -> Story:
    """The story that a log tells, or what is left of it. No cache has a say."""
    with suppress(Damaged, Refused):
        deque(log.events(), maxlen=0)
        return Story(log, log.opening().game(), cached=False)
    mended = Log(None)
    mended.drafts = list(salvaged(lambda: survey(log.rows(), log.head), lost))
    return Story(mended, mended.opening().game(), cached=False)


def _print(spool: IO[bytes]) -> None:
    if sys.stdout.isatty():
        for line in spool:
            click.echo(harmless(line.decode().rstrip("\r\n")))
    else:
        sys.stdout.flush()
        shutil.copyfileobj(spool, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _losses(lost: list[Lost], form: str, output: Path | None) -> Iterator[Block]:
    yield from losses(lost)
    gone = sum(one.last - one.first + 1 for one in lost if form != "jsonl" or one.row is None)
    if gone:
        yield Row(
            counted(
                "{n} entry was left out; all the rest is saved.",
                "{n} entries were left out; all the rest is saved.",
                gone,
            )
        )
    elif lost:
        yield Row(say("Nothing was left out: what this release cannot read is saved as it is."))
    if lost and form == "jsonl":
        file = str(output) if output else ...
        way_out = step("import", journal="salvaged.journal", file=file, salvage=True)
        yield Advice(say("To get back a campaign that works"), way_out)
