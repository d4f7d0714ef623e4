"""What a character may improve: each tick and its cause, and the successes that earned none."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.coc.keys import TICKED
from campaign_journal.journal.coc.pulp import checks_luck
from campaign_journal.journal.words import Name, Said, good, quiet, say, toned
from campaign_journal.projections.answer import Answer, Words
from campaign_journal.projections.page import Row, dotted, pair


@dataclass(slots=True)
class Success:
    skill: str
    word: Said
    score: int
    entry: int
    goal: Said
    reason: Said  # how the tick was earned, or why there was none


@dataclass(slots=True)
class Experience:
    who: Name
    ticked: list[Success]
    unticked: list[Success]  # since the last development
    luck_check: bool


class SuccessData(Answer):
    skill: str
    entry: int
    reason: Words


class ExperienceData(Answer):
    who: Words
    ticked: list[SuccessData]
    unticked: list[SuccessData]


def experience(campaign: Campaign, name: str) -> Experience:
    state = campaign.state
    who = state.find(name)
    ticked: dict[str, Success] = {}
    unticked: list[Success] = []
    for record in campaign.index.records(who=who.id):
        if record.verb == "develop" and record.status in ("played", "owed"):
            unticked = []
        tests = [test for test in record.verdicts if test.who == who.id]
        for effect in record.effects:
            family, _, skill = effect.field.partition(":")
            if (effect.who, family, effect.new) == (who.id, "tick", True):
                reason = next(
                    (test.said for test in tests if test.passed), say("ticked by the Keeper")
                )
                word, score = state.field(who, skill).word, state.value(who, skill)
                ticked[skill] = Success(skill, word, score, record.number, record.goal, reason)
        unticked += (
            Success(test.skill, test.word, test.score, record.number, record.goal, test.remark)
            for test in tests
            if test.remark
        )
    luck = checks_luck(state, who)
    return Experience(who.name, [ticked[skill] for skill in who.get(TICKED, [])], unticked, luck)


def experience_page(found: Experience) -> Iterator[Row]:
    nothing = None if found.ticked else quiet("nothing is ticked")
    luck = say("Luck gets a development check") if found.luck_check else None
    yield Row(dotted([toned("strong", found.who), nothing, luck]))
    verdicts: list[tuple[Success, Said]] = [
        *((one, dotted([good("ticked"), one.reason])) for one in found.ticked),
        *((one, quiet("no tick: {reason}", reason=one.reason)) for one in found.unticked),
    ]
    for one, verdict in verdicts:
        goal = quiet("“{goal}”", goal=one.goal) if one.goal else None
        yield Row(dotted([pair(one.word, str(one.score)), verdict, goal]), one.entry, indent=2)
