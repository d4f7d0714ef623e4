"""Seats: a viewer with a token."""

import json
import secrets
from typing import NamedTuple

from campaign_journal.journal import limits
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.text.names import fold, pick
from campaign_journal.journal.words import Said, joined, say
from campaign_journal.projections.viewer import Viewer
from campaign_journal.web.side_file import SideFile


class Seat(NamedTuple):
    name: str
    token: str
    viewer: Viewer
    code: str  # what its link holds: a player's token, or for a game master one that works once

    @property
    def role(self) -> str:
        return "gm" if self.viewer.gm else "player" if self.viewer.plays else "onlooker"

    def link(self, url: str) -> str:
        """After `#`, so that no server's log and no referrer holds it."""
        return f"{url}#{self.code}"


def role_of(seat: Seat, state: State) -> Said:
    if not seat.viewer.plays:
        return say("game master") if seat.viewer.gm else say("onlooker")
    return joined(who.name for who in state.characters.values() if who.id in seat.viewer.plays)


def _secret() -> str:
    return secrets.token_urlsafe(16)


class Seats:
    def __init__(self, side: SideFile) -> None:
        self._side = side

    def _where(self, condition: str, *values: str) -> list[Seat]:
        rows = self._side(f"SELECT * FROM seats WHERE {condition} ORDER BY rowid", *values)
        return [
            Seat(name, token, Viewer(tuple(json.loads(plays)), bool(gm)), code)
            for name, token, plays, gm, code in rows
        ]

    def all(self) -> list[Seat]:
        return self._where("TRUE")

    def holding(self, token: str) -> Seat | None:
        return next(iter(self._where("token = ?", token)), None)

    def named(self, typed: str) -> Seat:
        seats = {seat.name: seat for seat in self.all()}
        unknown = say("No seat is called “{typed}”.", typed=typed)
        return seats[pick(typed, {name: [name] for name in seats}, unknown)]

    def add(self, name: str, viewer: Viewer) -> Seat:
        name, seats = " ".join(name.split()), self.all()
        if not (fold(name) and name.isprintable() and len(name) <= limits.NAME_LENGTH):
            raise Refused(say("A seat takes a name of 1 to {n} characters.", n=limits.NAME_LENGTH))
        if any(fold(seat.name) == fold(name) for seat in seats):
            raise Refused(
                say("{name} already has a seat.", name=name),
                say("Choose another name, or revoke that seat."),
            )
        if len(seats) >= limits.SEATS:
            raise Refused(say("A table has {n} seats at most.", n=limits.SEATS), say("Revoke one."))
        token = _secret()
        seat = Seat(name, token, viewer, _secret() if viewer.gm else token)
        row = (name, token, json.dumps(viewer.plays), viewer.gm, seat.code)
        self._side("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", *row)
        return seat

    def revoke(self, typed: str) -> Seat:
        seat = self.named(typed)
        self._side("DELETE FROM seats WHERE token = ?", seat.token)
        return seat

    def redeem(self, code: str) -> Seat | None:
        seat = next(iter(self._where("code = ? AND code != ''", code)), None)
        if seat and seat.viewer.gm:
            self._side("UPDATE seats SET code = '' WHERE token = ?", seat.token)
        return seat

    def host(self, author: str) -> Seat:
        """The seat of whoever serves the table, with a new link. It signs as their shell does."""
        seats = {fold(seat.name): seat for seat in self.all()}
        while (seat := seats.get(fold(author))) and not seat.viewer.gm:
            author += " (GM)"
        if seat is None:
            return self.add(author, Viewer(gm=True))
        seat = seat._replace(code=_secret())
        self._side("UPDATE seats SET code = ? WHERE token = ?", seat.code, seat.token)
        return seat
