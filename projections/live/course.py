"""The course of one figure: `why` as a player may read it, and as a chart for anyone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import secrecy
from campaign_journal.journal.rules.fields import Field
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.words import Name, Said, counted, quiet, say, signed, toned
from campaign_journal.projections.audit import FOLD_ABOVE, Audit
from campaign_journal.projections.live.told import told
from campaign_journal.projections.page import Block, Grid, Row, dotted
from campaign_journal.projections.recap.model import Chart, Point
from campaign_journal.projections.recap.witness import Change
from campaign_journal.projections.viewer import Viewer, own_sheet, seen_by
from campaign_journal.projections.views import views_of


@dataclass(slots=True)
class Turn:
    session: int
    change: Change
    entry: int  # 0 if its cause is secret. It is never shown
    cause: list[Said] = field(default_factory=list)


@dataclass(slots=True)
class Course:
    who: Name
    field: Field
    value: Any
    turns: list[Turn]

    @classmethod
    def of(cls, audit: Audit) -> "Course":
        """The game master's, for its chart."""
        turns = [
            Turn(one.record.session, Change(one.effect.old, one.effect.new), one.record.number)
            for one in audit.steps
            if one.effect
        ]
        return cls(audit.who, audit.field, audit.value, turns)


def course_seen(campaign: Campaign, viewer: Viewer, typed: str, name: str) -> Course:
    """Secrets in a row make one step, with no cause. The latest open steps have theirs."""
    seen = seen_by(campaign.state, viewer)
    who = own_sheet(seen, viewer, typed)
    spec = seen.find_field(who, name)
    if not secrecy.is_plain(seen, spec.key):
        raise Refused(say("{field} is not a figure.", field=spec.word), say("Ask the game master."))
    turns: list[Turn] = []
    for turn in _turns(campaign, who.id, spec.key):
        if turns and (turns[-1].entry, turns[-1].session) == (turn.entry, turn.session):
            turn.change = Change(turns.pop().change.old, turn.change.new)
        if turn.change.old != turn.change.new:
            turns.append(turn)
    for turn in turns[-FOLD_ABOVE:]:
        turn.cause = _cause(campaign, turn.entry, who) if turn.entry else []
    return Course(who.name, spec, seen.value(who, spec.key), turns)


def _turns(campaign: Campaign, identity: str, key: str) -> Iterator[Turn]:
    found = campaign.index.records(who=identity, fields=[key])
    effects = [
        (record, one) for record in found for one in record.effects if one[:2] == (identity, key)
    ]
    riders = {one.entry for record, one in effects if one.entry != record.number}
    hidden = (
        {one.number for one in campaign.index.records(numbers=riders) if one.secret}
        if riders
        else ()
    )
    for record, one in effects:
        secret = record.secret or one.entry in hidden
        yield Turn(record.session, Change(one.old, one.new), 0 if secret else record.number)


def _cause(campaign: Campaign, number: int, who: Character) -> list[Said]:
    with campaign.story.log.turn:
        state, entry, _ = campaign.story.seek(number)
    witness = views_of(state).telling()(state).witness()
    beat = next((one for one in witness.beats(play(state, entry), state) if one.action), None)
    if beat is None:
        return []
    arrives = "name" in beat.changes.get(who.id, {})
    beat.tests, beat.changes = [test for test in beat.tests if test.who == who.id], {}
    return [say("enters the story")] if arrives else told(state, beat)


def course_page(course: Course) -> Iterator[Block]:
    spec = course.field
    value = say("{field}: {value}", field=spec.word, value=spec.show(course.value))
    yield Row(toned("strong", dotted([course.who, value])))
    if not course.turns:
        yield Row(say("No entry has changed it."))
    if earlier := len(course.turns[:-FOLD_ABOVE]):
        yield Row(toned("quiet", counted("{n} earlier step", "{n} earlier steps", earlier)))
    rows: list[list[Said]] = []
    for turn in course.turns[-FOLD_ABOVE:]:
        first, *rest = turn.cause or [quiet("cause unknown")]
        gain = turn.change.gain if turn.change.old is not None else 0
        rows.append(
            [toned("strong", spec.show(turn.change.new)), signed(gain) if gain else "", first]
        )
        rows += (["", "", line] for line in rest)
    yield Grid(rows, right=(1,))


def course_data(course: Course) -> dict[str, Any]:
    steps = [
        {"session": one.session, **one.change._asdict(), "text": list(map(str, one.cause))}
        for one in course.turns
    ]
    return {
        "who": str(course.who),
        "field": course.field.key,
        "value": course.value,
        "steps": steps,
    }


def chart_of(course: Course) -> Chart | None:
    """None for what is no number, or has never moved."""
    turns = [one for one in course.turns if course.field.kind == "number"][-200:]
    if len(turns) < 2:
        return None
    points = [
        Point(n, one.change.new or 0, str(one.change.new or 0)) for n, one in enumerate(turns)
    ]
    begins = {one.session: n for n, one in reversed(list(enumerate(turns))) if one.session}
    marks = sorted((n, str(session)) for session, n in begins.items()) if len(begins) > 1 else []
    top = max(1, *(point.value for point in points))
    return Chart(course.field.key, str(course.field.word), top, len(points), points, [], marks)
