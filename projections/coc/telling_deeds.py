"""The entries of Call of Cthulhu that have sentences of their own."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from campaign_journal.journal.coc.levels import LEVELS
from campaign_journal.journal.words import Said, say
from campaign_journal.projections.recap import prose
from campaign_journal.projections.recap.attempts import Grade, attempt
from campaign_journal.projections.recap.prose import (
    Clause,
    Passage,
    Voice,
    listed,
    sentence,
    with_aside,
)
from campaign_journal.projections.recap.telling import Telling, gist, moved
from campaign_journal.projections.recap.weave import alike_together
from campaign_journal.projections.recap.witness import Beat, Person

Teller = Callable[[Telling, Beat], Iterator[Passage]]


def horror(telling: Telling, beat: Beat) -> Iterator[Passage]:
    """A Sanity test: what they faced, then how each took it."""
    thing = _faced(beat)
    again = bool(beat.cause) and telling.recent.get("horror") == beat.cause
    telling.recent["horror"] = beat.cause
    news: list[tuple[Person, list[Clause]]] = []
    for person in beat.people.values():
        clauses = _reactions(beat, person) + telling.fates(person, beat.of(person))
        tested = person.hero and any(test.who == person.id for test in beat.tests)
        if clauses or (tested and (beat.cause or beat.changes)):
            firm = say("held firm") if beat.cause else say("withstood a shock")
            news.append((person, clauses or [Clause(firm, 10)]))
    # From the least shaken to the worst, so that those who took it alike come together.
    news.sort(key=lambda one: (_most(one[1]), -moved(beat.of(one[0]), "san")))
    passages = []
    for person, clauses in news:
        told = telling.passage(prose.about(person.name, clauses), _most(clauses), person)
        told.headline = _facing(
            Voice(), thing, beat, sentence(prose.about(person.name, gist(clauses)))
        )
        passages.append(told)
    if beat.cause and beat.changes and passages:  # a horror with a name is remembered
        passages[-1].weight = max(passages[-1].weight, prose.TURN + 5)
    for told in alike_together(passages):
        told.headline = told.headline or _facing(Voice(), thing, beat, told.text)
        if not again:
            told.text, told.turns, again = (
                _facing(telling.voice, thing, beat, told.text),
                True,
                True,
            )
        yield told


def _faced(beat: Beat) -> Said | None:
    """What they saw, if it reads as a noun. `--source` and `--monster` name things; `--for` may not."""
    form, words = prose.form_of(beat.input("source") or beat.cause)
    if form or not words or (beat.goal and not beat.input("source")):
        return words if form == "thing" else None
    return words if words[0].isupper() else None if beat.input("source") else prose.the(words)


def _facing(voice: Voice, thing: Said | None, beat: Beat, text: str) -> str:
    if not beat.cause:
        return text
    source = beat.input("source")
    if thing is None or "," in str(thing):
        shock = sentence(
            say("Then came a shock: {thing}", thing=source or beat.cause), source and beat.goal
        )
        return f"{shock} {text}"
    news = text.removesuffix(".")
    said = voice.vary(
        say("Faced with {thing}, {news}", thing=thing, news=news),
        say("Confronted by {thing}, {news}", thing=thing, news=news),
    )
    return sentence(said, source and beat.goal)


def _most(clauses: list[Clause]) -> int:
    return max(clause.weight for clause in clauses)


def _reactions(beat: Beat, person: Person) -> list[Clause]:
    reactions = {
        "jump": say("jumped"),
        "scream": say("screamed"),
        "move": say("recoiled"),
        "strike-out": say("lashed out"),
        "freeze": say("froze"),
    }
    failed = any(t.who == person.id and t.skill == "san" and not t.passed for t in beat.tests)
    reaction = reactions.get(beat.input("reaction"))
    return [Clause(reaction)] if reaction and failed else []


def reality(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for test in beat.tests[:1]:
        person = beat.people[test.who]
        seen = (
            say("saw through a delusion") if test.passed else say("could not tell real from unreal")
        )
        clauses = [Clause(seen, prose.DEED), *telling.fates(person, beat.of(person))]
        if person.hero:
            yield telling.befall(person, clauses, beat.goal, beat.goal)


def push(telling: Telling, beat: Beat) -> Iterator[Passage]:
    """It takes its goal from the roll that failed, if that is the last one that was told."""
    for test in beat.tests[:1]:
        person, stakes = beat.people[test.who], beat.input("stakes").strip()
        first = None if beat.unprompted else telling.tried.get((person.id, test.skill))
        goal, who = beat.goal or first or "", person.name
        grade: Grade = "pass" if test.passed else "fail"
        alone = attempt(Voice(), who, test.word, grade, goal, "")
        if first is None or beat.goal not in ("", first):  # the first try was not told
            again: Said = with_aside(
                say("{who} pushed a failed test of {skill}", who=who, skill=prose.noun(test.word)),
                goal,
            )
        else:
            again = telling.voice.vary(
                say("{who} pushed on", who=who), say("{who} tried again", who=who)
            )
        if test.passed and stakes:
            said = say(
                "{start} despite the risk ({stakes}), and succeeded", start=again, stakes=stakes
            )
        elif test.passed:
            said = say("{start} and got there in the end", start=again)
        elif stakes:
            said = say("{start} and paid the price: {stakes}", start=again, stakes=stakes)
            alone = say("{start} and paid the price: {stakes}", start=alone, stakes=stakes)
        else:
            said = say("{start}, and only made things worse", start=again)
            alone = say("{start}, and only made things worse", start=alone)
        if test.passed:
            alone = say("{start}, at the second try", start=alone)
        if goal == first and (failed := telling.first_tries.pop((person.id, test.skill), None)):
            failed.weight = 0  # the push's headline tells both tries
        told = telling.passage(said, prose.TURN if test.passed else prose.BACKFIRE, person)
        yield replace(told, headline=sentence(alone) if goal else "", mood=1 if test.passed else -1)


def contest(telling: Telling, beat: Beat) -> Iterator[Passage]:
    if len(beat.tests) < 2 or not (beat.goal or beat.heroes):
        return
    best, other = sorted(beat.tests[:2], key=lambda test: -LEVELS[test.level])
    people = [beat.people[test.who] for test in (best, other)]
    both = {"who": people[0].name, "other": people[1].name}
    form, goal = prose.form_of(beat.goal)
    if not best.passed:
        said = say("Neither {who} nor {other} gained the upper hand", **both)
    elif best.level == other.level:  # the scores settle it, and one of them may be a secret
        said = say("It was a close thing between {who} and {other}", **both)
    else:
        said = telling.voice.vary(
            say("{who} got the better of {other}", **both),
            say("{who} proved too much for {other}", **both),
        )
        if form == "doing" and best is beat.tests[0]:
            yield telling.passage(
                say("{news} while {goal}", news=said, goal=goal), prose.DEED, *people
            )
            return
    yield telling.passage(said, prose.DEED, *people, aside=beat.goal or beat.tests[0].word)


def care(telling: Telling, beat: Beat) -> Iterator[Passage]:
    if not beat.tests:
        return
    healer, patient = beat.cast[0], beat.cast[-1]
    telling.tried[healer.id, beat.tests[0].skill] = beat.goal
    both = {"who": healer.name, "other": patient.name}
    clauses = telling.fates(patient, beat.of(patient))
    if healer is patient:
        said: Said = say("{who} dressed their own wounds", **both)
    elif beat.verb == "medicine":
        said = say("{who} treated {other}", **both)
    else:
        said = telling.voice.vary(
            say("{who} patched up {other}", **both), say("{who} gave first aid to {other}", **both)
        )
    if not beat.tests[0].passed:
        said = say("{who} could do nothing for {other}", **both)
        if healer is patient:
            said = say("{who} could do nothing about the wound", **both)
    elif clauses and healer is patient:
        said = listed([said, listed(clause.text for clause in clauses)])
    elif clauses:
        said = say("{blow}, who {rest}", blow=said, rest=listed(one.text for one in clauses))
    weight = _most([Clause("", 10), *clauses])
    yield telling.passage(said, weight, healer, patient, aside=beat.goal)


def dying(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes:
        clauses = telling.fates(person, beat.of(person))
        if clauses or beat.tests:
            yield telling.befall(person, clauses or [Clause(say("clung to life"), prose.DEED)])


def rest(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes:
        if clauses := telling.fates(person, beat.of(person)):
            yield telling.befall(person, [Clause(say("rested")), *clauses], beat.goal, beat.goal)


def sleep(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes:
        if clauses := telling.fates(person, beat.of(person)):
            said = say("After a night’s sleep, {news}", news=prose.about(person.name, clauses))
            yield telling.passage(said, _most(clauses), person)


def treatment(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes:
        home = beat.input("place") == "home"
        month = (
            say("spent a month in care at home") if home else say("spent a month in an institution")
        )
        clauses = telling.fates(person, beat.of(person)) or [Clause(say("was none the better"))]
        yield telling.befall(person, [Clause(month, prose.NOTABLE), *clauses], beat.goal)


def development(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes:
        changes = beat.of(person)
        skills = sorted(str(telling.word(key)) for key in changes if telling.is_score(key))
        if skills:
            said = telling.voice.vary(
                say("{who} came away better at {skills}", who=person.name, skills=listed(skills)),
                say("{who} improved in {skills}", who=person.name, skills=listed(skills)),
            )
            yield telling.passage(said, prose.DETAIL, person)


# These tell the whole entry; the others open it, and its consequences follow.
WHOLE: dict[str, Teller] = {
    "san": horror,
    "reality": reality,
    "first-aid": care,
    "medicine": care,
    "con": dying,
    "rest": rest,
    "sleep": sleep,
    "treat": treatment,
    "develop": development,
}
OPENING: dict[str, Teller] = {"push": push, "oppose": contest}
