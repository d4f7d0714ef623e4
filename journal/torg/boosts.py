"""A7: the cards that act on a test, and so ride on it."""

from typing import Annotated, Literal, Self, get_args

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.inputs import Argument
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import Step, step
from campaign_journal.journal.rules.table import FACE_DOWN, Table
from campaign_journal.journal.torg import checks, deck, revisions
from campaign_journal.journal.torg.advice import BOOST, BOOSTS, Advised
from campaign_journal.journal.torg.checks import Test, TestRider
from campaign_journal.journal.torg.flags import Critical, On
from campaign_journal.journal.torg.keys import (
    CRITICAL_AT,
    CRITICAL_DUE,
    FELLED_BY,
    GLORIES,
    LAST_TEST,
)
from campaign_journal.journal.torg.possibilities import add_die, once, unless_doomed
from campaign_journal.journal.torg.sheet import attribute_of
from campaign_journal.journal.torg.sides import side_of
from campaign_journal.journal.torg.skills import ATTRIBUTES
from campaign_journal.journal.words import good, joined, say

TestCard = Literal[
    "action",
    "adrenaline",
    "willpower",
    "supporter",
    "hero",
    "drama",
    "coup-de-grace",
    "glory",
    "second-chance",
    "opponent-fails",
]
ON_A_TEST = get_args(TestCard)
GLORIOUS = 60


class PlayOnTest(Advised, TestRider):
    kind = "torg.card-played-on-test"
    verb = "card"
    dice = ("die", "up", "bd", "concentration", "card", "stray")
    card: Annotated[TestCard, Argument(deck.CARD)]
    on: On = ""
    critical: Critical = False

    @property
    def tester(self) -> str:
        return self.on or self.who

    @property
    def needs_die(self) -> bool:
        return self.card in ("hero", "drama", "glory")

    @property
    def on_the_die(self) -> bool:
        return self.needs_die or self.card == "second-chance"

    def again(self, state: State) -> Step:
        on = state.characters[self.on] if self.on else False
        return step("card", who=state.characters[self.who], card=self.card, on=on)

    def resolve(self, state: State) -> Self:
        who, on = state.find(self.who), self.on
        if self.card == "opponent-fails" and not on:
            foes = [one for one in state.characters.values() if _is_foe(one) and LAST_TEST in one]
            if not foes:
                raise Refused(say("Opponent Fails is for a test that a foe has passed."), rule="A8")
            on = max(foes, key=lambda one: one[LAST_TEST]["entry"]).id
        if self.card == "supporter" and not on:
            others = [one for one in state.party if one is not who and LAST_TEST in one]
            if not others:
                raise Refused(say("Supporter is for the test of another hero."), rule="A7")
            on = max(others, key=lambda one: one[LAST_TEST]["entry"]).id
        found = TestRider.resolve(self.but(on=on), state)
        brought = bool({self.card, FACE_DOWN} & set(deck.held(who, "critical")))
        return found.but(critical=self.critical or (brought and who[CRITICAL_AT] > found.entry))

    def afford(self, state: State) -> None:
        who = state.characters.get(self.who)
        if who is None:
            return
        # A card may still avert the knock-out that the test's own failure brought.
        if who["ko"] and (who[FELLED_BY] != self.entry or self.test == "soak"):
            raise Refused(checks.knocked_out(who), rule="D5")
        early = self.critical and not who[CRITICAL_AT]
        deck.afford(state, who, self.card, "hand" if early else deck.playable(state))

    def improve(self, table: Table, test: Test) -> None:
        who, card, word = table.character(self.who), self.card, deck.CARDS[self.card]
        if who is not test.who or who["ko"]:
            checks.able(table, who)
        if card == "supporter" and (who is test.who or test.who["npc"]):
            table.forbid(say("Supporter is for the test of another hero."), "A7")
        if card == "opponent-fails" and not (
            _is_foe(test.who) and test.level and test.role != "defense"
        ):
            table.forbid(say("Opponent Fails is for a test that a foe has passed."), "A8")
        if card not in ("supporter", "glory", "opponent-fails") and who is not test.who:
            table.forbid(say("{card} is for its holder only.", card=word), "A7")
        if card != "second-chance":
            unless_doomed(table, test)
        if card in ("hero", "drama", "glory"):
            once(table, test, card, say("A test takes one {card} card.", card=word), "A7")
        self._pay(table, who)
        if who is test.who:
            table.add(good("plays {card}", card=word))
        else:
            table.add(good("{who} plays {card}", who=who.name, card=word))
        if card in ("hero", "drama"):
            add_die(table, test)
        elif card == "second-chance":
            _anew(table, test)
        elif card == "coup-de-grace":
            _coup_de_grace(table, test)
        elif card == "glory":
            _glory(table, test)
        elif card == "opponent-fails":
            test.foiled = True
        else:
            _boost(table, test, card)

    def _pay(self, table: Table, who: Character) -> None:
        place = deck.playable(table.state)
        if self.critical and place == "pool" and not who[CRITICAL_AT]:
            place = "hand"
            table.set(who, CRITICAL_DUE, True)
        deck.play(table, who, self.card, place)


def _is_foe(who: Character) -> bool:
    return side_of(who) == "villains"


def _boost(table: Table, test: Test, card: str) -> None:
    if card in BOOSTS and attribute_of(test.who, test.skill) not in BOOSTS[card]:
        table.forbid(
            say(
                "{card} is for tests of {attributes}, and this is {skill}.",
                card=deck.CARDS[card],
                attributes=joined(ATTRIBUTES[key] for key in BOOSTS[card]),
                skill=table.word(test.skill),
            ),
            "A7",
        )
    test.boost += BOOST
    table.add(say("+{boost}, total {n}", boost=BOOST, n=test.total))


def _anew(table: Table, test: Test) -> None:
    """What was spent on the first try is lost with it."""
    test.added = test.boost = test.best = 0
    test.spent, test.called = (), None
    checks.throw(table, test, table.word(test.skill), None)


def _coup_de_grace(table: Table, test: Test) -> None:
    if not (test.wounding and test.level):
        table.forbid(say("Coup de Grace is for an attack that hits."), "A7")
    test.bonus_dice += 1
    table.add(say("one more bonus die"))


def _glory(table: Table, test: Test) -> None:
    if test.rolled < GLORIOUS:
        cause = say("Glory takes a die total of {least}, not {n}.", least=GLORIOUS, n=test.rolled)
        table.forbid(cause, "A7")
    if revisions.holds(table.state, "every card acts"):
        table.change(table.campaign, GLORIES, 1)
    for who in table.state.party:
        table.change(who, "possibilities", 1, "A7")
        table.tell(who, who.name, good("gains a Possibility"))
        deck.draw(table, who, 1, "A7")
    table.tell(test.who, test.who.name)
