"""N1, A3 and A5: combat rounds, turns and the Drama card."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field

from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, People, Title
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import FACE_DOWN, Table
from campaign_journal.journal.torg import deck, hands, harm
from campaign_journal.journal.torg.keys import (
    APPROVED_ACTIONS,
    DRAMA_EFFECT,
    FIRST_SIDE,
    HAVE_ACTED,
    LINGERS,
    PILES,
    THREATS,
    THREATS_NAMED,
)
from campaign_journal.journal.torg.skills import INTERACTIONS, SKILLS
from campaign_journal.journal.words import Said, Word, joined, quiet, say, toned

SIDES = {"heroes": Word("heroes", "héros"), "villains": Word("villains", "adversaires", "threats")}
EFFECTS = {
    "up": Word("Up", "Avantage"),
    "flurry": Word("flurry", "vivacité"),
    "fatigued": Word("fatigued", "fatigue"),
    "inspiration": Word("inspiration", "inspiration"),
    "confused": Word("confused", "confusion"),
    "stymied": Word("stymied", "déstabilisation"),
    "setback": Word("setback", "revers"),
    "surge": Word("surge", "poussée"),
}
APPROVABLE = {
    "attack": Word("Attack", "Attaque"),
    "defend": Word("Defend", "Défense"),
    **{key: SKILLS[key] for key in INTERACTIONS},
    "multi-action": Word("Multi-action", "Actions multiples"),
    "any": Word("Any", "Toutes"),
}
Effect = Literal[
    "up", "flurry", "fatigued", "inspiration", "confused", "stymied", "setback", "surge"
]
Approvable = Literal[
    "attack", "defend", "intimidation", "maneuver", "taunt", "trick", "multi-action", "any"
]
FATIGUE = 2  # the shock that fatigue costs, and inspiration gives back
_OF_A_ROUND = (
    DRAMA_EFFECT + "heroes",
    DRAMA_EFFECT + "villains",
    FIRST_SIDE,
    APPROVED_ACTIONS,
    HAVE_ACTED,
)


def fighters(state: State, side: str) -> list[Character]:
    """The party; or the threats: those named or met since, and all of them if none was named."""
    if side == "heroes":
        return state.party
    named = state.campaign.get(THREATS)
    return [
        who
        for who in state.characters.values()
        if who["npc"] and not (who["dead"] or who["away"] or who["retired"])
        if not state.campaign[THREATS_NAMED] or who.id in (named or ())
    ]


def join(table: Table, people: list[Character]) -> None:
    if table.campaign["round"]:
        known = table.campaign.get(THREATS, [])
        if new := [who.id for who in people if who["npc"] and who.id not in known]:
            table.set(table.campaign, THREATS, known + new)


def in_rounds(table: Table, rule: str) -> None:
    if not table.campaign["round"]:
        way_out = say("To start one: {command}", command=step("combat start"))
        table.forbid(say("No combat is under way."), rule, way_out)


def end_round(table: Table) -> None:
    for key in _OF_A_ROUND:
        table.set(table.campaign, key, None)
    for who in table.state.those(_marked_by_round):
        table.set(who, "defense", None, "D2")
        table.set(who, LINGERS, None)
        hands.end_critical_moment(table, who)


def _marked_by_round(who: Character) -> bool:
    return "defense" in who or LINGERS in who or PILES["critical"] in who


def _holds_cards(who: Character) -> bool:
    return PILES["hand"] in who or PILES["pool"] in who


def end_combat(table: Table) -> None:
    end_round(table)
    for key in ("round", THREATS, THREATS_NAMED):
        table.set(table.campaign, key, None)
    for who in table.state.those(_holds_cards):
        hands.refresh(table, who)


COMBAT = Usage("", "Start or end the rounds of a combat.")


class StartCombat(Action):
    kind = "torg.combat-started"
    verb = "combat start"
    usage = Usage(
        "début commencer",
        "Start the rounds. With no threat named, all of them take part.",
        "combat start brute,guard",
        family=COMBAT,
    )
    who: People = ()  # the threats in it; by default, every one

    def apply(self, table: Table) -> None:
        if table.campaign["round"]:
            way_out = say("To end it: {command}", command=step("combat end"))
            table.forbid(say("A combat is already under way."), "N1", way_out)
        people = list(table.living(self.who))
        table.set(table.campaign, "round", 1, "N1")
        table.set(table.campaign, THREATS_NAMED, any(who["npc"] for who in people))
        join(table, people)
        table.tell(None, toned("strong", say("Combat begins")))
        if people:
            table.add(joined(who.name for who in people))


class EndCombat(Action):
    kind = "torg.combat-ended"
    verb = "combat end"
    usage = Usage(
        "fin finir terminer", "End the rounds: pools go back to hands.", "combat end", family=COMBAT
    )

    def apply(self, table: Table) -> None:
        in_rounds(table, "A5")
        table.tell(None, toned("strong", say("End of the combat")))
        end_combat(table)


class Turn(Action):
    """The end of a character's turn."""

    kind = "torg.turn-ended"
    verb = "turn"
    usage = Usage(
        "tour",
        "End a character’s turn.",
        "turn kaya --pool",
        "turn kaya --pool hero",
        "turn brute,guard",
    )
    who: People = Field(min_length=1)
    pool: Annotated[
        Title,
        Flag("--réserve", "A card goes from the hand to the pool.", deck.CARD, bare=FACE_DOWN),
    ] = ""

    def resolve(self, state: State) -> Self:
        return super().resolve(state).but(pool=self.pool and deck.find_card(self.pool))

    def apply(self, table: Table) -> None:
        people = list(table.living(self.who))
        if self.pool:
            in_rounds(table, "A3")
        join(table, people)
        if table.campaign["round"]:
            done = table.campaign.get(HAVE_ACTED, [])
            table.set(
                table.campaign, HAVE_ACTED, done + [one for one in self.who if one not in done]
            )
        for who in table.members(self.who):
            hands.end_critical_moment(table, who)
            table.tell(who, who.name, say("ends their turn"))
            harm.shake_off(table, who)
            if self.pool and (who["hand"] or len(people) == 1):
                self._pool(table, who)

    def _pool(self, table: Table, who: Character) -> None:
        card = deck.unchosen(who, "hand") if self.pool == FACE_DOWN else self.pool
        deck.put(table, who, "pool", deck.take(table, who, "hand", card, "A3"), "A3")
        table.add(say("pools {cards}", cards=deck.card_word(card)))
        table.add(quiet("{hand} in hand, {pool} in the pool", hand=who["hand"], pool=who["pool"]))

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        people = [one for one in self.who if one not in outcome.left_out]
        holders = [who for who in state.party if who.id in people and who["hand"]]
        if holders and state.campaign["round"] and not self.pool:
            turn = step("turn", who=[state.characters[one] for one in people], pool=True)
            command = step("amend", entry=outcome.entry.number, command=turn)
            yield Advice(say("If a card went to the pool"), command)


class Drama(Action):
    """The Drama card of this round, as the game master reads it out."""

    kind = "torg.drama-card-turned"
    verb = "drama"
    usage = Usage(
        "drame",
        "Enter the Drama card of this round.",
        "drama --first villains --heroes up --approved attack,trick",
        more="Effects: up, flurry, fatigued, inspiration, confused, stymied, setback, surge.",
    )
    title: Annotated[Title, Argument(takes.TITLE)] = ""
    first: Annotated[
        Literal["heroes", "villains"] | None, Flag("--premier", "The side that goes first.", SIDES)
    ] = None
    heroes: Annotated[
        Effect | None, Flag("--héros", "Its effect on the heroes.", EFFECTS, shown="EFFECT")
    ] = None
    villains: Annotated[
        Effect | None,
        Flag("--adversaires --méchants", "Its effect on the villains.", EFFECTS, shown="EFFECT"),
    ] = None
    approved: Annotated[
        tuple[Approvable, ...],
        Flag(
            "--approuvée",
            "attack, defend, intimidation, maneuver, taunt, trick, multi-action or any.",
            APPROVABLE,
            shown="ACTION,…",
        ),
    ] = Field(default=(), max_length=20)

    def apply(self, table: Table) -> None:
        in_rounds(table, "N1")
        campaign = table.campaign
        table.set(campaign, FIRST_SIDE, self.first)
        table.set(campaign, DRAMA_EFFECT + "heroes", self.heroes)
        table.set(campaign, DRAMA_EFFECT + "villains", self.villains)
        table.set(campaign, APPROVED_ACTIONS, list(self.approved) or None)
        heading = toned("strong", say("Drama card"))
        table.tell(None, heading, *filter(None, [self.title]), *drama_card(table.state))
        for side, effect in (("heroes", self.heroes), ("villains", self.villains)):
            for who in fighters(table.state, side) if effect else ():
                if not who["ko"]:
                    _affect(table, who, effect)


def drama_card(state: State) -> Iterator[Said]:
    campaign = state.campaign
    if campaign[FIRST_SIDE]:
        yield say("{side} first", side=SIDES[campaign[FIRST_SIDE]])
    for side, word in SIDES.items():
        if effect := campaign[DRAMA_EFFECT + side]:
            yield say("{side}: {effect}", side=word, effect=EFFECTS[effect])
    if approved := campaign[APPROVED_ACTIONS]:
        yield say("approved: {actions}", actions=joined(APPROVABLE[key] for key in approved))


def _affect(table: Table, who: Character, effect: Effect | None) -> None:
    if effect == "fatigued":
        harm.take(table, who, 0, FATIGUE, "N1")
    elif effect == "inspiration" and who["shock"]:
        table.tell(who, who.name)
        harm.recover(table, who, FATIGUE, "N1")
    elif effect == "stymied":
        table.tell(who, who.name)
        harm.afflict(table, who, "stymied", 1, "N1")
