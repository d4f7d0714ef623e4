"""What chases share with manoeuvres: who drives what, and what a mishap costs."""

from campaign_journal.journal.coc.blows import Blow, land
from campaign_journal.journal.coc.keys import RUNNER
from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import counted, say, toned

DRIVE = "drive-auto"


def body(table: Table, who: Character) -> Character:
    """The vehicle that they drive in a chase, or else themselves."""
    vehicle = RUNNER in who and who[RUNNER]["vehicle"]
    return table.character(vehicle) if vehicle else who


def delay(table: Table, who: Character, rule: str) -> None:
    """P4 and P5: 1D3 movement actions, carried into the next round if need be."""
    lost = table.roll(dice("1d3"), "delay", who)
    table.set(who, "actions", max(-99, who["actions"] - lost), rule)
    news = counted("loses {n} movement action", "loses {n} movement actions", lost)
    table.tell(who, who.name, toned("bad", news))
    if who["actions"] < 0:
        table.add(say("{n} carried over", n=-who["actions"]))


def knock(table: Table, who: Character, damage: str) -> None:
    if damage:
        points = max(0, table.amount(dice(damage), "damage", who))
        land(table, who, Blow(points, say("{n} damage", n=points)))
