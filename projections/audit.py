"""`why`: each entry that made a value what it is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.index.entries import Record
from campaign_journal.journal.rules.fields import Field
from campaign_journal.journal.rules.holds import tells_a_hold
from campaign_journal.journal.rules.outcome import Effect, Line
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.words import Name, Said, counted, joined, quiet, say, signed, toned
from campaign_journal.projections.log import is_a_group, mended
from campaign_journal.projections.page import BLANK, Block, Grid, Row, dotted

FOLD_ABOVE = 20


@dataclass(slots=True)
class Step:
    record: Record
    effect: Effect | None  # None for a voided entry, which would have changed the value
    tally: Audit | None = None  # the running count that brought this step about


@dataclass(slots=True)
class Audit:
    who: Name
    field: Field
    value: Any
    steps: list[Step]
    sources: list[Audit]  # what it derives from


def why(campaign: Campaign, who: str, field: str) -> Audit:
    """How a character reached a value."""
    state = campaign.state
    subject = state.find_subject(who)
    return _audit(campaign, state, subject, state.find_field(subject, field))


def _audit(
    campaign: Campaign, state: State, who: Character, spec: Field, seen: tuple[str, ...] = ()
) -> Audit:
    tallies = dict(spec.tallies)
    steps: list[Step] = []
    running: dict[str, list[Step]] = {key: [] for key in tallies.values()}
    for record in campaign.index.records(who=who.id, fields=[spec.key, *running]):
        if [who.id, spec.key] in record.struck:
            steps.append(Step(record, None))
        for effect in (effect for effect in record.effects if effect.who == who.id):
            if effect.field in running:
                so_far = running[effect.field]
                running[effect.field] = [*so_far, Step(record, effect)] if effect.new else []
            elif effect.field == spec.key:
                steps.append(Step(record, effect))
                if (key := tallies.get(effect.rule)) and running[key]:
                    steps[-1].tally = Audit(who.name, state.field(who, key), None, running[key], [])
    derived = spec.key not in who or any(s.effect and s.effect.rule == spec.rule for s in steps)
    sources = [
        _audit(campaign, state, who, state.field(who, key), (*seen, spec.key))
        for key in spec.sources
        if derived and key in who and key not in seen
    ]
    return Audit(who.name, spec, state.value(who, spec.key), steps, sources)


def why_page(audit: Audit, *, unfold: bool = False, session: int | None = None) -> Iterator[Block]:
    """A long history shows its last session in full, or `session`, and a line for each other."""
    spec = audit.field
    value = say("{field}: {value}", field=spec.word, value=spec.show(audit.value))
    yield Row(toned("strong", dotted([audit.who.text, value])))
    if not any(step.effect for step in audit.steps):
        rule = quiet("rule {rule}", rule=spec.rule) if spec.rule else None
        yield Row(dotted([say("No entry has changed it."), rule]))
    folds = session is not None or (len(audit.steps) > FOLD_ABOVE and not unfold)
    opened = audit.steps[-1].record.session if session is None and audit.steps else session
    rows: list[tuple[int | None, list[Said]]] = []
    folded = False
    for number, group in groupby(audit.steps, key=lambda step: step.record.session):
        steps = list(group)
        effects = [step.effect for step in steps if step.effect]
        if folds and number != opened and len(effects) > 1:
            whole = effects[-1]._replace(old=effects[0].old)
            text = counted(
                "session {session}: {n} step",
                "session {session}: {n} steps",
                len(effects),
                session=number,
            )
            rows.append((None, [*_figures(spec, whole), toned("quiet", text)]))
            folded = True
        else:
            rows += (row for step in steps for row in _step_rows(spec, step))
    yield Grid([cells for _, cells in rows], tuple(number for number, _ in rows), right=(1,))
    if folded:
        yield Row(quiet("Add --session N to open one session, or --all."))
    if audit.sources:
        names = joined(source.field.word for source in audit.sources)
        yield Row(say("{field} follows from {names}.", field=spec.word, names=names))
    for source in audit.sources:
        yield BLANK
        yield from why_page(source, unfold=unfold, session=session)


def _figures(spec: Field, effect: Effect) -> list[Said]:
    if effect.old is None and isinstance(spec.default, int) and spec.kind in ("number", "money"):
        effect = effect if spec.skill or spec.default else effect._replace(old=0)
    return [toned("strong", spec.show(effect.new)), signed(effect.gain) if effect.gain else ""]


def _step_rows(spec: Field, step: Step) -> Iterator[tuple[int | None, list[Said]]]:
    record, effect = step.record, step.effect
    notes: list[Said] = []
    if effect is None:
        yield record.number, ["", "", toned("struck", record.lines[0].text)]
    elif _is_base(spec, record, effect):
        base = dotted([say("base value"), quiet("rule {rule}", rule=effect.rule)])
        yield None, [*_figures(spec, effect), base]
        return
    else:
        if step.tally and len(step.tally.steps) > 1:
            yield None, ["", "", say("{field}, up to the threshold:", field=step.tally.field.word)]
            for earlier in step.tally.steps[:-1]:
                assert earlier.effect is not None
                yield earlier.record.number, ["", "", _story(earlier.record, earlier.effect)[0]]
        first, *notes = _story(record, effect)
        rule = quiet("rule {rule}", rule=effect.rule) if effect.rule else None
        secret = quiet("secret") if record.secret else None
        yield effect.entry, [*_figures(spec, effect), dotted([first, rule, secret])]
        if effect.entry != record.number:
            notes.append(quiet("spent on entry {entry}", entry=record.number))
        if any(map(tells_a_hold, _lines_of(record, effect))):
            return
        notes += _dice(record, effect)
        if effect == [one for one in record.effects if one[:2] == effect[:2]][-1]:
            holds = (one for one in record.lines if tells_a_hold(one))
            holds = (one for one in holds if one.who in ("", effect.who) or not is_a_group(record))
            notes += (toned("quiet", _unnamed(one, effect.who)) for one in holds)
    for note in (*notes, *map(mended, record.mendings)):
        yield None, ["", "", note]


def _is_base(spec: Field, record: Record, effect: Effect) -> bool:
    """A skill enters the sheet at its base just before it first rises."""
    same = sum(one.who == effect.who and one.field == effect.field for one in record.effects)
    return spec.skill and effect.old is None and effect.rule == spec.rule and same > 1


def _story(record: Record, effect: Effect) -> list[Said]:
    if not record.lines:
        return [record.quoted]
    first, *rest = (_unnamed(line, effect.who) for line in _lines_of(record, effect))
    return [dotted([say("“{goal}”", goal=record.goal) if record.goal else None, first]), *rest]


def _lines_of(record: Record, effect: Effect) -> list[Line]:
    """The line that tells of an effect, after those that led to it."""
    if not record.lines:
        return []
    own = next((line for line in record.lines if line.end > effect.told), record.lines[-1])
    theirs = [line for line in record.lines if line.who == effect.who]
    if theirs and own.who != effect.who:
        own = theirs[0]
    if tells_a_hold(own):
        return [own]
    before = [line for line in record.lines if line.end < own.end and not tells_a_hold(line)]
    if len({line.who for line in record.lines}) > 2 or is_a_group(
        record
    ):  # in a group, each has a story of their own
        before = [line for line in before if line.who == effect.who]
    if len(before) > 2 or any(die.about == effect.field for die in record.dice):
        before = before[:1]
    return [*before, own]


def _unnamed(line: Line, who: str) -> Said:
    """The page is about one character, so their name need not open each line."""
    first, *rest = line.text.parts
    return dotted(rest) if rest and line.who == who and isinstance(first, Name) else line.text


def _dice(record: Record, effect: Effect) -> Iterator[Said]:
    dice = record.dice
    if len({die.who for die in dice}) > 2 or is_a_group(record):
        dice = [die for die in dice if die.who == effect.who]
    dice = [die for die in dice if die.about == effect.field] or dice
    table, engine = (
        [f"{die.called} {die.shown}" for die in dice if die.engine is by_engine]
        for by_engine in (False, True)
    )
    if table:
        yield quiet("thrown at the table: {dice}", dice=joined(table))
    if engine:
        yield quiet("engine rolled: {dice}", dice=joined(engine))
