"""`experience` and `madness`."""

from typing import Any

import click

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import NAMES, command


@command("experience", "experience", "experience odile")
@click.argument("who", type=NAMES, default="all")
@click.pass_obj
def experience(caller: Caller, who: tuple[str, ...]) -> Report:
    from campaign_journal.projections.coc.experience import Success, experience, experience_page

    def data(successes: list[Success]) -> list[dict[str, Any]]:
        return [{"skill": s.skill, "entry": s.entry, "reason": str(s.reason)} for s in successes]

    found = [experience(caller.campaign, one.id) for one in caller.campaign.state.find_all(who)]
    return caller.report(
        (row for one in found for row in experience_page(one)),
        lambda: [
            {"who": one.who.text, "ticked": data(one.ticked), "unticked": data(one.unticked)}
            for one in found
        ],
    )


@command("madness", "madness", "madness odile")
@click.argument("who", type=NAMES, default="all")
@click.pass_obj
def madness(caller: Caller, who: tuple[str, ...]) -> Report:
    from campaign_journal.projections.coc.madness import Stage, madness, madness_page

    def data(stage: Stage | None) -> dict[str, Any] | None:
        return {"is": stage.key, "since": stage.entry, "ends": str(stage.ends)} if stage else None

    state = caller.campaign.state
    people = state.find_all(who)
    return caller.report(
        (row for one in people for row in madness_page(state, one)),
        lambda: [
            {
                "who": one["name"],
                "san": found.san,
                "insanity": data(found.insanity),
                "phase": data(found.phase),
            }
            for one in people
            for found in [madness(state, one)]
        ],
    )
