"""D10: the ways to make an attack, and what each adds."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from pydantic import Field

from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.events import Action, Named
from campaign_journal.journal.rules.inputs import Flag
from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg.ammunition import BONUS, BURSTS
from campaign_journal.journal.torg.checks import Test
from campaign_journal.journal.torg.flags import Number
from campaign_journal.journal.torg.skills import CLOSE_COMBAT
from campaign_journal.journal.words import Said, Word, say

DARKNESS = {
    "dim": Word("dim", "pénombre"),
    "dark": Word("dark", "sombre"),
    "pitch": Word("pitch black", "noir"),
}
VITAL = 4


class Tactics(Action):
    all_out: Annotated[
        bool, Flag("--totale --attaque-totale", "Hand to hand: +4, and they are very vulnerable.")
    ] = False
    aim: Annotated[bool, Flag("--visée --viser", "They took aim: +4.")] = False
    burst: Annotated[
        Literal["short", "long", "heavy"] | None,
        Flag("--rafale", "+2, +4 or +6, for 3, 7 or 50 rounds.", BURSTS),
    ] = None
    blind: Annotated[bool, Flag("--au-jugé", "Blind fire: −6.")] = False
    dark: Annotated[
        Literal["dim", "dark", "pitch"] | None, Flag("--obscurité", "−2, −4 or −6.", DARKNESS)
    ] = None
    vital: Annotated[bool, Flag("--vital", "A vital hit: 4 more damage.")] = False
    cover: Annotated[Number, Flag("--couvert", "What cover adds to toughness.")] = 0
    into: Annotated[
        tuple[Named, ...],
        Flag("--mêlée", "The others in a melee that the shot goes into.", takes.WHO),
    ] = Field(default=(), max_length=100)

    def tactics(self, table: Table, skill: str) -> Iterator[tuple[Said, int]]:
        close = skill in CLOSE_COMBAT
        if self.all_out and not close:
            table.forbid(say("An all-out attack is made hand to hand."), "D10")
        if close and (self.aim or self.burst or self.into):
            table.forbid(say("Aiming, bursts and firing into a melee are for shots."), "D10")
        if self.all_out:
            yield say("all-out"), 4
        if self.aim:
            yield say("aim"), 4
        if self.burst:
            yield say("{size} burst", size=BURSTS[self.burst]), BONUS[self.burst]
        if self.blind:
            yield say("blind fire"), -6
        if self.dark:
            yield say("darkness"), -2 - 2 * list(DARKNESS).index(self.dark)

    def bystanders(self, table: Table, involved: Collection[str]) -> list[Character]:
        """The living in that melee, but for those who shoot and those who are shot at."""
        others = [table.character(one) for one in self.into if one not in involved]
        others = [one for one in others if not one["dead"]]
        if self.into and not others:
            table.forbid(say("Nobody else in that melee could take the shot."), "D10")
        return others


def astray(table: Table, test: Test, others: list[Character]) -> Character | None:
    """Who takes the hit in the target's place, on an odd die total."""
    if others and test.level and not test.first:
        table.forbid(say("A shot into a melee needs its die, which says whom it hits."), "D10")
    if not (others and test.level and test.rolled % 2):
        return None
    drawn = table.roll(dice(f"1d{len(others)}"), "stray", test.who) if others[1:] else 1
    return others[drawn - 1]
