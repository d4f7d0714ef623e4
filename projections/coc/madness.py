"""Where a character stands in madness: which phase, since when, and what ends it."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from campaign_journal.journal.coc.fields import INSANITIES, PHASES
from campaign_journal.journal.coc.keys import BOUT_ROUNDS, BOUT_UNTIL, INSANE_UNTIL, SINCE
from campaign_journal.journal.coc.madness import bout_kind, daily_limit
from campaign_journal.journal.rules.clock import date_of, show_span, show_time
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.words import Said, counted, good, say, toned
from campaign_journal.projections.answer import Answer, Words
from campaign_journal.projections.page import Row, dotted


@dataclass(slots=True)
class Stage:
    """An insanity, or a phase of one."""

    key: str
    word: Said
    entry: int  # where it began
    since: Said
    ends: Said


@dataclass(slots=True)
class Madness:
    san: int
    lost_today: int
    daily_limit: int
    insanity: Stage | None
    phase: Stage | None
    bout: Said | None


class StageData(Answer):
    key: str = Field(serialization_alias="is")
    entry: int = Field(serialization_alias="since")
    ends: Words


class MadnessData(Answer):
    who: str
    san: int
    insanity: StageData | None
    phase: StageData | None


def madness(state: State, who: Character) -> Madness:
    def stage(key: str, ends: Said) -> Stage | None:
        if key not in who:
            return None
        entry, clock = who[SINCE[key]]
        since = say("since entry {entry}", entry=entry)
        if date_of(state):
            since = say("since {date} (entry {entry})", date=show_time(state, clock), entry=entry)
        return Stage(who[key], {**INSANITIES, **PHASES}[who[key]], entry, since, ends)

    return Madness(
        who["san"],
        who["san-today"],
        daily_limit(who),
        stage("insanity", _insanity_ends(state, who)),
        stage("phase", _phase_ends(state, who)),
        bout_kind(who),
    )


def _insanity_ends(state: State, who: Character) -> Said:
    if who["insanity"] == "permanent":
        return say("it never ends")
    if who["insanity"] == "indefinite":
        return say("ends with a month of successful treatment and a passed Sanity test")
    if INSANE_UNTIL not in who:
        return say("ends with a night’s sleep")
    left = show_span(who[INSANE_UNTIL] - state.clock)
    return say("ends in {span}, or with a night’s sleep", span=left)


def _phase_ends(state: State, who: Character) -> Said:
    if who["phase"] != "bout":
        return say("any new loss opens a bout")
    if BOUT_ROUNDS in who:
        return counted("ends in {n} round", "ends in {n} rounds", who[BOUT_ROUNDS])
    if BOUT_UNTIL in who:
        return say("ends in {span}", span=show_span(who[BOUT_UNTIL] - state.clock))
    return say("ends when the Keeper says")


def madness_lines(found: Madness) -> Iterator[Said]:
    for stage in filter(None, (found.insanity, found.phase)):
        kind = found.bout if stage.key == "bout" else None
        yield dotted([toned("grave", stage.word), kind, stage.since, stage.ends])


def madness_page(state: State, who: Character) -> Iterator[Row]:
    found = madness(state, who)
    today = say(
        "SAN {san}, today {today} of {limit}",
        san=found.san,
        today=found.lost_today,
        limit=found.daily_limit,
    )
    sane = None if found.insanity else good("sane", who=who.name)
    yield Row(dotted([toned("strong", who.name), today, sane]))
    yield from (Row(line, indent=2) for line in madness_lines(found))
    for key in ("phobias", "manias"):
        if who[key]:
            yield Row(dotted([state.game.fields[key].word, who[key]]), indent=2)
