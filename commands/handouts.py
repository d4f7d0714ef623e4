"""`handout`, whose picture or PDF is read before its entry is recorded."""

from pathlib import Path
from typing import Any

import click

from campaign_journal.commands.caller import Caller
from campaign_journal.commands.spec.derive import wrapping
from campaign_journal.journal import limits
from campaign_journal.journal.common import Handout
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.text.files import reason
from campaign_journal.journal.words import N_, say


@wrapping(Handout)
@click.option(
    "--file",
    type=click.Path(readable=False),
    metavar="FILE",
    help=N_("A picture or a PDF, which is copied into the campaign."),
)
def handout(caller: Caller, values: dict[str, Any], file: str | None = None) -> Handout:
    if not file:
        return Handout(**values, attached="" if file is None else Handout.NO_FILE)
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(limits.HANDOUT_BYTES + 1)
    except OSError as error:
        cause = say("{file} cannot be read: {error}.", file=file, error=reason(error))
        raise Refused(cause) from error
    return Handout(**values, attached=caller.campaign.story.log.attach(data))
