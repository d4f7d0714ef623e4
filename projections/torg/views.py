"""A Storm Knight on the sheet and in `status`."""

from collections.abc import Iterator

from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import FACE_DOWN
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.torg import deck, harm, rounds, sheet, tasks
from campaign_journal.journal.torg.fields import CONDITIONS
from campaign_journal.journal.torg.keys import (
    CRITICAL_AT,
    FIRST_SIDE,
    HAVE_ACTED,
    LAST_ACTION,
    POWERS,
    THREATS,
)
from campaign_journal.journal.torg.skills import ATTRIBUTES, CLOSE_COMBAT, INTERACTIONS
from campaign_journal.journal.torg.weapons import stats
from campaign_journal.journal.words import Said, bad, grave, joined, quiet, say, toned
from campaign_journal.projections.page import Block, Grid, Row, dotted, pair
from campaign_journal.projections.views import Section, Views


def conditions(who: Character) -> list[Said]:
    name = who.name
    marks: dict[str, Said] = {
        "ko": grave("knocked out", who=name),
        "defeat-due": grave("a defeat test is due"),
        LAST_ACTION: grave("one last action"),
        **{key: harm.condition(who, key) for key in CONDITIONS},
        "disconnected": bad("disconnected", who=name),
        "defense": say("+{n} to every defence", n=who["defense"]),
        POWERS: say("concentrates on {powers}", powers=joined(who.get(POWERS, []))),
    }
    return [mark for key, mark in marks.items() if who[key]]


def cards(state: State, who: Character) -> list[Said]:
    """Each place that holds a card. Cards that are all face down are just a number."""
    found: list[Said] = []
    for place in ("hand", "pool", "cosm"):
        if held := deck.held(who, place):
            word = state.game.fields[place].word
            if set(held) == {FACE_DOWN}:
                found.append(pair(word, str(len(held))))
            else:
                names = joined(held) if place == "cosm" and FACE_DOWN not in held else None
                found.append(say("{place}: {cards}", place=word, cards=names or deck.listed(held)))
    return found


class TorgViews(Views):
    def glance(self, state: State, who: Character) -> list[Said]:
        marks = conditions(who)
        holds = not who["npc"] or who["possibilities"]
        pool = f"+{who['pool']}" if who["pool"] else ""
        return [
            self._gauge(state, who, "shock"),
            self._gauge(state, who, "wounds"),
            say("Poss. {n}", n=who["possibilities"]) if holds else "",
            "" if who["npc"] else say("cards {n}", n=f"{who['hand']}{pool}"),
            dotted(marks) if marks else "",
        ]

    def _gauge(self, state: State, who: Character, key: str) -> Said:
        return self.stat(state, who, key, f"max-{key}" if f"max-{key}" in who else "")

    def in_play(self, state: State, who: Character) -> bool:
        if who["dead"] or who["away"]:
            return False
        fights = who.id in state.campaign.get(THREATS, ())
        return fights or (self.seen_lately(state, who) and bool(who["shock"] or conditions(who)))

    def situation(self, state: State) -> Iterator[Block]:
        campaign = state.campaign
        if "task" in campaign:
            yield Row(dotted([toned("strong", campaign["task"]), *tasks.progress(state)]))
        if campaign["round"]:
            yield from self._round(state)
        known = [
            who
            for who in state.party
            if any(set(deck.held(who, place)) - {FACE_DOWN} for place in deck.RULES)
        ]
        if known:
            yield Grid([[who.name, dotted(cards(state, who))] for who in known])
        if campaign["act"]:
            yield Row(
                toned(
                    "quiet", dotted([say("Act {n}", n=campaign["act"]), campaign.get("act-title")])
                )
            )

    def _round(self, state: State) -> Iterator[Block]:
        sides = sorted(rounds.SIDES, key=lambda side: side != state.campaign[FIRST_SIDE])
        done, met = state.campaign.get(HAVE_ACTED, ()), state.campaign.get(THREATS, ())
        waiting = [
            who.name
            for side in sides
            for who in rounds.fighters(state, side)
            if not (who["ko"] or who.id in done) and (who.id in met or not who["npc"])
        ]
        if waiting:
            yield Row(say("Yet to act: {names}", names=joined(waiting)))
        else:
            yield Row(say("Everyone has acted."))
        if card := list(rounds.drama_card(state)):
            yield Row(dotted([say("Drama card"), *card]))

    def sections(self, state: State, who: Character) -> Iterator[Section]:
        def given(*keys: str) -> list[Said]:
            return [self.stat(state, who, key) for key in keys if key in who]

        yield Section(say("Profile"), given("home", "xp", "perks"))
        yield Section(say("Attributes"), given(*ATTRIBUTES))
        injuries = [
            bad("{field} −{n} until every wound heals", field=ATTRIBUTES[key], n=points)
            for key, points in who.members("injury").items()
        ]
        gauges = [self._gauge(state, who, key) for key in ("shock", "wounds")]
        others = given("toughness", "armor", "possibilities")
        yield Section(say("Condition"), [*gauges, *others, *conditions(who), *injuries])
        yield Section(say("Defences"), self._defences(state, who))
        skills = {*sheet.skills_of(state, who), *filter(None, who.get("favored", "").split(","))}
        order = sorted(skills, key=lambda key: fold(str(state.field(who, key).word)))
        yield Section(say("Skills"), [self._skill(state, who, key) for key in order], columns=True)
        weapons: list[Said] = [
            say(
                "{name} ({figures})",
                name=state.word(f"weapon:{key}"),
                figures=stats(held).describe(),
            )
            for key, held in who.members("weapon").items()
        ]
        yield Section(say("Weapons"), weapons)
        used = [quiet("critical moment used")] if who[CRITICAL_AT] else []
        yield Section(say("Cards"), [*cards(state, who), *used])

    def _defences(self, state: State, who: Character) -> list[Said]:
        close = [value for key in CLOSE_COMBAT if (value := state.value(who, key)) is not None]
        return [
            self.stat(state, who, "dodge"),
            say("close combat {n}", n=max(close)) if close else "",
            *(self.stat(state, who, key) for key in INTERACTIONS),
        ]

    def _skill(self, state: State, who: Character, key: str) -> Said:
        parts = [self.stat(state, who, key)]
        if not parts[0]:
            return ""
        if key in who and key not in ATTRIBUTES and sheet.attribute_of(who, key) in who:
            parts.append(toned("quiet", f"(+{sheet.adds(who, key)})"))
        if sheet.favoured(who, key):
            parts.append(toned("good", say("favoured")))
        return joined(parts, " ")
