"""Fights, chases, books and spells, as a recap of Call of Cthulhu tells them."""

from collections.abc import Iterator

from campaign_journal.journal.coc.levels import LEVELS
from campaign_journal.journal.words import Said, counted, say
from campaign_journal.projections.coc.telling_deeds import Teller
from campaign_journal.projections.page import pair
from campaign_journal.projections.recap import prose
from campaign_journal.projections.recap.ledger import labelled
from campaign_journal.projections.recap.prose import Clause, Passage, listed, with_aside
from campaign_journal.projections.recap.telling import Blow, Telling, became
from campaign_journal.projections.recap.witness import Beat


def _winner(beat: Beat) -> str | None:
    """F2: on equal levels a dodger wins, or else the attacker."""
    sides = [test for test in beat.tests if test.die in ("check", "opponent") and test.passed]
    if beat.input("defence") == "dodge":
        sides.reverse()
    return max(sides, key=lambda test: LEVELS[test.level]).who if sides else None


def blows(telling: Telling, beat: Beat) -> list[Blow]:
    def arm(field: str) -> str:
        return telling.state.word(f"weapon:{beat.input(field)}") if beat.input(field) else ""

    tests = [test for test in beat.tests if test.die == "check"]
    if not tests or beat.verb not in ("attack", "shoot"):
        return []
    who = beat.cast[0]
    if beat.verb == "attack":
        target, winner = beat.cast[1], _winner(beat)
        blow = Blow(who, target, winner == who.id, arm("weapon"))
        countered = winner == target.id and beat.input("defence") == "fight-back"
        return [blow, Blow(target, who, True, arm("counter_with"))] if countered else [blow]
    targets = [beat.people[identity] for identity in beat.input("target")]
    shots = [(targets[n % len(targets)], test.passed) for n, test in enumerate(tests)]
    if beat.input("automatic"):  # volleys, of which nobody counts the bullets
        shots = [(one, (one, True) in shots) for one in targets[: len(shots)]]
    if beat.input("ally") and any(test.level == "fumble" for test in tests):
        shots.append((beat.people[beat.input("ally")], True))
    return [Blow(who, target, landed, arm("weapon"), shot=True) for target, landed in shots]


def maneuver(telling: Telling, beat: Beat) -> Iterator[Passage]:
    if not beat.tests:
        return
    who, target = beat.cast
    both = {"who": who.name, "other": target.name}
    moves = {
        "disarm": say("{who} disarmed {other}", **both),
        "knock-down": say("{who} knocked {other} to the ground", **both),
        "hold": say("{who} pinned {other} down", **both),
        "break-free": say("{who} broke free of {other}", **both),
        "push": say("{who} shoved {other} back", **both),
        "knock-out": say("{who} clubbed {other} down", **both),
    }
    intent = beat.goal or beat.input("intent")
    if _winner(beat) != who.id:
        said = with_aside(say("{other} foiled a move by {who}", **both), intent)
    elif beat.input("move") in moves:
        said = with_aside(moves[beat.input("move")], beat.goal)
    else:
        said = with_aside(say("{who} outmanoeuvred {other}", **both), intent)
    yield telling.passage(said, prose.DEED, who, target)


def _each(clause: Said, weight: int = prose.DEED) -> Teller:
    def tell(telling: Telling, beat: Beat) -> Iterator[Passage]:
        for person in beat.cast:
            said = prose.about(person.name, [Clause(clause)])
            yield telling.passage(said, weight, person, aside=beat.goal)

    return tell


def aside(telling: Telling, beat: Beat) -> Iterator[Passage]:
    """A turn spent on something that the Keeper put in words."""
    if words := (beat.input("text") or beat.goal).strip():
        who = beat.cast[0].name
        said = pair(who, words) if prose.is_predicate(words) else labelled(who, words)
        yield telling.passage(said, prose.DETAIL, *beat.cast)


def block(telling: Telling, beat: Beat) -> Iterator[Passage]:
    telling.memo[f"obstacle {beat.input('zone')}"] = beat.input("name")
    for person in beat.cast:
        said = say("{who} blocked the way", who=person.name)
        yield telling.passage(said, prose.DEED, person, aside=beat.input("name"))


def obstacle(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for test in beat.tests[:1]:
        person, who = beat.people[test.who], beat.people[test.who].name
        moved = beat.of(person).get("zone")
        name = telling.memo.get(f"obstacle {moved.new}", "") if moved else ""
        if what := prose.the(name) if name else None:
            passed = telling.voice.vary(
                say("{who} got past {thing}", who=who, thing=what),
                say("{who} cleared {thing}", who=who, thing=what),
            )
            said = (
                passed if test.passed else say("{who} lost ground at {thing}", who=who, thing=what)
            )
            told = telling.passage(said, prose.DEED, person, aside=beat.goal)
        else:
            said = say("{who} cleared an obstacle", who=who)
            said = said if test.passed else say("{who} lost ground at an obstacle", who=who)
            told = telling.passage(said, prose.DEED, person, aside=beat.goal or name)
        told.mood = 1 if test.passed else -1
        yield told


def hide(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for test in beat.tests[:1]:
        clause = say("slipped out of sight") if test.passed else say("found nowhere to hide")
        yield from _each(clause)(telling, beat)


def leave(telling: Telling, beat: Beat) -> Iterator[Passage]:
    if not beat.input("escaped"):
        yield from _each(say("dropped out of the chase"))(telling, beat)


def lore(telling: Telling, beat: Beat) -> Iterator[Passage]:
    """A try at a book or a spell. If it leaves a mark on the sheet, that tells it."""
    for person in beat.cast[:1]:
        changes, who = beat.of(person), person.name
        book, spell = beat.input("book", "read", "study"), beat.input("name", "learn", "cast")
        book, spell = (
            book and telling.word(f"book:{book}"),
            spell and telling.word(f"spell:{spell}"),
        )
        telling.tried.update({(person.id, test.skill): beat.goal for test in beat.tests[:1]})
        marked = any(key.startswith(("book:", "spell:")) for key in changes)
        if not person.hero:  # the name of their spell is the Keeper's to know
            if beat.verb == "cast" and all(test.passed for test in beat.tests[:1]):
                yield telling.passage(
                    say("{who} cast a spell", who=who), prose.TURN, person, aside=beat.goal
                )
        elif (
            beat.verb == "cast" and beat.input("push") and not all(t.passed for t in beat.tests[:1])
        ):
            said = say(
                "{who} forced the casting of {spell} and paid the price", who=who, spell=spell
            )
            yield telling.passage(said, prose.BACKFIRE, person, aside=beat.goal)
        elif beat.verb == "cast" and not marked:
            said = say("{who} cast {spell}", who=who, spell=spell)
            yield telling.passage(said, prose.NOTABLE, person, aside=beat.goal)
        elif not marked:
            tries = {
                "read": say("{who} could make nothing more of {book}", who=who, book=book),
                "study": say("{who} settled down to study {book}", who=who, book=book),
                "learn": say("{who} failed to learn {spell}", who=who, spell=spell),
            }
            yield telling.passage(tries[beat.verb], prose.DEED, person, aside=beat.goal)


def ageing(telling: Telling, beat: Beat) -> Iterator[Passage]:
    if beat.heroes:
        years = counted(
            "A year left its mark on {names}",
            "{n} years left their mark on {names}",
            beat.input("years"),
            names=listed(person.name for person in beat.heroes),
        )
        yield telling.passage(years, prose.DEED, *beat.heroes)


def jams(telling: Telling, beat: Beat) -> Iterator[Passage]:
    for person in beat.heroes:
        changes = beat.of(person)
        if any(key.startswith("jammed:") and became(changes, key) for key in changes):
            said = say("The weapon jammed in the hands of {who}", who=person.name)
            yield telling.passage(said, prose.TURN, person)


OPENING: dict[str, Teller] = {
    "maneuver": maneuver,
    "combat join": _each(say("joined the fight")),
    "combat flee": _each(say("fled the fight"), prose.TURN),
    "turn": aside,
    "chase spend": aside,
    "chase join": _each(say("joined the chase")),
    "chase block": block,
    "chase obstacle": obstacle,
    "chase hide": hide,
    "chase leave": leave,
    **dict.fromkeys(("read", "study", "learn", "cast"), lore),
    "age": ageing,
}
