"""Playing one entry through its rule. This always finishes, whatever the story has become."""

from collections.abc import Collection
from dataclasses import replace

from campaign_journal.journal.errors import Forbidden, Refused
from campaign_journal.journal.rules import groups
from campaign_journal.journal.rules.dice_on_record import Tray
from campaign_journal.journal.rules.events import Rider
from campaign_journal.journal.rules.holds import keep
from campaign_journal.journal.rules.outcome import Entry, Outcome
from campaign_journal.journal.rules.state import State, Trouble
from campaign_journal.journal.rules.table import Owed, PassedOver, Table
from campaign_journal.journal.words import bad


def play(
    state: State,
    entry: Entry,
    tray: Tray | None = None,
    recording: int = 0,
    excused: Collection[str] = (),
) -> Outcome:
    """Change `state` by one entry. A refusal is a conflict, except for the entry `recording`.

    The `excused` may drop out even of that one: they had done so before it was taken up again.
    """
    if entry.void:
        table = Table(state, entry, Tray(()), [])
        keep(table, after=True)
        _note_absences(table)
        return replace(table.outcome, status="void", session=state.campaign["session"])
    tray = tray or Tray(entry.dice())
    conflicts: list[Trouble] = []
    left_out: dict[str, Refused] = {}
    while True:
        riders = entry.riders_without(one.entry for one in conflicts) if entry.riders else []
        table = Table(state, entry, tray, riders, recording, left_out)
        try:
            _run(table, left_out, recording)
        except Refused as refusal:
            table.take_back()
            culprit = table.acting
            member = table.member if culprit is entry and table.by_member else ""
            strict = culprit.number == recording and not isinstance(refusal, PassedOver)
            if strict and member not in excused:
                raise
            if member and set(groups.fellows(entry.action, member)) - left_out.keys():
                left_out[member] = refusal
                conflicts.clear()
            elif culprit.number == recording:
                raise
            elif culprit is entry:
                outcome = Outcome(entry, "conflict", 0, troubles=[_conflict(entry, refusal)])
                break
            else:  # An illegal rider conflicts alone: its entry is played again without it.
                conflicts.append(_conflict(culprit, refusal))
            tray.rewind()
        else:
            outcome = table.outcome
            if outcome.troubles:
                outcome.status = "owed"
            outcome.troubles += conflicts
            break
    outcome.session = state.campaign["session"]
    for trouble in outcome.troubles:
        state.troubles[trouble.entry] = trouble
    return outcome


def _run(table: Table, left_out: dict[str, Refused], recording: int) -> None:
    entry = table.entry
    table.disclose()
    holds = entry.holds or (entry.riders and any(rider.holds for rider in entry.riders))
    if holds:
        keep(table, after=False)
    try:
        (groups.as_played(table.outcome) if left_out else entry.action).apply(table)
    except Owed:
        table.waiting = []
    for member, refusal in left_out.items():
        who = table.state.characters.get(member)
        table.tell(who, table.name_of(member), bad("takes no part"), refusal.cause)
    if holds:
        keep(table, after=True)
    if entry.corrections or entry.event.action.verb == "insert":
        _note_absences(table)
    for rider in table.waiting if not table.outcome.troubles else ():
        # What was spent on the part of someone who dropped out comes back, as after a `void`.
        if rider.number == recording or left_out.keys().isdisjoint(rider.action.cast()):
            table.acting = rider
            assert isinstance(rider.action, Rider)
            raise Refused(rider.action.misplaced())


def _note_absences(table: Table) -> None:
    if table.by_member:
        groups.note_absences(table)


def take_back(state: State, outcome: Outcome) -> None:
    """Leave the state as it was before the last entry that was played."""
    table = Table(state, outcome.entry, Tray(()), [])
    table.outcome = outcome
    table.take_back()
    for trouble in outcome.troubles:
        del state.troubles[trouble.entry]


def _conflict(entry: Entry, refusal: Refused) -> Trouble:
    may_stand = isinstance(refusal, Forbidden)
    cast = entry.action.cast()
    return Trouble(entry.number, "conflict", refusal.cause, refusal.rule, cast, [], may_stand)
