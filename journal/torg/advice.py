"""What would help after a failure or a hit, with its exact chance."""

from collections.abc import Iterator

from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.rules.outcome import Advice, Outcome, Verdict
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.torg import deck, dice, odds, perks
from campaign_journal.journal.torg.checks import POSSIBILITIES, penalties
from campaign_journal.journal.torg.keys import (
    CUT_OFF_BY,
    LAST_HIT,
    LAST_TEST,
    MAELSTROM,
    Hit,
    Memory,
)
from campaign_journal.journal.torg.sheet import attribute_of
from campaign_journal.journal.torg.sides import payer
from campaign_journal.journal.words import Said, say

BOOST = 3
BOOSTS = {
    "adrenaline": ("dexterity", "strength"),
    "willpower": ("charisma", "mind", "spirit"),
}


def percent(chance: float) -> Said:
    """To two decimals, and never rounded to a certainty."""
    whole, _, rest = f"{min(max(100 * chance, 0.01), 99.99):.2f}".rstrip("0").partition(".")
    figure: Said = say("{whole}.{cents}", whole=whole, cents=rest) if rest else whole
    if chance < 0.0001:
        return say("under {n}%", n=figure)
    return say("{n}%", n="100" if chance > 1 - 1e-12 else figure)


def die_of(verdict: Verdict) -> dice.D20:
    return dice.SKILLED if verdict.terms["skilled"] else dice.UNSKILLED


class Advised(Action):
    """An action that may end in a failed test or a hit."""

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        entry = outcome.entry.number
        for verdict in outcome.verdicts:
            who = state.characters.get(verdict.who)
            if not who or "gap" not in (memory := who.get(LAST_TEST, Memory(entry=0))):
                continue
            if (memory["entry"], memory["role"]) == (entry, verdict.terms["role"]):
                yield from _second_chances(state, who, verdict, memory)
        for who in state.characters.values():
            if LAST_HIT in who and who[LAST_HIT]["entry"] == entry:
                yield from _soak(state, who, who[LAST_HIT])


def _known(state: State, who: Character, card: str) -> bool:
    """Whether they are known to hold this card, and could play it now."""
    place = deck.playable(state)
    return card in deck.held(who, place) and not deck.unplayable(state, who, card, place)


def _second_chances(
    state: State, who: Character, verdict: Verdict, memory: Memory
) -> Iterator[Advice]:
    name, spent = who.name, memory["spent"]
    plays = not who["ko"] and verdict.terms["role"] != "defeat"
    if plays and _known(state, who, "second-chance"):
        text = say("{who} may roll it anew", who=name)
        yield Advice(text, step("card", who=who, card="second-chance"))
    if memory["first"] == 1:
        return
    short, die = verdict.difficulty - verdict.terms["total"], die_of(verdict)
    needed = dice.die_for(memory["gap"])
    chance = percent(odds.by_possibility(needed - memory["rolled"], die))
    terms = {"who": name, "n": short, "chance": chance, "left": payer(state, who)["possibilities"]}
    cut_off = who["disconnected"] and who[CUT_OFF_BY] != memory["entry"]
    if terms["left"] and not (cut_off or state.campaign[MAELSTROM] or "possibility" in spent):
        command = step("possibility", who=who)
        if not memory["first"]:
            text = say("{who} is {n} short. A Possibility ({left} left) needs both dice", **terms)
            command = step("possibility", who=who, dice=[..., ...])
        elif short > 0:
            text = say(
                "{who} is {n} short. A Possibility ({left} left) saves it {chance} of the time",
                **terms,
            )
        else:
            text = say("A Possibility ({left} left) saves it, though not from the mishap", **terms)
        yield Advice(text, command)
    elif short > 0 and not who["npc"]:
        yield Advice(say("{who} is {n} short", **terms))
    if perks.may_reroll(state, who, verdict.skill, memory["role"]) and "reroll" not in spent:
        again = odds.by_new_die(needed - memory["added"], die, verdict.terms["mishap"])
        text = say(
            "The skill is favoured. A reroll passes {chance} of the time", chance=percent(again)
        )
        yield Advice(text, step("reroll", who=who))
    if not plays:
        return
    for card in ("hero", "drama"):
        if memory["first"] and card not in spent and _known(state, who, card):
            text = say("{card} saves it {chance} of the time", card=deck.CARDS[card], chance=chance)
            yield Advice(text, step("card", who=who, card=card))
    if 0 < short <= BOOST and (verdict.level != "mishap" or POSSIBILITIES & set(spent)):
        yield from _boosts(state, who, verdict.skill)


def _boosts(state: State, who: Character, skill: str) -> Iterator[Advice]:
    suited = [card for card, tests in BOOSTS.items() if attribute_of(who, skill) in tests]
    plays = [(who, card) for card in (*suited, "action")]
    if not who["npc"]:
        others = (one for one in state.party if one is not who and not one["ko"])
        plays += [(one, "supporter") for one in others]
    for holder, card in plays:
        if _known(state, holder, card):
            text = say("{card} would be enough", card=deck.CARDS[card])
            yield Advice(text, step("card", who=holder, card=card, on=holder is not who and who))
            return
    if not deck.unplayable(state, who, "action", deck.playable(state)):
        yield Advice(say("A +3 card would be enough"), step("card", who=who, card=...))


def _soak(state: State, who: Character, hit: Hit) -> Iterator[Advice]:
    if "soakable" not in hit or "reality" not in who or who["disconnected"]:
        return
    before = Character(who.id, who | {"wounds": hit["before"]})
    gap = dice.STANDARD - who["reality"] - sum(amount for _, amount in penalties(before))
    chance = percent(odds.by_new_die(dice.die_for(gap), dice.SKILLED))
    terms = {"who": who.name, "chance": chance, "left": payer(state, who)["possibilities"]}
    if terms["left"] and not state.campaign[MAELSTROM]:
        text = say(
            "{who} may soak for a Possibility ({left} left), which works {chance} of the time",
            **terms,
        )
        yield Advice(text, step("soak", who=who))
    elif card := next((one for one in ("hero", "drama") if _known(state, who, one)), ""):
        text = say("{who} may soak for a card, which works {chance} of the time", **terms)
        yield Advice(text, step("soak", who=who, card=card))
