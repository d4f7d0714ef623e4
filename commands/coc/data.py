"""The lists of weapons and occupations, with the user's own file laid over ours."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import command
from campaign_journal.journal.words import N_, Said, joined, say, toned
from campaign_journal.projections.page import Grid, Row, dotted

if TYPE_CHECKING:
    from campaign_journal.journal.coc.catalogue import Catalogue

F = TypeVar("F", bound=Callable[..., Any])
USUAL = Path("cthulhu.toml")


def option(function: F) -> F:
    return click.option(
        "--data",
        envvar="JOURNAL_DATA",
        type=click.Path(readable=False),
        metavar="FILE",
        help=N_("Your own weapons, occupations and skills. By default, cthulhu.toml."),
    )(function)


def own(path: str | None) -> Catalogue:
    from campaign_journal.journal.coc.catalogue import Catalogue, read_catalogue

    return read_catalogue(Path(path or USUAL)) if path or USUAL.exists() else Catalogue()


def catalogue(path: str | None) -> Catalogue:
    from campaign_journal.journal.coc.catalogue import shipped

    return shipped() | own(path)


@command("weapons", "weapons")
@option
@click.pass_obj
def weapons(caller: Caller, data: str | None) -> Report:
    from campaign_journal.journal.coc.weapons import Arm, describe

    state, listed = caller.campaign.state, catalogue(data).weapons.values()
    rows: list[list[Said]] = []
    for one in listed:
        arm = Arm("", one.word, **one.figures)
        skill = state.game.field(state, arm.skill).word if "skill" in one.figures else ""
        ammo = say("ammo {n}", n=arm.ammo) if arm.ammo else None
        rows.append([toned("strong", one.word), skill, dotted([*describe(arm), ammo])])
    return caller.report([Grid(rows)], lambda: {one.word.en: one.figures for one in listed})


@command("occupations", "occupations", "occupations librarian")
@click.argument("occupation", required=False)
@option
@click.pass_obj
def occupations(caller: Caller, occupation: str | None, data: str | None) -> Report:
    from campaign_journal.journal.coc.occupations import show_slots

    state, known = caller.campaign.state, catalogue(data)
    listed = [known.occupation(occupation)] if occupation else list(known.occupations.values())
    rows = []
    for one in listed:
        terms = one.figures
        credit = say("Credit Rating {low} to {high}", low=terms.credit[0], high=terms.credit[1])
        rows.append(Row(dotted([toned("strong", one.word), terms.formula(), credit])))
        rows.append(Row(joined(show_slots(state, terms.skills)), indent=2))
    return caller.report(rows, lambda: {one.word.en: one.figures.model_dump() for one in listed})
