"""F1: the order of play."""

from collections.abc import Iterator
from typing import Annotated, Self

from campaign_journal.journal.coc import turns
from campaign_journal.journal.coc.chances import what_next
from campaign_journal.journal.coc.checks import Test, able, actor, make, score_of
from campaign_journal.journal.coc.keys import (
    DEFENDED,
    EDGE,
    FIGHTERS,
    INITIATIVE,
    PURSUIT,
    ROLLED_INITIATIVE,
)
from campaign_journal.journal.coc.levels import Level
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Named, People, Prose, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import bad, good, joined, say, toned

READIED = 50


def _under_way(table: Table) -> None:
    if FIGHTERS not in table.campaign:
        raise Refused(
            say("No fight is under way."),
            say("To start one: {command}", command=step("combat start", who=...)),
            rule="F1",
        )


COMBAT = Usage("", "Start, join, flee or end a fight.")


class _Entering(Action):
    dice = ("check",)
    who: People
    ready: Annotated[
        tuple[Named, ...], Flag("--en-joue", "Those with a firearm readied: DEX +50.", takes.WHO)
    ] = ()

    def resolve(self, state: State) -> Self:
        found = super().resolve(state)
        return found.but(who=tuple(dict.fromkeys((*found.who, *found.ready))))

    def enter(self, table: Table, rolled: bool) -> None:
        order = turns.fighters(table.state)
        for who in table.members(self.who):
            able(table, who, awake=False)
            if INITIATIVE in who:
                table.forbid(say("{who} is already in the fight.", who=who.name), "F1")
                continue
            dex = who["dex"] + READIED * (who.id in self.ready)
            table.set(who, INITIATIVE, [int(Level.FAILURE), dex])
            table.set(who, DEFENDED, None)
            order.append(who)
            if rolled and not who["unconscious"]:
                with table.apart():
                    _roll_initiative(table, who, dex)
        order.sort(key=lambda who: who[INITIATIVE], reverse=True)
        table.set(table.campaign, FIGHTERS, [who.id for who in order])
        turns.announce(table)


def _roll_initiative(table: Table, who: Character, dex: int) -> None:
    level = make(table, Test(who, "dex", score_of(table, who, "dex"), "combat")).level
    table.set(who, INITIATIVE, [int(level), dex])
    if level == Level.CRITICAL:
        table.set(who, EDGE, 1)
        table.add(good("a bonus die on the first attack"))
    elif level == Level.FUMBLE:
        table.set(who, EDGE, -1)
        table.add(bad("loses the first attack"))


class StartCombat(_Entering):
    kind = "coc.combat-started"
    verb = "combat start"
    usage = Usage(
        "début commencer", "Start a fight.", "combat start all,cultist --ready odile", family=COMBAT
    )
    roll: Annotated[bool, Flag("--lancer", "A DEX test sets the order.")] = False

    def apply(self, table: Table) -> None:
        if FIGHTERS in table.campaign:
            table.forbid(
                say("A fight is already under way."),
                "F1",
                say(
                    "Use `{join}`, or `{end}` first.",
                    join=step("combat join", who=...),
                    end=step("combat end"),
                ),
            )
            turns.end_combat(table)
        if not (PURSUIT in table.campaign and table.campaign["round"]):
            table.set(table.campaign, "round", 1)
        table.set(table.campaign, ROLLED_INITIATIVE, self.roll)
        table.tell(None, toned("strong", say("A fight begins")))
        self.enter(table, self.roll)


class JoinCombat(_Entering):
    """They roll for their place if the others did."""

    kind = "coc.combat-joined"
    verb = "combat join"
    usage = Usage("rejoindre", "Join the fight.", "combat join priest", family=COMBAT)

    def apply(self, table: Table) -> None:
        _under_way(table)
        names = joined(map(table.name_of, self.who))
        table.tell(None, say("Into the fight: {names}", names=names))
        self.enter(table, bool(table.campaign[ROLLED_INITIATIVE]))


class Flee(Action):
    kind = "coc.combat-fled"
    verb = "combat flee"
    usage = Usage("fuir", "Flee the fight.", "combat flee cultist", family=COMBAT)
    who: People

    def apply(self, table: Table) -> None:
        _under_way(table)
        for who in table.members(self.who):
            able(table, who)
            if INITIATIVE not in who:
                table.forbid(say("{who} is not in the fight.", who=who.name), "F1")
            if who["held"]:
                command = step("maneuver", who=who, target=..., intent="break-free")
                table.forbid(
                    say("{who} is held.", who=who.name),
                    "F4",
                    say("To get loose: {command}", command=command),
                )
            turns.leave_combat(table, who)
            order = [other for other in table.campaign[FIGHTERS] if other != who.id]
            table.set(table.campaign, FIGHTERS, order)
            table.tell(who, who.name, say("flees the fight"))


class EndCombat(Action):
    kind = "coc.combat-ended"
    verb = "combat end"
    usage = Usage("fin finir terminer", "End the fight.", "combat end", family=COMBAT)

    def apply(self, table: Table) -> None:
        _under_way(table)
        turns.end_combat(table)
        table.tell(None, toned("strong", say("The fight is over")))


class Turn(Action):
    """A turn spent on something brief, or let go."""

    kind = "coc.turn-taken"
    verb = "turn"
    usage = Usage("tour", "Spend a turn on something brief.", 'turn barnaby "bars the door"')
    who: Who
    text: Annotated[Prose, Argument(takes.TEXT)] = ""

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        if INITIATIVE not in who:
            table.forbid(say("{who} is not in the fight.", who=who.name), "F1")
        table.tell(who, who.name, self.text or say("lets the turn pass"))
        turns.act(table, who)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return what_next(state, outcome)
