"""`init`, which opens the campaign's file, and `option`, which alone is a report."""

from typing import Any

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.derive import wrapping
from campaign_journal.journal import common
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.common.setup import house_rule
from campaign_journal.journal.words import Said, joined, quiet, toned
from campaign_journal.projections.page import Grid


@wrapping(common.Init)
def init(caller: Caller, values: dict[str, Any]) -> common.Init:
    values.setdefault("lang", caller.language or "en")
    if caller.opened is None:
        caller.adopt(Campaign.blank(caller.location, values["system"]), values["lang"])
    return common.Init(**values)


init.records = False


@wrapping(common.Option, asks=True)
def option(caller: Caller, values: dict[str, Any]) -> common.Option | Report:
    if values:
        return common.Option(**values)
    state = caller.campaign.state
    options = state.game.options
    rows: list[list[Said]] = []
    for key, spec in options.items():
        rule = f" ({spec.rule})" if spec.rule else ""
        choices = quiet(
            "{meaning}{rule}: {choices}",
            meaning=spec.word,
            rule=rule,
            choices=joined(str(house_rule(spec, one)).partition("=")[2] for one in spec.choices),
        )
        rows.append([toned("strong", house_rule(spec, state.option(key))), choices])
    return caller.report([Grid(rows)], lambda: {key: state.option(key) for key in options})
