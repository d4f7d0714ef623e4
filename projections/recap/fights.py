"""A fight or a chase by its turning points: who met, what told, and how it ended."""

from dataclasses import replace
from itertools import pairwise

from campaign_journal.journal.words import Said, say
from campaign_journal.projections.recap import prose
from campaign_journal.projections.recap.blows import Duel, tell_duel
from campaign_journal.projections.recap.facts import fact_of, facts_of
from campaign_journal.projections.recap.notes import note_passages
from campaign_journal.projections.recap.prose import Kind, Passage, listed, sentence
from campaign_journal.projections.recap.telling import Blow, Telling, moved
from campaign_journal.projections.recap.witness import Beat, Person, add_up

HOSTILE = ("blow", "attack", "shot", "burst", "maneuver", "interaction")  # kinds of deed
SKIRMISH = 4  # sentences, up to which even a miss is worth one


class _Fight:
    """Sums up each one's blows at another, until something happens to either."""

    def __init__(self, telling: Telling) -> None:
        self.telling = telling
        self.passages: list[Passage] = []
        self.misses: set[int] = set()  # the places of passages in which nothing came of it
        self._duels: dict[tuple[str, str, str, str], Duel] = {}
        self._weapons: dict[str, str] = {}  # what each was last said to use

    def strike(self, beat: Beat, blows: list[Blow]) -> None:
        rest, decided = dict(beat.changes), []
        if beat.verb in self.telling.tellers:  # such as the move that a blow answers
            self.add(own := self.telling.grounded(beat, [*self.telling.deeds(beat)]))
            rest = {k: one for k, one in rest.items() if not any(k in told.fates for told in own)}
            beat = replace(beat, goal="")
        for blow in blows:
            key = (blow.attacker.id, blow.target.id, blow.weapon, blow.kind)
            duel = self._duels[key] = self._duels.pop(key, Duel())
            duel.blows.append(blow)
            duel.goals += [beat.goal] * bool(beat.goal and blow is blows[0])
            duel.facts += [blow.fact] if blow.fact else facts_of(beat, key[:2])
            if blow.landed and blow.target.id in rest:
                duel.changes = add_up(duel.changes, rest.pop(blow.target.id).items())
                duel.facts += facts_of(replace(beat, action=None), (), [blow.target.id])
                if self.telling.gravity(blow.target, duel.changes) >= prose.NOTABLE:
                    decided.append(blow.target.id)
        if decided:
            self.flush(*decided)
        others = self.telling.consequences(replace(beat, changes=rest), explained=True)
        self.add(self.telling.grounded(beat, [*self.telling.flourishes(beat), *others]))

    def add(self, told: list[Passage]) -> None:
        if told:
            self.flush(*(who for one in told if one.kind == "prose" for who in one.people))
        self.passages += told

    def flush(self, *only: str) -> None:
        for key in [key for key in self._duels if not only or {*key[:2]} & {*only}]:
            duel, (attacker, _, weapon, _) = self._duels.pop(key), key
            armed = self._weapons.get(attacker) != weapon
            if duel.hits:
                self._weapons[attacker] = weapon
            elif not duel.goals:
                self.misses.add(len(self.passages))
            self.passages.append(tell_duel(self.telling, duel, armed=armed))


def set_piece(telling: Telling, kind: Kind, beats: list[Beat]) -> list[Passage]:
    fight, declared = _Fight(telling), telling.opens(beats[0])
    is_ours = declared and beats[0].verb not in telling.tellers  # the opening, or else a teller's
    for beat in beats:
        if beat.verb == "note":
            fight.add(telling.grounded(beat, [*note_passages(beat)]))
        elif blows := telling.blows(beat):
            fight.strike(beat, blows)
        else:
            fight.add(
                telling.tell(replace(beat, goal="") if beat is beats[0] and is_ours else beat)
            )
    fight.flush()
    passages = fight.passages
    if len(passages) > SKIRMISH and len(fight.misses) < len(passages):
        passages = [told for n, told in enumerate(passages) if n not in fight.misses]
    for told, then in pairwise(passages):
        then.turns = told.weight >= prose.FALL and not {*told.people} & {*then.people}
    if is_ours:
        passages.insert(0, _opening(telling, kind, beats))
    # A round that was begun only to be ended is not one.
    rounds = 1 + sum(
        one.verb == "round" and not telling.closes(then) for one, then in pairwise(beats)
    )
    if rounds > 2 and declared and telling.closes(beats[-1]):
        end = telling.passage(say("It was over in {n} rounds", n=prose.number(rounds)), 0)
        passages += telling.grounded(beats[-1], [end])
    return passages


def _opening(telling: Telling, kind: Kind, beats: list[Beat]) -> Passage:
    first = beats[0]
    if kind == "chase" and first.given("quarry"):
        quarry = [person for person in first.cast if person.id in first.given("quarry")]
        pursuers = [person for person in first.cast if person not in quarry]
        sides = {"ours": names_of(quarry), "theirs": names_of(pursuers)}
        said = say("A chase began")
        if quarry and len(pursuers) == 1:
            said = say("{who} gave chase to {ours}", who=sides["theirs"], ours=sides["ours"])
        elif quarry and pursuers:
            said = say("{theirs} gave chase to {ours}", **sides)
        told = telling.passage(said, prose.NOTABLE + 2, *first.cast, aside=first.goal)
        return telling.grounded(first, [replace(told, subject=None)])[0]
    present = {person.id: person for person in first.cast}
    facts, clashes = [*facts_of(first, present)], set()
    for beat in beats:
        for deed in (one for one in beat.deeds if one.other and one.kind in HOSTILE):
            clashes |= {(deed.who, deed.other), (deed.other, deed.who)}
            if not present.keys() >= {deed.who, deed.other}:  # they were not there at the start
                for who in (deed.who, deed.other):
                    present.setdefault(who, beat.people[who])
                facts.append(fact_of(beat, deed))
    # Nobody is called a foe, or a friend, until their blows show it.
    heroes = [person for person in present.values() if person.hero]
    others = [person for person in present.values() if not person.hero]
    foes = [one for one in others if any((one.id, hero.id) in clashes for hero in heroes)]
    allies = [
        one
        for one in others
        if one not in foes and any((one.id, foe.id) in clashes for foe in foes)
    ]
    said, headline = say("A fight broke out") if kind == "fight" else say("A chase began"), ""
    if foes and kind == "fight":
        party = len(heroes) > 2 and not allies and any(beat.everyone for beat in beats)
        party = party and {one.id for beat in beats for one in beat.heroes} <= present.keys()
        ours, theirs = (
            say("the companions") if party else names_of([*heroes, *allies]),
            names_of(foes),
        )
        said = say("A fight broke out, pitting {ours} against {theirs}", ours=ours, theirs=theirs)
        if hurt := _hurt(telling, beats, {foe.id for foe in foes}):
            headline = sentence(
                say(
                    "The fight with {theirs} left {names} hurt", theirs=theirs, names=names_of(hurt)
                )
                if len(hurt) > 1
                else say("The fight with {theirs} left {who} hurt", theirs=theirs, who=hurt[0].name)
            )
    weight = prose.FIGHT if foes else prose.TURN
    told = telling.passage(said, weight, *present.values(), aside=first.goal)
    return replace(told, headline=headline, subject=None, facts=tuple(facts))


def _hurt(telling: Telling, beats: list[Beat], foes: set[str]) -> list[Person]:
    """The player characters whom a foe's blow harmed, and who lived."""
    hurt: dict[str, Person] = {}
    tracks = [track for track in telling.followed() if track.harm]
    for beat in beats:
        for blow in (one for one in telling.blows(beat) if one.attacker.id in foes):
            changes = beat.of(blow.target)
            if blow.landed and any(one.harm * moved(changes, one.key) > 0 for one in tracks):
                hurt[blow.target.id] = blow.target
        for person in (one for one in beat.heroes if one.sheet["dead"]):
            hurt.pop(person.id, None)
    return list(hurt.values())


def names_of(people: list[Person]) -> Said:
    return listed(group_names([person.name.text for person in people]))


def group_names(names: list[str]) -> list[str]:
    """`Cultist 1` to `Cultist 5` as `Cultist ×5`."""
    stems: dict[str, list[str]] = {}
    for name in names:
        stem, _, number = name.rpartition(" ")
        stems.setdefault(stem if stem and number.isdecimal() else name, []).append(name)
    return [
        name
        for stem, alike in stems.items()
        for name in ([f"{stem} ×{len(alike)}"] if len(alike) > 2 else alike)
    ]
