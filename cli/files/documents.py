"""Where a recap or a sheet goes, and in what form."""

from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path
from typing import Any

import click

from campaign_journal.cli.terminal import Screen
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.journal.words import N_, say
from campaign_journal.projections.page import Block, Row

_SUFFIXES = {".html": "html", ".htm": "html", ".txt": "text"}


def document_options(*forms: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    options = [
        click.option(
            "--format",
            "form",
            type=click.Choice(forms, case_sensitive=False),
            help=N_("By default text, or what the name of the file suggests."),
        ),
        click.option(
            "-o",
            "--output",
            type=click.Path(path_type=Path, readable=False),
            metavar="FILE",
            help=N_("Write it to this file."),
        ),
        click.option(
            "--templates",
            type=click.Path(exists=True, file_okay=False, path_type=Path),
            envvar="JOURNAL_TEMPLATES",
            metavar="FOLDER",
            help=N_("A folder of your own templates. By default $JOURNAL_TEMPLATES."),
        ),
    ]

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def form_for(form: str | None, output: Path | None, usual: str) -> str:
    if form or output is None:
        return form or "text"
    return _SUFFIXES.get(output.suffix.lower(), usual)


def deliver(caller: Caller, text: str, output: Path | None, data: Any = None) -> Report:
    if output is None or str(output) == "-":
        return Report(raw=text, data=data or {"document": text})
    from campaign_journal.cli.files.output import check_target, replace

    check_target(output, caller.location)
    replace(output, BytesIO(text.encode()))
    return Report([Row(say("Written to {file}.", file=str(output)))], {"file": str(output)})


def deliver_page(caller: Caller, page: Iterable[Block], output: Path | None) -> Report:
    lines = Screen(colour=False, width=80).lines(page)
    return deliver(caller, "".join(f"{line}\n" for line in lines), output)
