"""One call from one seat: who it is, in which language, and on which campaign."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.history.corrections import Correction
from campaign_journal.journal.recording.recorder import Receipt
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import Said, say
from campaign_journal.projections.live.told import told
from campaign_journal.projections.page import Row
from campaign_journal.projections.viewer import seen_by
from campaign_journal.projections.views import views_of
from campaign_journal.web.seats import Seat

if TYPE_CHECKING:
    from campaign_journal.web.table import LiveTable, Thread


class Guest(NamedTuple):
    """Who sent a request."""

    seat: Seat
    language: str
    key: str = ""  # its Idempotency-Key
    borrowed: Seat | None = None  # by this game master, who looks through it

    @property
    def sender(self) -> str:
        return (self.borrowed or self.seat).token

    @property
    def tokens(self) -> set[str]:
        return {self.sender, self.seat.token}


class Visit(Caller):
    prefix = ""

    def __init__(self, table: LiveTable, thread: Thread, guest: Guest, json: bool) -> None:
        super().__init__(table.location, guest.language, json)
        self.table, self.guest, self.seat = table, guest, guest.seat
        self.viewer = None if guest.seat.viewer.gm else guest.seat.viewer
        self.last: Receipt | None = None
        self.digest = ""  # of what was sent with its key
        self._thread = thread

    @property
    def campaign(self) -> Campaign:
        """One that `init` has just begun, or else the thread's own."""
        return self.opened or self._thread.campaign

    def look(self) -> State:
        self.seen = seen_by(self.campaign.state, self.seat.viewer)
        return self.seen

    def receipt(self, receipt: Receipt, dry_run: bool = False) -> Report:
        self.last = receipt
        if receipt.written:
            self.table.recorded(receipt)
        if self.viewer is None:
            return super().receipt(receipt, dry_run)
        lines = _as_told(receipt)
        report = Report(list(map(Row, lines)), {"written": True, "text": list(map(str, lines))})
        return replace(report, entries=int(receipt.written))


def _as_told(receipt: Receipt) -> list[Said]:
    state, outcome = receipt.state, receipt.outcome
    if isinstance(receipt.event.action, Correction) or outcome is None:
        return [say("Taken back.")]
    beats = views_of(state).telling()(state).witness().beats(outcome, state)
    return [line for beat in beats if beat.action for line in told(state, beat)]
