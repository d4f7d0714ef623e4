"""D12: rounds, bursts and jams."""

from typing import Annotated, Self

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Title, Who
from campaign_journal.journal.rules.inputs import Argument, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg import figures, weapons
from campaign_journal.journal.torg.checks import actor
from campaign_journal.journal.words import Said, Word, counted, good, quiet, say

BURSTS = {
    "short": Word("short", "courte"),
    "long": Word("long", "longue"),
    "heavy": Word("heavy", "nourrie"),
}
BONUS = {"short": 2, "long": 4, "heavy": 6}
ROUNDS = {None: 1, "short": 3, "long": 7, "heavy": 50}  # for each target
JAMS_ON = 2


def capacity(who: Character, weapon: str) -> int:
    return figures.number(who.get(f"weapon:{weapon}", ""), "ammo")


def left(who: Character, weapon: str) -> Said:
    return quiet("ammo {n}", n=f"{who[f'ammo:{weapon}']}/{capacity(who, weapon)}")


def fire(table: Table, who: Character, weapon: str, rounds: int) -> None:
    name, held = table.state.word(f"weapon:{weapon}"), who[f"ammo:{weapon}"]
    cause: Said = ""
    if who[f"jammed:{weapon}"]:
        cause = say("{weapon} is jammed.", weapon=name)
    elif capacity(who, weapon) and held < rounds:
        cause = counted(
            "{weapon} holds {n} round, and this takes {cost}.",
            "{weapon} holds {n} rounds, and this takes {cost}.",
            held,
            weapon=name,
            cost=rounds,
        )
    if cause:
        command = step("reload", who=who, weapon=weapon)
        way_out = say("To make it ready: {command}", command=command)
        table.forbid(cause, "D12", None if 0 < capacity(who, weapon) < rounds else way_out)
    if capacity(who, weapon):
        table.change(who, f"ammo:{weapon}", -rounds, "D12")


def _wanting(who: Character, weapon: str) -> bool:
    return bool(who[f"jammed:{weapon}"] or who[f"ammo:{weapon}"] < capacity(who, weapon))


class Reload(Action):
    kind = "torg.reloaded"
    verb = "reload"
    usage = Usage("recharger", "Reload a weapon, and clear its jam.", "reload kaya carbine")
    who: Who
    weapon: Annotated[Title, Argument(takes.WEAPON)] = ""

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        if self.weapon:
            return self.but(who=who.id, weapon=weapons.find_weapon(state, who, self.weapon))
        wanting = [key for key in who.members("weapon") if _wanting(who, key)]
        if len(wanting) != 1:
            command = step("reload", who=who, weapon=...)
            raise Refused(say("Say which weapon: {command}", command=command), rule="D12")
        return self.but(who=who.id, weapon=wanting[0])

    def apply(self, table: Table) -> None:
        who, name = actor(table, self.who), table.state.word(f"weapon:{self.weapon}")
        if not _wanting(who, self.weapon):
            table.forbid(say("That would change nothing for {who}.", who=who.name), "D12")
        table.set(who, f"jammed:{self.weapon}", None, "D12")
        table.set(who, f"ammo:{self.weapon}", capacity(who, self.weapon) or None, "D12")
        table.tell(who, who.name, name, good("ready to fire"))
        if capacity(who, self.weapon):
            table.add(left(who, self.weapon))
