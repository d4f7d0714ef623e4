"""What a command has just done: the entry, and for a correction everything that follows from it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from campaign_journal.journal.history.corrections import Amend, Correction, Insert, Settle, played
from campaign_journal.journal.history.ripple import Change, Ripple, Shift
from campaign_journal.journal.index.entries import records
from campaign_journal.journal.recording.recorder import Receipt
from campaign_journal.journal.rules.events import Action, Rider
from campaign_journal.journal.rules.holds import tells_a_hold
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.words import Said, counted, good, joined, quiet, say, toned
from campaign_journal.projections.consequences import cause_of, held_by, keeping_step
from campaign_journal.projections.log import entry_rows, is_a_group
from campaign_journal.projections.page import Block, Grid, Row, dotted
from campaign_journal.projections.players import disclosures
from campaign_journal.projections.status import numbers, troubles_page

SHOWN = 10


def receipt_page(receipt: Receipt, *, choosing: bool = False) -> Iterator[Block]:
    """With `choosing`, a question follows that offers the ways on."""
    event, state, outcome, ripple = receipt.event, receipt.state, receipt.outcome, receipt.ripple
    action = event.action
    if ripple is None or isinstance(played(action), Rider):
        assert outcome is not None
        record = records(outcome, state)[0]
        record.rides_on, record.number = record.number * (ripple is not None), event.number
        if ripple and (before := ripple.corrected[0].before):
            told = [str(line.text) for line in before.lines]
            record.lines = [
                one for one in record.lines if str(one.text) not in told
            ] or record.lines
        record.label, record.secret = event.label, record.secret or event.secret
        yield from entry_rows(record, history=False)
        yield from map(Row, disclosures(receipt))
        if ripple and ripple.shifts:
            yield from (*_later(ripple, state), *_sheets(ripple, state))
        yield from troubles_page(ripple.troubles if ripple else outcome.troubles)
        yield from _advice(receipt, outcome)
        return
    reason = event.why or ("" if isinstance(action, Amend | Insert) else event.goal)
    title = [
        toned("strong", correction_title(receipt.event.action)),
        quiet("“{goal}”", goal=reason) if reason else None,
    ]
    yield Row(dotted(title), event.number)
    in_brief = _in_brief(receipt)
    if (cause := cause_of(receipt)) and (in_brief or not ripple.conflicts):
        yield Row(toned("grave", cause))
    if len(ripple.corrected) <= SHOWN:
        settled = [Shift(None, shift.after) for shift in ripple.corrected]
        shifts = settled if isinstance(action, Settle) else ripple.corrected
        if ripple.changes:  # they say enough, where the entry itself reads as it did
            shifts = [shift for shift in shifts if _differences(shift, state, event.number)]
        yield from _shifts(shifts, state, numbered=len(shifts) > 1, by=event.number)
    yield from map(Row, disclosures(receipt))
    if not in_brief:
        yield from _later(ripple, state)
    if held := held_by(receipt):
        yield Row(say("Held by {entry}, so that the story stands:", entry=event.number))
        yield Grid([[str(number), said] for number, said in held], right=(0,))
    yield from _sheets(ripple, state)
    if not in_brief:
        yield from _troubles(receipt, ripple, choosing)
    if not choosing:
        yield from _ways_on(receipt)
    if outcome and isinstance(action, Insert):
        yield from _advice(receipt, outcome)


def _troubles(receipt: Receipt, ripple: Ripple, choosing: bool) -> Iterator[Block]:
    """With no steps while nothing is written: they would act on entries that are sound."""
    page = troubles_page(ripple.troubles)
    return (
        page
        if receipt.written and not choosing
        else (one for one in page if not isinstance(one, Advice))
    )


def _ways_on(receipt: Receipt) -> Iterator[Advice]:
    if receipt.may_keep:
        yield Advice(say("For later entries to stay as played"), keeping_step(receipt))
    if receipt.unsettles and receipt.written:
        yield Advice(say("To take this back"), step("undo"))
    if _in_brief(receipt) and receipt.written:
        yield Advice(say("For each conflict"), step("status"))
    elif _in_brief(receipt):
        yield Advice(say("For each conflict, add --details"))


def _in_brief(receipt: Receipt) -> bool:
    """Several conflicts are told by their cause, and the entries that they upset are left out."""
    return receipt.ripple is not None and len(receipt.ripple.conflicts) > 1


def detail_page(receipt: Receipt, *, choosing: bool = False) -> Iterator[Block]:
    """What `receipt_page` leaves for whoever asks."""
    if ripple := receipt.ripple:
        if _in_brief(receipt):
            yield from _later(ripple, receipt.state, len(ripple.shifts))
            yield from _troubles(receipt, ripple, choosing)
        else:
            yield from _shifts(ripple.shifts[SHOWN:], receipt.state, numbered=True)


def tells_all(receipt: Receipt) -> bool:
    """Whether its page already lists everything that waits, so that no reminder is needed."""
    told = receipt.ripple or receipt.outcome
    listed = len(told.troubles) if told else 0
    return listed == len(receipt.state.troubles) and not any(receipt.state.game.due(receipt.state))


def _advice(receipt: Receipt, outcome: Outcome) -> Iterator[Advice]:
    return played(receipt.event.action).advice(receipt.state, outcome)


def correction_title(action: Action) -> Said:
    if isinstance(action, Insert):
        if action.side == "before":
            return say("Inserted before {entry}", entry=action.entry)
        return say("Inserted after {entry}", entry=action.entry)
    assert isinstance(action, Correction)
    entries = numbers(sorted(action.entries))
    return {
        "undo": say("Undid {entries}", entries=entries),
        "redo": say("Redid {entries}", entries=entries),
        "void": say("Voided {entries}", entries=entries),
        "restore": say("Restored {entries}", entries=entries),
        "amend": say("Amended {entries}", entries=entries),
        "settle": say("Settled {entries}", entries=entries),
        "stand": say("Let {entries} stand", entries=entries),
        "reveal": say("Revealed {entries}", entries=entries),
    }[action.verb]


def _told(outcome: Outcome | None, state: State, by: int = 0) -> tuple[list[Said], bool]:
    """Its lines, but for what is held `by` this correction; and whether each member of a group has their own."""
    if outcome is None or outcome.status == "void":
        return [], False
    record = records(outcome, state, history=False)[0]
    record.lines = [line for line in record.lines if not (by and tells_a_hold(line, by))]
    return [row.text for row in entry_rows(record, history=False)], is_a_group(record)


def _differences(shift: Shift, state: State, by: int = 0) -> list[tuple[Said, Said]]:
    """Only the lines that differ, after the one that says what the entry is. Each with its mark."""
    (was, _), (now, group) = _told(shift.before, state), _told(shift.after, state, by)
    same = set(map(str, was)) & set(map(str, now))
    lines: list[tuple[Said, Said]] = []
    for mark, told in ((quiet("was"), [toned("quiet", line) for line in was]), (say("now"), now)):
        news = (line for line in told if str(line) not in same)
        lines += ((mark if n == 0 else "", line) for n, line in enumerate(news))
    heading = lines and now and str(now[0]) in same and not group
    return [("", now[0]), *lines] if heading else lines


def _shifts(
    shifts: Iterable[Shift], state: State, *, numbered: bool, by: int = 0
) -> Iterator[Block]:
    rows: list[list[Said]] = []
    for shift in shifts:
        lines = _differences(shift, state, by) or _differences(Shift(None, shift.after), state, by)
        for n, (mark, line) in enumerate(lines):
            number = str(shift.outcome.entry.number) if n == 0 else ""
            rows.append([number, mark, line] if numbered else [mark, line])
    yield Grid(rows, right=(0,) if numbered else ())


def _later(ripple: Ripple, state: State, most: int = SHOWN) -> Iterator[Block]:
    shifts = [shift for shift in ripple.shifts[:most] if _differences(shift, state)]
    rest = [shift.outcome.entry.number for shift in ripple.shifts[most:]]
    if total := len(shifts) + len(rest) + ripple.more_shifts:
        yield Row(
            counted(
                "{n} later entry comes out differently:",
                "{n} later entries come out differently:",
                total,
            )
        )
        yield from _shifts(shifts, state, numbered=True)
        if rest or ripple.more_shifts:
            more = joined([*map(str, rest), *["…"] * bool(ripple.more_shifts)])
            yield Row(quiet("and also {entries}", entries=more))


def _sheets(ripple: Ripple, state: State) -> Iterator[Block]:
    yield changes_grid(ripple.changes) if ripple.changes else Row(quiet("No sheet changes."))
    if cleared := [
        trouble.entry for trouble in ripple.cleared if trouble.entry not in state.troubles
    ]:
        yield Row(good("No longer waiting: {entries}", entries=numbers(cleared)))


def changes_grid(changes: Iterable[Change]) -> Grid:
    """For each character, what was and what is."""
    return Grid(
        [
            [toned("strong", who), dotted(map(_change, theirs))]
            for who, theirs in groupby(changes, key=lambda change: change.who)
        ]
    )


def _change(change: Change) -> Said:
    field = change.field
    if field.key == "name" and None in (change.old, change.new):
        return say("enters the story") if change.new else say("is no longer in the story")
    text = say(
        "{field} {old} → {new}",
        field=field.word,
        old=field.show(change.old),
        new=field.show(change.new),
    )
    if field.kind == "choice" and field.tallies:
        text = say("{old} → {new}", old=field.show(change.old), new=field.show(change.new))
    return toned("grave", text) if field.key == "dead" else text
