"""What a command has just done: the entry, and for a correction everything that follows from it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from campaign_journal.journal.history.corrections import Amend, Correction, Insert, Settle, played
from campaign_journal.journal.history.ripple import Change, Ripple, Shift
from campaign_journal.journal.index.entries import records
from campaign_journal.journal.recording.recorder import Receipt
from campaign_journal.journal.rules.events import Action, Rider
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import Said, counted, good, joined, quiet, say, toned
from campaign_journal.projections.log import entry_rows
from campaign_journal.projections.page import Block, Grid, Row, dotted
from campaign_journal.projections.players import disclosures
from campaign_journal.projections.status import numbers, troubles_page

SHOWN = 10


def receipt_page(receipt: Receipt) -> Iterator[Block]:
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
            yield from _downstream(ripple, state)
        yield from troubles_page(ripple.troubles if ripple else outcome.troubles)
        yield from _advice(receipt, outcome)
        return
    reason = event.why or ("" if isinstance(action, Amend | Insert) else event.goal)
    title = [
        toned("strong", correction_title(receipt.event.action)),
        quiet("“{goal}”", goal=reason) if reason else None,
    ]
    yield Row(dotted(title), event.number)
    if len(ripple.corrected) <= SHOWN:
        settled = [Shift(None, shift.after) for shift in ripple.corrected]
        shifts = settled if isinstance(action, Settle) else ripple.corrected
        yield from _shifts(shifts, state, numbered=len(shifts) > 1)
    yield from map(Row, disclosures(receipt))
    yield from _downstream(ripple, state)
    yield from troubles_page(ripple.troubles)
    if outcome and isinstance(action, Insert):
        yield from _advice(receipt, outcome)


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


def _told(outcome: Outcome | None, state: State) -> list[Said]:
    if outcome is None or outcome.status == "void":
        return []
    return [row.text for row in entry_rows(records(outcome, state)[0], history=False)]


def _what_differs(was: list[Said], now: list[Said]) -> tuple[list[Said], list[Said]]:
    """Both keep their first line, which says what the entry is, and of the rest only the news."""
    if list(map(str, was)) == list(map(str, now)):
        return [], now
    same = set(map(str, was)) & set(map(str, now))
    if len(same) < 3:
        return was, now
    was, now = (
        [one[0], *(line for line in one[1:] if str(line) not in same)] for one in (was, now)
    )
    return was, now


def _shifts(shifts: Iterable[Shift], state: State, *, numbered: bool) -> Iterator[Block]:
    rows: list[list[Said]] = []
    for shift in shifts:
        was, now = _told(shift.before, state), _told(shift.after, state)
        was, now = _what_differs(was, now)
        lines: list[tuple[Said, Said]] = [
            (quiet("was") if n == 0 else "", toned("quiet", line)) for n, line in enumerate(was)
        ]
        lines += [(say("now") if n == 0 else "", line) for n, line in enumerate(now)]
        for n, (mark, line) in enumerate(lines):
            number = str(shift.outcome.entry.number) if n == 0 else ""
            rows.append([number, mark, line] if numbered else [mark, line])
    yield Grid(rows, right=(0,) if numbered else ())


def _downstream(ripple: Ripple, state: State) -> Iterator[Block]:
    if total := len(ripple.shifts) + ripple.more_shifts:
        yield Row(
            counted(
                "{n} later entry comes out differently:",
                "{n} later entries come out differently:",
                total,
            )
        )
        yield from _shifts(ripple.shifts[:SHOWN], state, numbered=True)
        if rest := [shift.outcome.entry.number for shift in ripple.shifts[SHOWN:]]:
            more = joined([*map(str, rest), *["…"] * bool(ripple.more_shifts)])
            yield Row(quiet("and also {entries}", entries=more))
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
