"""The entries of Torg Eternity that have sentences of their own."""

from collections.abc import Callable, Iterator

from campaign_journal.journal.torg.boosts import PlayOnTest
from campaign_journal.journal.torg.cards import PlayCard
from campaign_journal.journal.torg.deck import card_word
from campaign_journal.journal.torg.skills import ATTRIBUTES
from campaign_journal.journal.words import Said, say
from campaign_journal.projections.recap import prose
from campaign_journal.projections.recap.fights import names_of
from campaign_journal.projections.recap.prose import Clause, Passage, listed, with_aside
from campaign_journal.projections.recap.telling import Telling, became, moved
from campaign_journal.projections.recap.witness import Beat

Teller = Callable[[Telling, Beat], Iterator[Passage]]


def interaction(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for test in beat.tests[:1]:
        who, *targets = beat.cast
        both = {"who": who.name, "other": names_of(targets)}
        won, lost = {
            "intimidation": (
                say("{who} stared down {other}", **both),
                say("{who} failed to frighten {other}", **both),
            ),
            "maneuver": (
                say("{who} outmanoeuvred {other}", **both),
                say("{who} failed to outflank {other}", **both),
            ),
            "taunt": (
                say("{who} rattled {other} with a taunt", **both),
                say("{who} taunted {other} in vain", **both),
            ),
            "trick": (
                say("{who} tricked {other}", **both),
                say("{who} failed to fool {other}", **both),
            ),
        }[test.skill]
        yield telling.passage(won if test.passed else lost, 15, *beat.cast, aside=beat.goal)


def power(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for test in beat.tests[:1]:
        person = beat.people[test.who]
        both = {"who": person.name, "power": say("“{words}”", words=beat.input("power"))}
        if test.passed:
            said = telling.voice.vary(
                say("{who} called on {power}", **both), say("{who} unleashed {power}", **both)
            )
        else:
            said = say("{who} tried in vain to call on {power}", **both)
        told = telling.passage(
            said, prose.TURN if test.passed else prose.TURN + 5, person, aside=beat.goal
        )
        told.mood = 1 if test.passed else -1
        yield told


def defeat(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes if beat.tests else ():
        changes, who = beat.of(person), person.name
        hurt = listed(word for key, word in ATTRIBUTES.items() if moved(changes, key) < 0)
        if became(changes, "dead"):
            clause = Clause(say("died, with breath left for one last deed", who=who), prose.DEATH)
        elif not hurt:
            clause = Clause(say("cheated death, with no lasting harm"), prose.DEFEAT)
        elif any(key.startswith("injury:") for key in changes):
            clause = Clause(
                with_aside(say("survived, weakened for a time", who=who), hurt), prose.WOUND
            )
        else:
            clause = Clause(
                with_aside(say("survived, but with a lasting injury"), hurt), prose.RUIN
            )
        yield telling.befall(person, [clause], beat.goal, beat.goal)


def first_aid(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for test in beat.tests[:1]:
        both = {"who": beat.cast[0].name, "other": beat.cast[-1].name}
        said = say("{who} brought {other} round", **both)
        said = said if test.passed else say("{who} could do nothing for {other}", **both)
        yield telling.passage(said, 15, *beat.cast, aside=beat.goal)


def reconnection(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes:
        if beat.tests and not beat.tests[0].passed:
            yield telling.passage(
                say("{who} failed to reconnect", who=person.name), prose.DEED, person
            )


def card(telling: Telling, beat: Beat) -> Iterator[Passage]:
    if name := beat.input("card"):
        own = isinstance(beat.action, PlayCard) and beat.action.cosm
        who, word = beat.cast[0].name, name if own else card_word(name)
        said = say("{who} played the {card} card", who=who, card=word)
        yield telling.passage(said, prose.DEED if beat.goal else 10, *beat.cast, aside=beat.goal)


def critical_moment(telling: Telling, beat: Beat) -> Iterator[Passage]:
    said = say("{who} staked everything on one critical moment", who=beat.cast[0].name)
    yield telling.passage(said, prose.TURN, *beat.cast, aside=beat.goal)


def drama(telling: Telling, beat: Beat) -> Iterator[Passage]:
    turns = {
        "setback": say("The heroes suffered a setback"),
        "surge": say("Reality surged around the heroes"),
        "fatigued": say("Fatigue began to tell on the heroes"),
        "inspiration": say("The heroes took heart"),
    }
    if said := turns.get(beat.input("heroes")):
        yield telling.passage(
            said, prose.DETAIL, *beat.heroes, aside=beat.goal or beat.input("title")
        )
    for identity, changes in beat.changes.items():
        if became(changes, "ko"):
            yield telling.befall(
                beat.people[identity], telling.fates(beat.people[identity], changes)
            )


def task(telling: Telling, beat: Beat) -> Iterator[Passage]:
    telling.memo["task"] = title = beat.input("title")
    told = telling.passage(
        say("A race against time began: {task}", task=title), prose.TURN, aside=beat.goal
    )
    told.turns = True
    yield told


def task_step(telling: Telling, beat: Beat) -> Iterator[Passage]:
    if beat.goal:
        yield from telling.attempts(beat)
        return
    for test in beat.tests[:1]:
        person = beat.people[test.who]
        both = {"who": person.name, "skill": prose.noun(test.word)}
        said: Said = (
            telling.voice.vary(
                say("{who} won a step with {skill}", **both),
                say("{who} pressed on with {skill}", **both),
            )
            if test.passed
            else say("{who} lost precious time", **both)
        )
        told = telling.passage(said, prose.DETAIL, person)
        told.mood = 1 if test.passed else -1
        yield told


def task_result(telling: Telling, beat: Beat) -> Iterator[Passage]:
    """Only of a task that the players saw begin."""
    result = beat.table.get("task-result")
    if result and result.new and (title := telling.memo.pop("task", "")):
        if result.new == "success":
            told = telling.passage(say("It was done in time"), prose.CLUE)
            told.headline = prose.sentence(say("The race against time was won: {task}", task=title))
        else:
            told = telling.passage(
                say("The race against time was lost: {task}", task=title), prose.DEFEAT
            )
        yield told


def experience(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes if beat.goal and beat.input("spend") else ():
        said = say("{who} put experience to use", who=person.name)
        yield telling.passage(said, prose.DETAIL, person, aside=beat.goal)


def flourishes(telling: Telling, beat: Beat) -> Iterator[Passage]:
    """What a hero spent on someone else's entry, or for everyone."""
    for rider in beat.riders:
        person = beat.people[rider.cast()[0]]
        soaks = [t for t in beat.tests if t.who == person.id and t.terms.get("role") == "soak"]
        if rider.verb == "soak" and soaks:
            said = telling.voice.vary(
                say("{who} bent reality to shrug off the worst of it", who=person.name),
                say("{who} soaked the worst of the blow", who=person.name),
            )
            said = (
                said
                if soaks[0].passed
                else say("{who} tried to soak the blow, in vain", who=person.name)
            )
            yield telling.passage(said, 15, person)
        elif isinstance(rider, PlayCard | PlayOnTest) and rider.card == "glory":
            said = say(
                "{who} turned the moment to Glory, and every hero gained a Possibility",
                who=person.name,
            )
            yield telling.passage(said, prose.WOUND, *beat.heroes)


# These tell the whole entry; the others open it, and its consequences follow.
WHOLE: dict[str, Teller] = {
    "defeat": defeat,
    "first-aid": first_aid,
    "drama": drama,
    "xp": experience,
}
OPENING: dict[str, Teller] = {
    "interact": interaction,
    "cast": power,
    "reconnect": reconnection,
    "card": card,
    "critical-moment": critical_moment,
    "task start": task,
    "task step": task_step,
}
