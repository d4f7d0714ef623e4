"""`init`, which opens the campaign's file, and the list of its house rules."""

from typing import Any

import click

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.derive import wrapping
from campaign_journal.commands.spec.kit import command
from campaign_journal.journal import common
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.common.setup import house_rule
from campaign_journal.journal.words import Said, joined, quiet, toned
from campaign_journal.projections.answer import OptionsData
from campaign_journal.projections.page import Grid


@wrapping(common.Init)
def init(caller: Caller, values: dict[str, Any]) -> common.Init:
    values.setdefault("lang", caller.language or "en")
    if caller.opened is None:
        caller.adopt(Campaign.blank(caller.location, values["system"]), values["lang"])
    return common.Init(**values)


init.records = False


@command("options", "options")
@click.pass_obj
def options(caller: Caller) -> Report:
    state = caller.campaign.state
    rows: list[list[Said]] = []
    for key, spec in state.game.options.items():
        rule = f" ({spec.rule})" if spec.rule else ""
        choices = quiet(
            "{meaning}{rule}: {choices}",
            meaning=spec.word,
            rule=rule,
            choices=joined(str(house_rule(spec, one)).partition("=")[2] for one in spec.choices),
        )
        rows.append([toned("strong", house_rule(spec, state.option(key))), choices])
    chosen = {key: state.option(key) for key in state.game.options}
    return caller.report([Grid(rows)], lambda: OptionsData(chosen).model_dump())
