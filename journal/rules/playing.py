"""Playing one entry through its rule. This always finishes, whatever the story has become."""

from dataclasses import replace

from campaign_journal.journal.errors import Forbidden, Refused
from campaign_journal.journal.rules.dice_on_record import Tray
from campaign_journal.journal.rules.events import Rider
from campaign_journal.journal.rules.holds import keep
from campaign_journal.journal.rules.outcome import Entry, Outcome
from campaign_journal.journal.rules.state import State, Trouble
from campaign_journal.journal.rules.table import Owed, Table


def play(state: State, entry: Entry, tray: Tray | None = None, recording: int = 0) -> Outcome:
    """Change `state` by one entry. A refusal is a conflict, except for the entry `recording`."""
    if entry.void:
        table = Table(state, entry, Tray(()), [])
        keep(table, after=True)
        return replace(table.outcome, status="void", session=state.campaign["session"])
    tray = tray or Tray(entry.dice())
    conflicts: list[Trouble] = []
    while True:
        riders = entry.riders_without(one.entry for one in conflicts) if entry.riders else []
        table = Table(state, entry, tray, riders, recording)
        try:
            _run(table)
        except Refused as refusal:
            table.take_back()
            culprit = table.acting
            if culprit.number == recording:
                raise
            conflict = _conflict(culprit, refusal)
            if culprit is entry:
                outcome = Outcome(entry, "conflict", 0, troubles=[conflict])
                break
            # An illegal rider conflicts alone: its entry is played again without it.
            conflicts.append(conflict)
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


def _run(table: Table) -> None:
    entry = table.entry
    holds = entry.holds or (entry.riders and any(rider.holds for rider in entry.riders))
    if holds:
        keep(table, after=False)
    try:
        table.entry.action.apply(table)
    except Owed:
        table.waiting = []
    if holds:
        keep(table, after=True)
    if table.waiting and not table.outcome.troubles:
        table.acting = table.waiting[0]
        assert isinstance(table.acting.action, Rider)
        raise Refused(table.acting.action.misplaced())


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
