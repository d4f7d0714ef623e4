"""A1-A7: drawing, discarding, trading and playing cards."""

from typing import Annotated, Self

from pydantic import Field

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Named, People, Title, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import FACE_DOWN, Table
from campaign_journal.journal.text.names import fold, matches, near
from campaign_journal.journal.torg import deck, harm
from campaign_journal.journal.torg.boosts import ON_A_TEST, PlayOnTest
from campaign_journal.journal.torg.checks import able, alive
from campaign_journal.journal.torg.deck import card_word, held
from campaign_journal.journal.torg.flags import Cosm, Critical, On, Which
from campaign_journal.journal.torg.keys import CRITICAL_AT, CRITICAL_DUE, MAY_SWAP, PILES
from campaign_journal.journal.words import Said, counted, good, quiet, say, toned

SECOND_WIND = 5


def hero(table: Table, identity: str) -> Character:
    who = table.character(identity)
    if who["npc"]:
        table.forbid(say("{who} is not a hero, and holds no cards.", who=who.name), "A1")
    return who


def _count(table: Table, who: Character, place: str) -> Said:
    n = who[place]
    if place == "cosm":
        return toned("quiet", counted("{n} cosm card held", "{n} cosm cards held", n))
    return quiet("{n} in hand", n=n) if place == "hand" else quiet("{n} in the pool", n=n)


class _Handling(Action):
    who: Who
    card: Annotated[Title, Argument(deck.CARD)] = ""
    cosm: Cosm = False

    def named(self, state: State) -> Self:
        """A name that the deck does not have is a cosm card's, unless it looks like a slip."""
        who, typed = state.find(self.who), self.card
        if typed in ("", FACE_DOWN):
            return self.but(who=who.id, card="")
        own = {card: [card] for card in held(who, "cosm") if card != FACE_DOWN}
        found = matches(typed, own)
        exact = any(fold(card) == fold(typed) for card in found)
        destiny = not exact and matches(typed, deck.SPELLINGS)
        unknown = not (destiny or found)
        slip = unknown and (not who["cosm"] or near(typed, deck.SPELLINGS, likeness=0.85))
        if not self.cosm and (destiny or slip):
            return self.but(who=who.id, card=deck.find_card(typed))
        return self.but(who=who.id, card=found[0] if len(found) == 1 else typed, cosm=True)


class Draw(Action):
    kind = "torg.card-drawn"
    verb = "draw"
    usage = Usage("piocher", "Draw a card.", "draw kaya", "draw kaya hero", "draw kaya --cosm")
    dice = ("card",)
    who: People = Field(min_length=1)
    card: Annotated[Title, Argument(deck.CARD)] = ""
    cosm: Cosm = False

    def resolve(self, state: State) -> Self:
        card = self.card if self.cosm or not self.card else deck.find_card(self.card)
        return super().resolve(state).but(card=card)

    def apply(self, table: Table) -> None:
        for who in table.members(self.who):
            self._draw(table, alive(table, hero(table, who.id)))

    def _draw(self, table: Table, who: Character) -> None:
        table.tell(who, who.name)
        if self.cosm:
            deck.put(table, who, "cosm", self.card or FACE_DOWN, "A6")
            table.add(say("draws {cards}", cards=self.card or card_word(FACE_DOWN)))
        else:
            if deck.draw_pile(table.state) + len(deck.discards(table.state)) <= 0:
                table.forbid(say("All the cards of the deck are already in play."), "A7")
            deck.draw(table, who, 1, "A1", self.card)
        table.add(_count(table, who, "cosm" if self.cosm else "hand"))


class Discard(_Handling):
    kind = "torg.card-discarded"
    verb = "discard"
    usage = Usage("défausser", "Discard a card.", "discard kaya", "discard kaya romance --draw")
    dice = ("card",)
    draw: Annotated[bool, Flag("--piocher", "And draw another, as a new scene allows once.")] = (
        False
    )

    def resolve(self, state: State) -> Self:
        return self.named(state)

    def apply(self, table: Table) -> None:
        who, card = hero(table, self.who), self.card or FACE_DOWN
        place = "cosm" if self.cosm else "hand"
        only_pooled = card in held(who, "pool") and card not in held(who, "hand")
        if not self.cosm and (only_pooled or (who["pool"] and not who["hand"])):
            place = "pool"
        card = self.card or deck.unchosen(who, place)
        table.tell(who, who.name)
        deck.discard(table, who, place, card, deck.RULES[place])
        table.add(say("discards {cards}", cards=card_word(card)))
        if self.draw:
            if self.cosm or not who[MAY_SWAP]:
                table.forbid(say("A hero swaps one Destiny card for each new scene."), "A5")
            table.set(who, MAY_SWAP, None)
            deck.draw(table, who, 1, "A5")
        table.add(_count(table, who, place))


class PlayCard(_Handling):
    """Play any card. One that acts on a test is recorded as a `PlayOnTest`."""

    kind = "torg.card-played"
    verb = "card"
    usage = Usage(
        "carte",
        "Play a card.",
        "card kaya action",
        "card kaya hero 14",
        "card tomas supporter --on kaya",
        more="A card that acts on a test goes to their last one. A name that the deck lacks is a cosm card.",
    )
    dice = PlayOnTest.dice
    card: Annotated[Title, Argument(deck.CARD, required=True)] = ""
    on: On = ""
    test: Which = Field(default=None, exclude=True)
    critical: Critical = Field(default=False, exclude=True)

    def resolve(self, state: State) -> Action:  # type: ignore[override]
        found = Action.resolve(self, state).named(state)
        if not (found.card or found.cosm):
            raise Refused(say("A card gets its name when it is played."), say("Say which it is."))
        if found.cosm or found.card not in ON_A_TEST:
            return found.but(test=None, critical=False)
        terms = {name: getattr(found, name) for name in ("who", "card", "on", "test", "critical")}
        return PlayOnTest(**terms).resolve(state)

    def apply(self, table: Table) -> None:
        who, card = able(table, hero(table, self.who)), self.card or FACE_DOWN
        place = "cosm" if self.cosm else deck.playable(table.state)
        table.tell(who, who.name)
        deck.play(table, who, card, place)
        name = self.card if self.cosm and self.card else card_word(card)
        if self.on:
            table.add(
                good("plays {card} on {other}", card=name, other=table.character(self.on).name)
            )
        else:
            table.add(good("plays {card}", card=name))
        if card == "second-wind" and not self.cosm:
            if self.on not in ("", self.who):
                table.forbid(say("{card} is for its holder only.", card=name), "A7")
            harm.recover(table, who, SECOND_WIND, "A7")
        table.add(_count(table, who, place))


class Trade(Action):
    kind = "torg.cards-traded"
    verb = "trade"
    usage = Usage(
        "échanger",
        "Trade cards, one for one.",
        "trade kaya hero tomas action",
        more="Write ? for a card that stays face down.",
    )
    who: Who
    card: Annotated[Named, Argument(deck.CARD)]
    other: Annotated[Named, Argument(takes.OTHER)]
    other_card: Annotated[Named, Argument(deck.CARD)]

    def resolve(self, state: State) -> Self:
        found = super().resolve(state)
        if found.who == found.other:
            raise Refused(say("It takes two different characters."))
        return found.but(card=deck.find_card(self.card), other_card=deck.find_card(self.other_card))

    def apply(self, table: Table) -> None:
        who, other = (able(table, hero(table, one)) for one in (self.who, self.other))
        place = deck.playable(table.state)
        rule = deck.RULES[place]
        given = deck.take(table, who, place, self.card, rule)
        taken = deck.take(table, other, place, self.other_card, rule)
        deck.put(table, who, place, taken, rule)
        deck.put(table, other, place, given, rule)
        cards = {"given": card_word(self.card), "taken": card_word(self.other_card)}
        table.tell(
            who, who.name, say("trades {given} to {other} for {taken}", other=other.name, **cards)
        )


class CriticalMoment(Action):
    kind = "torg.critical-moment-called"
    verb = "critical-moment"
    usage = Usage(
        "moment-critique",
        "Move a whole hand to the pool, once an act.",
        "critical-moment kaya",
        more="What is left of those cards is discarded when their turn or the round ends.",
    )
    who: Who

    def apply(self, table: Table) -> None:
        who = able(table, hero(table, self.who))
        if not table.campaign["round"]:
            table.forbid(say("Outside rounds, cards are played straight from the hand."), "A4")
        if who[CRITICAL_AT]:
            table.forbid(
                say("{who} has had their critical moment in this act.", who=who.name), "A4"
            )
        hand = held(who, "hand")
        table.set(who, CRITICAL_AT, table.entry.number)
        table.set(who, CRITICAL_DUE, None)
        table.set(who, PILES["critical"], held(who, "critical") + hand or None)
        deck.hold(table, who, "hand", [], "A4")
        deck.hold(table, who, "pool", held(who, "pool") + hand, "A4")
        table.tell(who, who.name, good("critical moment"))
        if hand:
            table.add(say("pools {cards}", cards=deck.listed(hand)))
        table.add(_count(table, who, "pool"))
