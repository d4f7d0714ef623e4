"""The lists of weapons and occupations, as pages and as data."""

from collections.abc import Iterable, Iterator

from campaign_journal.journal.coc.catalogue import Listed
from campaign_journal.journal.coc.keys import Figures
from campaign_journal.journal.coc.occupations import Occupation, show_slots
from campaign_journal.journal.coc.weapons import Arm, describe
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import Said, joined, say, toned
from campaign_journal.projections.answer import Keyed
from campaign_journal.projections.page import Grid, Row, dotted


class WeaponsData(Keyed[dict[str, bool | int | str]]):
    """Each weapon's figures, by its English name."""


class OccupationsData(Keyed[Occupation]):
    """Each occupation's terms, by its English name."""


def weapons_grid(state: State, listed: Iterable[Listed[Figures]]) -> Grid:
    rows: list[list[Said]] = []
    for one in listed:
        arm = Arm("", one.word, **one.figures)
        skill = state.game.field(state, arm.skill).word if "skill" in one.figures else ""
        ammo = say("ammo {n}", n=arm.ammo) if arm.ammo else None
        rows.append([toned("strong", one.word), skill, dotted([*describe(arm), ammo])])
    return Grid(rows)


def occupations_page(state: State, listed: Iterable[Listed[Occupation]]) -> Iterator[Row]:
    for one in listed:
        terms = one.figures
        credit = say("Credit Rating {low} to {high}", low=terms.credit[0], high=terms.credit[1])
        yield Row(dotted([toned("strong", one.word), terms.formula(), credit]))
        yield Row(joined(show_slots(state, terms.skills)), indent=2)
