"""`experience` and `madness`."""

import click

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import NAMES, command


@command("experience", "experience", "experience odile")
@click.argument("who", type=NAMES, default="all")
@click.pass_obj
def experience(caller: Caller, who: tuple[str, ...]) -> Report:
    from campaign_journal.projections.coc.experience import (
        ExperienceData,
        experience,
        experience_page,
    )

    found = [experience(caller.campaign, one.id) for one in caller.campaign.state.find_all(who)]
    return caller.report(
        (row for one in found for row in experience_page(one)),
        lambda: [ExperienceData.read(one).plain() for one in found],
    )


@command("madness", "madness", "madness odile")
@click.argument("who", type=NAMES, default="all")
@click.pass_obj
def madness(caller: Caller, who: tuple[str, ...]) -> Report:
    from campaign_journal.projections.coc.madness import MadnessData, madness, madness_page

    state = caller.campaign.state
    people = state.find_all(who)
    return caller.report(
        (row for one in people for row in madness_page(state, one)),
        lambda: [MadnessData.read(madness(state, one), who=one["name"]).plain() for one in people],
    )
