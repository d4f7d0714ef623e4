"""What release 0.1.0 wrote by hand for Call of Cthulhu."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from campaign_journal.commands.coc import interview
from campaign_journal.commands.spec.kit import OneOf, at_most_one
from campaign_journal.former import cli
from campaign_journal.journal import coc
from campaign_journal.journal.coc.levels import WORDS
from campaign_journal.journal.common import Ruling
from campaign_journal.journal.rules.inputs import spell_field, spell_value

FRENCH, LEVEL = cli.french("coc"), OneOf(WORDS)
result, against = cli.options(coc.Roll, "result"), cli.options(coc.Roll, "against")
summary, difficulties = cli.options(coc.San, "summary"), cli.options(coc.Roll, "difficulty")
extra_dice = cli.options(coc.Roll, "bonus", "penalty")
other_side = cli.options(coc.Oppose, "other_bonus", "other_penalty", "other_result")


def difficulty(given: dict[str, Any]) -> str:
    chosen = at_most_one(
        hard=given.pop("hard"), extreme=given.pop("extreme"), against=given.get("against")
    )
    return chosen if chosen in ("hard", "extreme") else "regular"


def rulings(typed: Sequence[str]) -> Any:
    return interview.rulings(typed)


def shares(typed: Sequence[str]) -> Any:
    return interview.shares(typed)


def purchases(typed: Sequence[str]) -> Any:
    return interview.purchases(typed)


def spell_rulings(rulings: Iterable[Ruling], words: dict[str, str]) -> list[str]:
    return [spell_field(one.field, words) + one.how + spell_value(one.value) for one in rulings]


def spell_bases(bases: Mapping[str, int]) -> list[str]:
    return [word for key, base in bases.items() for word in ("--base", f"{key}={base}")]


class Interview(interview.Interview):
    def __init__(self, desk: Any, catalogue: Any, given: dict[str, Any]) -> None:
        super().__init__(desk, catalogue, given)


__getattr__ = cli.commands_of("coc")
