"""F7 and F9: aiming, reloading and clearing a jam."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field

from campaign_journal.journal.coc import turns
from campaign_journal.journal.coc.chances import what_next
from campaign_journal.journal.coc.checks import able, actor
from campaign_journal.journal.coc.flags import Some
from campaign_journal.journal.coc.weapons import (
    Arm,
    arms_of,
    at_hand,
    best_of,
    find_weapon,
    last_of,
    wield,
)
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Title, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import Said, good, joined, quiet, say


def ranged_weapon(state: State, who: Character, typed: str) -> str:
    """The one that is named, or else their only one, or their usual one (F11)."""
    if typed:
        return find_weapon(state, who, typed)
    arms = [arm for arm in arms_of(state, who) if arm.is_ranged]
    if not arms:
        raise Refused(
            say("{who} has nothing to shoot with.", who=who.name),
            say("To give it: {command}", command=step("weapon", who=who, name=...)),
        )
    arms = [arm for arm in arms if not who[f"dropped:{arm.key}"]] or arms[:1]
    if usual := last_of(who, [arm.key for arm in arms]) or (
        who["npc"] and best_of(state, who, arms)
    ):
        return usual
    if len(arms) > 1:
        raise Refused(
            say("{who} has several weapons.", who=who.name),
            say("Choose from {names}.", names=joined(arm.name for arm in arms)),
        )
    return arms[0].key


def show_ammo(who: Character, arm: Arm) -> Said:
    return say("ammo {n}/{most}", n=who[f"ammo:{arm.key}"], most=arm.ammo)


class _Handling(Action):
    who: Who
    weapon: Annotated[Title, Argument(takes.WEAPON)] = ""

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        return self.but(who=who.id, weapon=ranged_weapon(state, who, self.weapon))

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return what_next(state, outcome)


class Reload(Action):
    """Several who are named with no weapon each reload all that they hold."""

    kind = "coc.reloaded"
    verb = "reload"
    usage = Usage("recharger", "Reload a weapon.", "reload odile revolver", "reload all")
    who: Some
    weapon: Annotated[Title, Argument(takes.WEAPON)] = ""
    count: Annotated[int | None, Flag("--nombre", "By default, until it is full.")] = Field(
        default=None, ge=1, le=9999
    )

    def resolve(self, state: State) -> Self:
        people = state.find_all(self.cast())
        if len(people) > 1 and not self.weapon:
            armed = [who for who in people if turns.can_act(who) and _magazines(state, who)]
            if armed:
                return self.but(who=tuple(who.id for who in armed))
        key = ranged_weapon(state, people[0], self.weapon)
        return self.but(who=tuple(who.id for who in people), weapon=key)

    def apply(self, table: Table) -> None:
        for who in table.members(self.cast()):
            for key in [self.weapon] if self.weapon else _magazines(table.state, who):
                self._reload(table, able(table, who), wield(table, who, key, by_choice=False))
            turns.act(table, who)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return what_next(state, outcome)

    def _reload(self, table: Table, who: Character, arm: Arm) -> None:
        ammo = f"ammo:{arm.key}"
        room = max(0, arm.ammo - who[ammo])
        if not arm.ammo:
            table.forbid(
                say("{weapon} has no magazine.", weapon=arm.name), "F9", say("Give it ammo=N.")
            )
        table.change(who, ammo, min(room, self.count or room), "F9")
        table.tell(
            who,
            who.name,
            arm.name,
            say("reloads") if room else quiet("already full"),
            show_ammo(who, arm),
        )


def _magazines(state: State, who: Character) -> list[str]:
    return [arm.key for arm in at_hand(state, who) if arm.ammo]


class Unjam(_Handling):
    kind = "coc.unjammed"
    verb = "unjam"
    usage = Usage("désenrayer", "Clear a jammed weapon.", "unjam odile revolver")

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        arm = wield(table, who, self.weapon, by_choice=False)
        if not who[f"jammed:{arm.key}"]:
            table.forbid(say("{weapon} is not jammed.", weapon=arm.name), "F9")
        table.set(who, f"jammed:{arm.key}", False, "F9")
        table.tell(who, who.name, arm.name, good("clears the jam"))
        turns.act(table, who)


class Aim(Action):
    """F7. It holds until they attack or are hurt."""

    kind = "coc.aimed"
    verb = "aim"
    usage = Usage(
        "viser",
        "Take aim for a round.",
        "aim odile",
        more="It holds until they attack or are hurt.",
    )
    who: Who

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        table.set(who, "aiming", True, "F7")
        table.tell(who, who.name, say("takes aim"), quiet("a bonus die on the next shot"))
        turns.act(table, who)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return what_next(state, outcome)
