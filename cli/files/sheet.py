"""`sheet`."""

from pathlib import Path

import click

from campaign_journal.cli.files.documents import deliver, deliver_page, document_options, form_for
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import at_most_one, command, seen_by_option
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.words import N_, say
from campaign_journal.projections.answer import SheetData
from campaign_journal.projections.sheet import sheet_page, values
from campaign_journal.projections.viewer import own_sheet, seen_by


@command("sheet", "sheet odile", "sheet odile --at 12 --as-known", "sheet odile -o odile.html")
@click.argument("who")
@click.option("--at", metavar="ENTRY", help=N_("As it stood after this entry."))
@click.option("--as-known", is_flag=True, help=N_("With --at: leave out corrections made later."))
@click.option("--gm", is_flag=True, help=N_("Put secrets on the page to print too."))
@document_options("text", "html")
@seen_by_option
@click.pass_obj
def sheet(
    caller: Caller,
    who: str,
    at: str | None,
    as_known: bool,
    gm: bool,
    form: str | None,
    output: Path | None,
    templates: Path | None,
    seen: tuple[str, ...] | None,
) -> Report:
    viewer = caller.looking_as(seen)
    at_most_one(seen_by=viewer, gm=gm)
    now = caller.campaign.state
    state = now if at is None else caller.campaign.state_at(at, as_known=as_known)
    if viewer:
        now, state = seen_by(now, viewer), seen_by(state, viewer)
        own_sheet(now, viewer, who)
    try:
        character = state.find(who)
    except Refused:
        today = now.find(who)  # they may have had another name then
        if today.id not in state.characters:
            raise Refused(say("{who} is not in the story at this point.", who=today.name)) from None
        character = state.characters[today.id]
    if form_for(form, output, "text") == "html":
        from campaign_journal.projections.recap.printable_sheet import sheet_html

        return deliver(caller, sheet_html(state, character, templates, gm=gm), output)
    if output:
        return deliver_page(caller, sheet_page(state, character), output)
    return caller.report(
        sheet_page(state, character),
        lambda: SheetData(values(state, character)).model_dump(),
        remind=not viewer,
    )
