"""The lists of weapons and occupations, with the user's own file laid over ours."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import command
from campaign_journal.journal.words import N_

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
        help=N_("Your own lists and tables. By default, cthulhu.toml."),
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
    from campaign_journal.projections.coc.lists import WeaponsData, weapons_grid

    listed = catalogue(data).weapons.values()
    return caller.report(
        [weapons_grid(caller.campaign.state, listed)],
        lambda: WeaponsData({one.word.en: one.figures for one in listed}).model_dump(),
    )


@command("occupations", "occupations", "occupations librarian")
@click.argument("occupation", required=False)
@option
@click.pass_obj
def occupations(caller: Caller, occupation: str | None, data: str | None) -> Report:
    from campaign_journal.projections.coc.lists import OccupationsData, occupations_page

    state, known = caller.campaign.state, catalogue(data)
    listed = [known.occupation(occupation)] if occupation else list(known.occupations.values())
    return caller.report(
        occupations_page(state, listed),
        lambda: OccupationsData({one.word.en: one.figures for one in listed}).model_dump(),
    )
