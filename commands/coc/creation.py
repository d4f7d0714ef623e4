"""The commands that lay the user's own file over our lists."""

from typing import Any

import click

from campaign_journal.commands.caller import Caller
from campaign_journal.commands.coc import data
from campaign_journal.commands.spec.derive import wrapping
from campaign_journal.commands.spec.kit import NAMES, Command
from campaign_journal.journal import coc
from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.words import N_, say


@wrapping(coc.Create, asks=True)
@click.option("--formula", metavar="TEXT", help=N_("For an occupation of your own: its points."))
@click.option("--credit", metavar="N-N", help=N_("Its range of Credit Rating."))
@click.option("--skills", type=NAMES, metavar="SKILL", help=N_("Its skills."))
@data.option
def create(caller: Caller, values: dict[str, Any], **given: Any) -> coc.Create:
    from campaign_journal.journal.coc.occupations import Occupation

    path = given.pop("data", None)
    values["bases"] = data.own(path).bases | values.get("bases", {})
    if values.get("archetype") and not values.get("archetype_skills"):
        values |= data.own(path).archetype(caller.campaign.state, values)
    if len(given) == 3:
        values["terms"] = Occupation.read(given["formula"], given["credit"], list(given["skills"]))
    elif given:
        raise click.UsageError(
            str(say("An occupation of your own needs --formula, --credit and --skills."))
        )
    if values.keys() >= {"name", "age", "occupation"}:
        return data.own(path).employ(caller.campaign.state, coc.Create(**values))
    if not caller.interactive:
        raise click.UsageError(str(say("Outside a terminal, give a name, --age and --occupation.")))
    from campaign_journal.commands.coc.interview import Interview

    return Interview(
        caller, data.catalogue(path), {"fields": (), "share": {}, "buy": {}, **values}
    ).run()


def _with_own_lists(action: type[Action]) -> Command:
    @wrapping(action)
    @data.option
    def wrapper(caller: Caller, values: dict[str, Any], **given: Any) -> Action:
        return data.own(given.get("data")).lay_over(caller.campaign.state, action(**values))

    return wrapper


points = _with_own_lists(coc.Points)
skill = _with_own_lists(coc.Skill)
weapon = _with_own_lists(coc.Weapon)
talent = _with_own_lists(coc.Talent)
table = _with_own_lists(coc.Consult)
phobia = _with_own_lists(coc.Phobia)
mania = _with_own_lists(coc.Mania)
