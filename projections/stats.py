"""How the dice have treated each character and each player, as the players may see it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.outcome import Verdict
from campaign_journal.journal.words import Said, counted, joined, quiet, say, toned
from campaign_journal.projections.answer import Answer, Words
from campaign_journal.projections.page import BLANK, Block, Grid, Row, dotted, pair
from campaign_journal.projections.players import find_known
from campaign_journal.projections.recap.ledger import labelled
from campaign_journal.projections.recap.portraits import cause_of
from campaign_journal.projections.recap.telling import Telling
from campaign_journal.projections.recap.witness import Beat, Person
from campaign_journal.projections.views import views_of

LISTED = 5
SOURCES = {"table": say("table dice"), "engine": say("engine dice")}


@dataclass
class Throws:
    """Tests whose odds are known, by the level that the dice gave before any second chance."""

    levels: Counter[str] = field(default_factory=Counter)
    expected: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    variance: float = 0.0  # of the number of passes


@dataclass
class Tally:
    name: str
    tests: int = 0
    passed: int = 0
    throws: dict[str, Throws] = field(default_factory=lambda: {key: Throws() for key in SOURCES})
    other: Counter[str] = field(default_factory=Counter)  # levels of the tests with unknown odds
    skills: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)
    losses: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


@dataclass
class Statistics:
    telling: Telling
    session: int | None
    characters: list[Tally]
    players: list[Tally]
    gm: bool = False


def statistics(
    campaign: Campaign, session: int | None = None, *, who: str | None = None, gm: bool = False
) -> Statistics:
    """With `gm`, secret entries and non-player characters count too."""
    state = campaign.state
    telling = views_of(state).telling()(state)
    wanted = None if who is None else state.find(who) if gm else find_known(state, who)
    if wanted and wanted["npc"] and not gm:
        raise Refused(say("{who} is not a player character.", who=wanted.name), say("Add --gm."))
    witness = telling.witness(all_seeing=gm)
    characters: dict[str, Tally] = {}
    players: dict[str, Tally] = {}
    for beat in witness.watch(campaign.play_back(session)):
        for person in beat.heroes:
            if wanted is None or wanted.id == person.id:
                _count(telling, characters.setdefault(person.id, Tally("")), beat, person)
                if player := person.sheet["player"]:
                    _count(telling, players.setdefault(player, Tally(player)), beat, person)
    found = []
    for identity, person in witness.last.items():
        tally = characters.get(identity) or Tally("")
        tally.name = person.name.text
        if wanted.id == identity if wanted else tally.tests or not person.sheet["npc"]:
            found.append(tally)
    return Statistics(telling, session, found, [] if wanted else list(players.values()), gm)


def _count(telling: Telling, tally: Tally, beat: Beat, person: Person) -> None:
    for test in beat.tests:
        if test.who == person.id:
            _count_test(telling, tally, beat, test)
    for track in telling.followed():
        change = beat.of(person).get(track.key)
        if change is None or "name" in beat.of(person):
            continue
        if change.gain * track.harm > 0:
            tally.losses[track.key][str(cause_of(telling, beat, person))] += abs(change.gain)
        elif track.spent and change.gain < 0 and beat.verb not in ("", "set", "act", "age"):
            tally.spent[track.key] -= change.gain


def _count_test(telling: Telling, tally: Tally, beat: Beat, test: Verdict) -> None:
    tally.tests += 1
    tally.passed += test.passed
    if telling.is_chosen(beat, test):
        tally.skills[test.skill] += 1
    known = test.rolled is not None and telling.odds_are_known(beat)
    odds = telling.state.game.odds(test) if known else {}
    if not odds:
        tally.other[test.natural] += 1
        return
    throws = tally.throws["engine" if test.engine else "table"]
    throws.levels[test.natural] += 1
    for level, chance in odds.items():
        throws.expected[level] += chance
    failing = sum(odds.get(level, 0) for level in telling.failures)
    throws.variance += failing * (1 - failing)


def _levels(found: Statistics, tally: Tally) -> list[str]:
    met = [*tally.other, *(level for throws in tally.throws.values() for level in throws.expected)]
    return list(dict.fromkeys([*found.telling.levels, *met]))


def _decimal(number: float) -> Said:
    whole, tenths = f"{number:.1f}".split(".")
    return say("{whole}.{cents}", whole=whole, cents=tenths)


def _fortune(found: Statistics, tally: Tally) -> Said | None:
    """Within two standard deviations, a run of dice is ordinary."""
    thrown = tally.throws.values()
    total = sum(throws.levels.total() for throws in thrown)
    failures = found.telling.failures
    passes = total - sum(throws.levels[level] for throws in thrown for level in failures)
    due = total - sum(throws.expected.get(level, 0) for throws in thrown for level in failures)
    if not total:
        return None
    spread = 2 * sqrt(sum(throws.variance for throws in thrown))
    verdict = say("nothing unusual")
    if total < 10:
        verdict = say("too few to judge")
    elif abs(passes - due) > spread:
        verdict = say("remarkably lucky dice") if passes > due else say("remarkably unlucky dice")
    figures = say(
        "The dice passed {n} of {total}, where the odds give {due}",
        n=passes,
        total=total,
        due=_decimal(due),
    )
    return labelled(figures, verdict)


def _grid(found: Statistics, tally: Tally) -> Grid:
    used = {key: throws for key, throws in tally.throws.items() if throws.levels}
    head: list[Said] = [""]
    for key in used:
        head += [SOURCES[key], say("expected")]
    head += [say("other")] * bool(tally.other)
    rows: list[list[Said]] = [[*(toned("quiet", cell) for cell in head), ""]]
    for level in _levels(found, tally):
        row: list[Said] = [found.telling.levels.get(level, level)]
        for throws in used.values():
            row += [str(throws.levels[level]), toned("quiet", _decimal(throws.expected[level]))]
        rows.append([*row, *[str(tally.other[level])] * bool(tally.other), ""])
    return Grid(rows, right=tuple(range(1, len(head))), indent=2)


def _commonest(counts: Counter[str], form: str) -> Said:
    ranked = counts.most_common()
    parts: list[Said] = [form.format(name, n) for name, n in ranked[:LISTED]]
    if rest := sum(n for _, n in ranked[LISTED:]):
        parts.append(say("others {n}", n=rest))
    return joined(parts)


def _tally_page(found: Statistics, tally: Tally, title: Said) -> Iterator[Block]:
    word = found.telling.word
    tests = counted("{n} test", "{n} tests", tally.tests)
    passed = say("{n} passed", n=tally.passed) if tally.tests else None
    yield from (BLANK, Row(dotted([toned("strong", title), tests, passed])))
    if tally.tests:
        yield _grid(found, tally)
    skills = Counter({str(word(key)): n for key, n in tally.skills.items()})
    skills = Counter({name: n for name, n in skills.items() if n > 1}) or skills
    lines = [
        _fortune(found, tally),
        tally.skills and labelled(say("Most used"), _commonest(skills, "{} ×{}")),
        tally.spent
        and labelled(say("Spent"), joined(pair(word(k), str(n)) for k, n in tally.spent.items())),
        *(
            labelled(found.telling.toll(key, causes.total()), _commonest(causes, "{} ({})"))
            for key, causes in sorted(tally.losses.items())
        ),
    ]
    yield from (Row(line, indent=2) for line in lines if line and not isinstance(line, Counter))


def stats_page(found: Statistics) -> Iterator[Block]:
    span = (
        say("the whole campaign") if found.session is None else say("session {n}", n=found.session)
    )
    mark = toned("grave", say("For the game master only")) if found.gm else None
    yield Row(dotted([mark, toned("strong", found.telling.state.campaign["title"]), span]))
    for tally in found.characters:
        yield from _tally_page(found, tally, tally.name)
    for tally in found.players:
        yield from _tally_page(found, tally, labelled(say("Player"), tally.name))
    if not found.characters:
        yield Row(say("Nobody is in the story yet"))
    if any(tally.other for tally in found.characters):
        yield BLANK
        yield Row(
            quiet("Other: the result was called out, or its odds are not the players’ to know.")
        )


class LevelData(Answer):
    rolled: int
    expected: float


class LossData(Answer):
    source: Words
    amount: int


class TallyData(Answer):
    name: str
    tests: int
    passed: int
    dice: dict[str, dict[str, LevelData]]  # by who threw them, then by level
    other: dict[str, int]
    skills: dict[str, int]
    spent: dict[str, int]
    losses: dict[str, list[LossData]]


class StatsData(Answer):
    session: int | None
    characters: list[TallyData]
    players: list[TallyData]


def stats_data(found: Statistics) -> dict[str, Any]:
    def data(tally: Tally) -> TallyData:
        levels = _levels(found, tally)
        dice = {
            source: {
                level: LevelData(rolled=one.levels[level], expected=round(one.expected[level], 3))
                for level in levels
            }
            for source, one in tally.throws.items()
        }
        losses = {
            key: [LossData(source=source, amount=n) for source, n in sources.most_common()]
            for key, sources in sorted(tally.losses.items())
        }
        other, skills = {one: tally.other[one] for one in levels}, dict(tally.skills.most_common())
        return TallyData.read(tally, dice=dice, other=other, skills=skills, losses=losses)

    characters, players = (list(map(data, some)) for some in (found.characters, found.players))
    return StatsData(session=found.session, characters=characters, players=players).plain()
