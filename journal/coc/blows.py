"""F3: the damage of a hit, hand to hand or at range."""

from typing import NamedTuple

from campaign_journal.journal.coc.checks import Test, score_of
from campaign_journal.journal.coc.levels import MOST_DICE, Level
from campaign_journal.journal.coc.weapons import Arm
from campaign_journal.journal.coc.wounds import hurt
from campaign_journal.journal.rules.dice import Sum, dice
from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import Said, joined, quiet, say


class Blow(NamedTuple):
    points: int
    how: Said


def net(bonus: int) -> int:
    """T3: extra dice cancel, and two are the most."""
    return max(-MOST_DICE, min(bonus, MOST_DICE))


def skill_with(table: Table, who: Character, arm: Arm) -> int:
    return arm.score or score_of(table, who, arm.skill)


def is_extreme(test: Test) -> bool:
    """An extreme success counts only if it is more than the test called for."""
    return test.level >= Level.EXTREME and test.level > test.difficulty


def damage_dice(arm: Arm, band: int) -> Sum:
    """`band` is 0 within base range, 1 to twice, 2 beyond."""
    bands = arm.damage.split("/")
    return dice(bands[min(band, len(bands) - 1)])


def roll_blow(
    table: Table,
    who: Character,
    arm: Arm,
    *,
    extreme: bool = False,
    band: int | None = None,
    about: str = "",
    rolls_again: bool = True,
) -> Blow:
    """What a weapon deals. A shot has a range `band`, and by default no damage bonus."""
    thrown = damage_dice(arm, band or 0)
    share = arm.db or ("full" if band is None else "none")
    bonus = dice("0" if share == "none" else who.get("db", "0"))

    def throw() -> int:
        if not thrown.sides:
            return thrown.plus
        return table.roll(
            thrown, "damage", who, about, purpose=say("damage ({weapon})", weapon=arm.name)
        )

    parts = [thrown.most if extreme else throw()]
    if extra := bonus.most if extreme else table.amount(bonus, "db", who, about):
        parts.append(int(extra / 2) if share == "half" else extra)
    if extreme and arm.impale and rolls_again:
        parts.append(throw())
    points = max(0, sum(parts))
    if len(parts) > 1:
        terms = " + ".join(map(str, parts)).replace("+ -", "− ")
        how: Said = say("{n} damage ({terms})", n=points, terms=terms)
    else:
        how = say("{n} damage", n=points)
    if extreme:
        how = joined([say("impaling blow") if arm.impale else say("full force"), how], " · ")
    return Blow(points, how)


def attest(
    table: Table, kind: str, who: Character, target: Character | None, arm: Arm, worked: bool
) -> None:
    means, word = (f"weapon:{arm.key}", arm.name) if arm.key else ("", "")
    table.attest(kind, who, target, worked=worked, means=means, word=word)


def land(
    table: Table, target: Character, blow: Blow, about: str = "", *, armour: bool = True
) -> None:
    table.tell(target, target.name, blow.how)
    if "hp" in target or target["vehicle"]:
        hurt(table, target, blow.points, about=about, armour=armour)
    else:
        table.add(quiet("no {field} on the sheet: the Keeper decides", field=table.word("hp")))
