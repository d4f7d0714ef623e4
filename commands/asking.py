"""Commands that read the campaign and write nothing."""

import json
from collections.abc import Iterator

import click

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.menu import general_name
from campaign_journal.commands.spec.kit import (
    NAMES,
    assignments,
    at_most_one,
    command,
    seen_by_option,
)
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.history.ripple import changes
from campaign_journal.journal.index.entries import records
from campaign_journal.journal.rules.state import THE_CAMPAIGN, State
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import N_, Said, joined, quiet, say
from campaign_journal.projections import audit, data
from campaign_journal.projections.answer import Met
from campaign_journal.projections.log import log_page, story
from campaign_journal.projections.page import BLANK, Block, Row
from campaign_journal.projections.receipt import changes_grid
from campaign_journal.projections.sheet import values
from campaign_journal.projections.status import party_grid, status_page, troubles_page

_session = click.option("--session", type=int, metavar="N", help=N_("This session only."))


@command("status", "status")
@click.option("--all", "everyone", is_flag=True, help=N_("List every non-player character too."))
@seen_by_option
@click.pass_obj
def status(caller: Caller, everyone: bool, seen: tuple[str, ...] | None) -> Report:
    if viewer := caller.looking_as(seen):
        from campaign_journal.commands import onlooking

        return onlooking.status(caller, viewer)
    state = caller.look()
    return caller.report(
        status_page(state, everyone), lambda: data.status_data(state), remind=False
    )


@command("why", "why odile san", "why odile insanity")
@click.argument("who")
@click.argument("field", nargs=-1, required=True, metavar="FIELD")
@click.option("--all", "unfold", is_flag=True, help=N_("Every step, however long the history."))
@_session
@seen_by_option
@click.pass_obj
def why(
    caller: Caller,
    who: str,
    field: tuple[str, ...],
    unfold: bool,
    session: int | None,
    seen: tuple[str, ...] | None,
) -> Report:
    if viewer := caller.looking_as(seen):
        from campaign_journal.commands import onlooking

        return onlooking.why(caller, viewer, who, " ".join(field))
    found = audit.why(caller.campaign, who, " ".join(field))
    page = list(audit.why_page(found, unfold=unfold, session=session))
    if found.field.key in ("owed", "conflicts"):
        state = caller.look()
        subject = state.find_subject(who)
        waiting = state.troubled(found.field.key.removesuffix("s"))
        page[1:] = troubles_page(
            one for one in waiting if subject is state.campaign or subject.id in one.who
        )
    return caller.report(page, lambda: data.audit_data(found))


@command("log", "log --who odile --kind san", "log --grep cellar")
@click.option("--who", metavar="WHO", help=N_("Entries that concern this character."))
@_session
@click.option("--kind", metavar="COMMAND", help=N_("Entries recorded by this command."))
@click.option("--grep", metavar="TEXT", help=N_("Entries that mention this."))
@click.option(
    "--last", "-n", type=click.IntRange(1, 10**9), metavar="N", help=N_("Only the last N.")
)
@click.option("--raw", is_flag=True, help=N_("The events as they were appended."))
@seen_by_option
@click.pass_obj
def log(
    caller: Caller,
    raw: bool,
    who: str | None,
    session: int | None,
    kind: str | None,
    grep: str | None,
    last: int | None,
    seen: tuple[str, ...] | None,
) -> Report:
    if viewer := caller.looking_as(seen):
        from campaign_journal.commands import onlooking

        at_most_one(seen_by=True, raw=raw, kind=kind)
        return onlooking.log(caller, viewer, who, session, grep, last)
    campaign = caller.campaign
    if raw and not (who or kind or grep or session is not None):
        events = [data.event_data(event) for event in campaign.events(last=last)]
        return _raw(caller, events)
    if kind:
        kind = ",".join(general_name(one, campaign.game.key) or one for one in kind.split(","))
    found = story(campaign, who=who, session=session, kind=kind, grep=grep, last=last)
    if raw:
        numbers = {record.number for record in found}
        numbers |= {mending.number for record in found for mending in record.mendings}
        return _raw(caller, [data.event_data(campaign.story.log.get(n)) for n in sorted(numbers)])
    page = log_page(found) if found else [Row(quiet("No entry matches."))]
    return caller.report(page, lambda: [data.record_data(record) for record in found])


def _raw(caller: Caller, events: list[data.Data]) -> Report:
    rows = (Row(json.dumps(event, ensure_ascii=False)) for event in events)
    return caller.report(rows, lambda: events, remind=False)


@command("diff", "diff 12", "diff 12 40")
@click.argument("start", metavar="FROM")
@click.argument("end", metavar="[TO]", required=False)
@click.pass_obj
def diff(caller: Caller, start: str, end: str | None) -> Report:
    campaign = caller.campaign
    found = changes(campaign.state_at(start), campaign.state_at(end) if end else campaign.state)
    page: list[Block] = [changes_grid(found) if found else Row(quiet("No sheet changes."))]
    return caller.report(page, lambda: [data.change_data(change) for change in found])


@command(
    "replay",
    "replay --session 2",
    more=N_("The last one by default. In a terminal, Enter goes on and q stops."),
)
@_session
@click.pass_obj
def replay(caller: Caller, session: int | None) -> Report:
    campaign = caller.campaign
    steps = campaign.play_back(campaign.state.campaign["session"] if session is None else session)
    if caller.json:
        return Report(
            data=[
                data.RecordData.of(
                    records(outcome, state)[0], party=[values(state, who) for who in state.party]
                ).plain()
                for outcome, state in steps
            ]
        )
    page: list[Block] = []
    shown = ""
    for outcome, state in steps:
        page += log_page(records(outcome, state))
        party = party_grid(state)
        if (seen := str([list(map(str, row)) for row in party.rows])) != shown:
            page += [party._replace(indent=4), BLANK]
            shown = seen
        if caller.interactive:
            caller.tell(page)
            page = []
            if not caller.goes_on():
                break
    return caller.report(page, dict)


@command(
    "expect",
    "expect odile san=55 insanity=temporary",
    "expect campaign conflicts=0 owed=0",
    more=N_("It writes nothing. In a script, it sees the lines above it."),
)
@click.argument("who", type=NAMES)
@click.argument("fields", nargs=-1, required=True, metavar="FIELD=VALUE…")
@click.pass_obj
def expect(caller: Caller, who: tuple[str, ...], fields: tuple[str, ...]) -> Report:
    if wrong := list(_unmet(caller.campaign.state, who, assignments(fields))):
        raise Refused(joined(wrong, "\n"), code="unmet")
    return Report(data=Met(met=True).plain())


def _unmet(state: State, who: tuple[str, ...], expected: dict[str, str]) -> Iterator[Said]:
    for subject in [state.campaign] if fold(who[0]) in THE_CAMPAIGN else state.find_all(who):
        for typed, text in expected.items():
            field = state.find_field(subject, typed)
            unbounded = field.kind == "number" and not field.or_dice
            wanted = field.amount(text.strip()) if unbounded else field.parse(text)
            found = state.value(subject, field.key)
            if fold(wanted) != fold(found or "") if field.kind == "text" else wanted != found:
                yield say(
                    "{who}: expected {field} {wanted}, found {found}.",
                    who=subject.name.text or say("Campaign"),
                    field=field.word,
                    wanted=field.show(wanted),
                    found=field.show(found),
                )
