"""The screens that are open, each kept up with what its seat may see."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from fastapi.sse import format_sse_event
from pydantic_core import to_json

from campaign_journal.commands import rights
from campaign_journal.journal import limits
from campaign_journal.journal.errors import JournalError, NoCampaign
from campaign_journal.journal.history import undo
from campaign_journal.journal.history.corrections import Correction, played
from campaign_journal.journal.words import say, speaking
from campaign_journal.projections.casebook.tonight import Lookout, Tonight
from campaign_journal.projections.live.labels import label
from campaign_journal.projections.live.view import View, Watcher
from campaign_journal.projections.receipt import correction_title
from campaign_journal.web.failures import Failed, told_to
from campaign_journal.web.requests import Asking, open_to
from campaign_journal.web.seats import Seat

if TYPE_CHECKING:
    from campaign_journal.web.table import LiveTable
    from campaign_journal.web.visit import Guest

PING = 10  # seconds. A page that hears nothing for a few of these opens its stream again


@dataclass(frozen=True)
class Sitter:
    name: str
    role: str  # gm, player or onlooker
    connected: bool = True


@dataclass(frozen=True)
class SeatView(View):
    seat: Sitter
    requests: tuple[Asking, ...]
    casebook: Tonight
    undo: str  # what this seat's undo would take back
    seated: tuple[Sitter, ...]  # for the game master
    version: str  # for `expect`


Regions = dict[str, bytes]
"""Each part of a view, as JSON."""

Draw = Callable[[str, Any, str], bytes]
"""From a region's name, its value and the seat's role."""


def as_data(name: str, value: Any, role: str) -> bytes:
    return to_json(value)


@dataclass(eq=False)
class Screen:
    """One open stream. It holds the latest view alone, however slow its reader."""

    guest: Guest
    draw: Draw
    loop: asyncio.AbstractEventLoop
    news: asyncio.Event = field(default_factory=asyncio.Event)
    values: dict[str, Any] = field(default_factory=dict)
    regions: Regions = field(default_factory=dict)
    closed: bool = False

    def show(self, values: dict[str, Any]) -> None:
        """A screen for which nothing has changed is not even woken."""
        role, old = self.guest.seat.role, self.values
        changed = {
            name: self.draw(name, value, role)
            for name, value in values.items()
            if name not in old or old[name] != value
        }
        if changed:
            self.values, self.regions = old | values, self.regions | changed
            self.loop.call_soon_threadsafe(self.news.set)

    def close(self) -> None:
        self.closed = True
        self.loop.call_soon_threadsafe(self.news.set)


def joined_up(regions: Regions) -> bytes:
    return b"{%b}" % b",".join(b'"%b":%b' % (name.encode(), one) for name, one in regions.items())


class Screens:
    def __init__(self, table: LiveTable) -> None:
        self._table = table
        self._open: tuple[Screen, ...] = ()  # replaced whole: another thread reads it
        self._watchers: dict[object, Watcher] = {}
        self._lookout: Lookout | None = None

    def connected(self) -> set[str]:
        return {one.guest.seat.name for one in self._open if not one.guest.borrowed}

    # In the writing thread

    def view(self, guest: Guest) -> SeatView:
        table, seat = self._table, guest.seat
        feed, state = table.feed, table.writer.campaign.state
        watcher = self._watchers.setdefault((seat.viewer, guest.language), Watcher(seat.viewer))
        if self._lookout is None or self._lookout.campaign is not table.writer.campaign:
            self._lookout = Lookout(table.writer.campaign)
        here = self.connected()
        seats = table.seats.all() if seat.viewer.gm else []
        view = SeatView(
            **vars(watcher.view(state, feed)),
            seat=Sitter(seat.name, seat.role),
            requests=open_to(table, seat),
            casebook=self._lookout.tonight(seat.viewer),
            undo=self._undoable(seat),
            seated=tuple(
                Sitter(one.name, one.role, one.name in here) for one in seats if one != seat
            ),
            version=str(feed.head) if seat.viewer.gm else "",
        )
        # A player's must not count the secrets.
        return (
            view
            if seat.viewer.gm
            else replace(view, version=sha256(to_json(view)).hexdigest()[:16])
        )

    def _undoable(self, seat: Seat) -> str:
        campaign, feed = self._table.writer.campaign, self._table.feed
        if not seat.viewer.gm:
            theirs = seat.viewer.plays and rights.may_take_back(feed, seat.name)
            return (
                str(label(campaign.state, type(feed.last_open.action)))
                if theirs and feed.last_open
                else ""
            )
        event = next(undo.in_force(campaign.story.log))
        action = played(event.action)
        if isinstance(action, Correction):
            return str(correction_title(action))
        return f"{event.number} · {label(campaign.state, type(action))}" if event.number > 1 else ""

    def values(self, guest: Guest) -> dict[str, Any]:
        """The view's regions, and what stands in the way of it."""
        try:
            return {**vars(self.view(guest)), "fault": ""}
        except NoCampaign:
            return {"fault": ""}
        except JournalError as error:
            return {"fault": str(told_to(error, guest.seat))}

    def refresh(self) -> None:
        tokens = {seat.token for seat in self._table.seats.all()}
        made: dict[object, dict[str, Any]] = {}
        for screen in self._open:
            guest = screen.guest
            if guest.seat.token not in tokens:
                screen.close()
                continue
            with speaking(guest.language):
                if (key := (guest.seat.token, guest.language)) not in made:
                    made[key] = self.values(guest)
                screen.show(made[key])

    # In the server's own

    def stream(self, guest: Guest, draw: Draw) -> AsyncIterator[bytes]:
        theirs = sum(one.guest.seat.token == guest.seat.token for one in self._open)
        if len(self._open) >= limits.STREAMS or theirs >= limits.STREAMS_A_SEAT:
            cause = say(
                "A table has {n} screens at most, and a seat {each}.",
                n=limits.STREAMS,
                each=limits.STREAMS_A_SEAT,
            )
            raise Failed.by(JournalError(cause, say("Close one."), code="too-many"))
        return self._events(Screen(guest, draw, asyncio.get_running_loop()))

    async def _events(self, screen: Screen) -> AsyncIterator[bytes]:
        self._attend((*self._open, screen))
        try:
            sent: Regions = {}
            while True:
                try:
                    async with asyncio.timeout(PING):
                        await screen.news.wait()
                except TimeoutError:
                    yield format_sse_event(data_str="{}", event="ping")
                    continue
                screen.news.clear()
                if screen.closed:
                    return
                regions = screen.regions
                if changed := {name: one for name, one in regions.items() if sent.get(name) != one}:
                    event, sent = "change" if sent else "view", regions
                    yield format_sse_event(data_str=joined_up(changed).decode(), event=event)
        finally:
            self._attend(tuple(one for one in self._open if one is not screen))

    def _attend(self, screens: tuple[Screen, ...]) -> None:
        self._open = screens
        self._table.writer.start(self.refresh)

    def close(self) -> None:
        for screen in self._open:
            screen.close()
