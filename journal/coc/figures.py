"""What weapons, books and spells share: a name, and figures typed as `FIELD=VALUE`."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field as Input

from campaign_journal.journal.common.rulings import Value
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.events import Action, Named
from campaign_journal.journal.rules.fields import Field
from campaign_journal.journal.rules.inputs import Argument
from campaign_journal.journal.text.names import pick
from campaign_journal.journal.words import say


def read_figures(figures: Iterable[Field], typed: Mapping[str, Any]) -> dict[str, Any]:
    """The values as they are stored, by key."""
    known = {figure.key: figure for figure in figures}
    names = {key: [key, *figure.spellings] for key, figure in known.items()}
    found: dict[str, Any] = {}
    for name, value in typed.items():
        key = pick(name, names, say("There is no figure called “{typed}”.", typed=name))
        if key in found:
            raise Refused(say("{field} is given twice.", field=known[key].word))
        found[key] = known[key].parse(value)
    return found


def harm(typed: str) -> str:
    """Dice or a number that is taken from someone, as it is stored."""
    thrown = dice(typed)
    if thrown.most < 0:
        raise Refused(
            say("“{typed}” is below zero.", typed=typed), say("Write it as 3, 1d6 or 2d6+1.")
        )
    return thrown.expression


class Described(Action):
    """Once resolved it holds every figure, so that replay reads no file."""

    name: Annotated[Named, Argument(takes.NAME)]
    fields: Annotated[dict[Named, Value], Argument(takes.FIGURES, shown="[FIELD=VALUE]…")] = Input(
        default={}, max_length=20
    )
