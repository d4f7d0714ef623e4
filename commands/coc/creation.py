"""The commands that lay the user's own weapons, occupations and skills over ours."""

from typing import Any

import click

from campaign_journal.commands.caller import Caller
from campaign_journal.commands.coc import data
from campaign_journal.commands.spec.derive import wrapping
from campaign_journal.commands.spec.kit import NAMES
from campaign_journal.journal import coc
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import N_, say


def _with_bases(values: dict[str, Any], path: str | None) -> dict[str, Any]:
    listed = {one.word.en: one.figures for one in data.own(path).skills.values()}
    return {**values, "bases": listed | values.get("bases", {})}


@wrapping(coc.Create, asks=True)
@click.option("--formula", metavar="TEXT", help=N_("For an occupation of your own: its points."))
@click.option("--credit", metavar="N-N", help=N_("Its range of Credit Rating."))
@click.option("--skills", type=NAMES, metavar="SKILL", help=N_("Its skills."))
@data.option
def create(caller: Caller, values: dict[str, Any], **given: Any) -> coc.Create:
    from campaign_journal.journal.coc.occupations import Occupation

    path = given.pop("data", None)
    values = _with_bases(values, path)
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


@wrapping(coc.Points)
@data.option
def points(caller: Caller, values: dict[str, Any], **given: Any) -> coc.Points:
    return coc.Points(**_with_bases(values, given.get("data")))


@wrapping(coc.Skill)
@data.option
def skill(caller: Caller, values: dict[str, Any], **given: Any) -> coc.Skill:
    if one := data.own(given.get("data")).skills.get(fold(values["name"])):
        values = {"base": one.figures, **values, "name": one.word.en}
    return coc.Skill(**values)


@wrapping(coc.Weapon)
@data.option
def weapon(caller: Caller, values: dict[str, Any], **given: Any) -> coc.Weapon:
    return data.own(given.get("data")).arm(caller.campaign.state, coc.Weapon(**values))
