"""F12: weapons that are dropped, picked up, handed over or taken from the fallen."""

from collections.abc import Iterator
from typing import Annotated, Self

from campaign_journal.journal.coc import turns
from campaign_journal.journal.coc.checks import actor
from campaign_journal.journal.coc.keys import ARM
from campaign_journal.journal.coc.weapons import (
    OF_A_WEAPON,
    arm_of,
    arms_of,
    at_hand,
    best_of,
    find_weapon,
    last_of,
)
from campaign_journal.journal.common.belongings import move
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Named, Title, Who
from campaign_journal.journal.rules.fields import cents
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import matches, pick
from campaign_journal.journal.words import Said, bad, joined, say


def in_hand(state: State, who: Character) -> str:
    """What they would drop. Empty if they hold nothing."""
    arms = [arm for arm in at_hand(state, who) if not arm.is_natural]
    return last_of(who, [arm.key for arm in arms]) or best_of(state, who, arms)


def _check_loose(table: Table, who: Character, key: str) -> Said:
    arm = arm_of(table.state, who, key)
    if arm.is_natural:
        table.forbid(
            say("{weapon} is a part of {who}.", weapon=arm.name, who=who.name),
            "F12",
            say("If it is not, give the weapon natural=no."),
        )
    return arm.name


def drop(table: Table, who: Character, key: str) -> None:
    name = _check_loose(table, who, key)
    if who[f"dropped:{key}"]:
        table.forbid(say("{who} has dropped {weapon}.", who=who.name, weapon=name), "F12")
    table.set(who, f"dropped:{key}", True, "F12")
    table.set(who, "aiming", False, "F7")
    table.tell(who, who.name, bad("drops {weapon}", weapon=name))


def hand_over(table: Table, who: Character, other: Character, key: str) -> Said:
    """It goes with its ammunition and its jam, but not with a creature's own score. Returns its name."""
    name = _check_loose(table, who, key)
    if ARM + key in other:  # a sheet holds one weapon of a name
        move(table, other, str(name), 1)
    else:
        table.set(other, ARM + key, {k: v for k, v in who[ARM + key].items() if k != "score"})
        for family in ("weapon:", "ammo:", "jammed:"):
            table.set(other, family + key, who.get(family + key), "F12")
    for family in OF_A_WEAPON:
        table.set(who, family + key, None, "F12")
    return name


class Drop(Action):
    kind = "coc.weapon-dropped"
    verb = "drop"
    usage = Usage(
        "lâcher",
        "Let go of a weapon.",
        "drop odile revolver",
        more="By default, the one in their hand.",
    )
    who: Who
    weapon: Annotated[Title, Argument(takes.WEAPON)] = ""

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        key = find_weapon(state, who, self.weapon) if self.weapon else in_hand(state, who)
        if not key:
            raise Refused(say("{who} holds no weapon.", who=who.name), rule="F12")
        return self.but(who=who.id, weapon=key)

    def apply(self, table: Table) -> None:
        who = table.character(self.who)
        drop(table, who, self.weapon)
        table.attest("drop", who, means=f"weapon:{self.weapon}")


class PickUp(Action):
    kind = "coc.weapon-picked-up"
    verb = "pick-up"
    usage = Usage(
        "ramasser",
        "Pick up a weapon that was dropped.",
        "pick-up odile revolver",
        more="It takes their turn.",
    )
    who: Who
    weapon: Annotated[Title, Argument(takes.WEAPON)] = ""
    owner: Annotated[
        Title, Flag("--lâchée-par", "Who dropped it, if several did.", takes.OTHER, name="--from")
    ] = ""

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        owners = [state.find(self.owner)] if self.owner else state.characters.values()
        lying = {
            f"{one.id} {key}": [state.word(f"weapon:{key}"), key]
            for one in owners
            for key in one.members("dropped")
        }
        if not lying:
            raise Refused(
                say("No weapon has been dropped."),
                say("To take one from the fallen, use loot."),
                rule="F12",
            )
        unknown = say("Nobody has dropped “{typed}”.", typed=self.weapon)
        found = (
            (matches(self.weapon, lying) or [pick(self.weapon, lying, unknown)])
            if self.weapon
            else [*lying]
        )
        found = [one for one in found if one.startswith(f"{who.id} ")] or found
        if len(found) > 1:
            each = (
                joined([lying[one][0], f"({state.characters[one.split()[0]].name})"], " ")
                for one in found[:12]
            )
            raise Refused(
                say("Several weapons lie there: {names}.", names=joined(each)),
                say("Name one, with --from if need be."),
            )
        owner, key = found[0].split(maxsplit=1)
        return self.but(who=who.id, weapon=key, owner="" if owner == who.id else owner)

    def apply(self, table: Table) -> None:
        who, owner = actor(table, self.who), table.character(self.owner or self.who)
        name = arm_of(table.state, owner, self.weapon).name
        if not owner[f"dropped:{self.weapon}"]:
            table.forbid(say("{who} still holds {weapon}.", who=owner.name, weapon=name), "F12")
        table.set(owner, f"dropped:{self.weapon}", False, "F12")
        if owner is not who:
            hand_over(table, owner, who, self.weapon)
        table.tell(who, who.name, say("picks up {weapon}", weapon=name))
        table.attest("pick-up", who, means=f"weapon:{self.weapon}")
        turns.act(table, who)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return turns.who_is_next(state)


class Loot(Action):
    kind = "coc.looted"
    verb = "loot"
    usage = Usage(
        "fouiller",
        "Take the weapons, possessions and cash of the fallen.",
        "loot odile cultist",
        more="They are dead, unconscious or held. For one thing only, use give.",
    )
    who: Who
    target: Annotated[tuple[Named, ...], Argument(takes.TARGET)]

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        groups = (
            state.copies_of(name, fallen=True) or state.find_all([name]) for name in self.target
        )
        targets = dict.fromkeys(one.id for group in groups for one in group if one is not who)
        if not targets:
            raise Refused(say("It takes two different characters."))
        return self.but(who=who.id, target=tuple(targets))

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        for target in table.members(self.target, absent_too=True):
            if not (target["dead"] or target["unconscious"] or target["held"]):
                table.forbid(
                    say("{who} would resist.", who=target.name),
                    "F12",
                    say("Hold them first, or use give."),
                )
            arms = (arm for arm in arms_of(table.state, target) if not arm.is_natural)
            taken = [hand_over(table, target, who, arm.key) for arm in arms]
            for key, count in target.members("item").items():
                name = table.state.word(f"item:{key}")
                table.utter(f"item:{key}")
                move(table, target, name, -count)
                move(table, who, name, count)
                taken.append(name if count == 1 else f"{name} ×{count}")
            if cash := target["cash"]:
                table.set(target, "cash", 0, "F12")
                table.adjust(who, "cash", lambda held, n=cash: cents((held or 0) + n), "F12")  # type: ignore[misc]
                taken.append(say("cash {sum}", sum=table.state.game.fields["cash"].show(cash)))
            table.tell(
                who,
                who.name,
                say("searches {target}", target=target.name),
                joined(taken) if taken else say("finds nothing"),
            )
            table.attest("loot", who, target, worked=bool(taken))
