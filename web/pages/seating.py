"""Giving seats and taking them back."""

import segno
from markupsafe import Markup

from campaign_journal.commands.forms import Unfit
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.words import say
from campaign_journal.projections.viewer import viewer_named
from campaign_journal.web.address import LOOPBACK
from campaign_journal.web.pages.drawing import render
from campaign_journal.web.pages.panels import Filled, panel
from campaign_journal.web.seats import role_of
from campaign_journal.web.visit import Visit


@panel("seats", gm=True)
def seats(visit: Visit, filled: Filled) -> str:
    table, state = visit.table, visit.look()
    _change(visit, filled)
    others = [seat for seat in table.seats.all() if seat.token != visit.seat.token]
    taken = {who for seat in others for who in seat.viewer.plays}
    url = table.urls[0]
    return render(
        "seats.html",
        seats=[
            # Anyone at the table could scan a game master's code.
            (
                seat,
                role_of(seat, state),
                None if seat.viewer.gm else _code(seat.link(url), seat.name),
            )
            for seat in others
        ],
        here=table.screens.connected(),
        party=list(state.party),
        unseated=[who for who in state.party if who.id not in taken],
        urls=table.urls,
        alone=f"//{LOOPBACK}:" in url,
    )


def _change(visit: Visit, filled: Filled) -> None:
    table, state = visit.table, visit.look()
    if filled.go == "add":
        try:
            table.seats.add(filled.one("name"), viewer_named(state, filled.get("plays", ())))
        except Refused as error:
            raise Unfit("name", error.cause, error.way_out) from error
    elif filled.go == "each":
        taken = {who for seat in table.seats.all() for who in seat.viewer.plays}
        players: dict[str, list[str]] = {}
        for who in (one for one in state.party if one.id not in taken):
            players.setdefault(who.get("player") or who["name"], []).append(who.id)
        for name, theirs in players.items():
            table.seats.add(name, viewer_named(state, theirs))
    elif filled.go == "revoke":
        table.seats.revoke(filled.one("seat"))
    elif filled.go == "address" and (url := filled.one("url")) in table.urls:
        table.urls = [table.side.set("url", url), *(one for one in table.urls if one != url)]
    table.stale |= filled.go != "look"


def _code(link: str, name: str) -> Markup:
    title = str(say("QR code of {name}’s seat", name=name))
    code = segno.make(link, micro=False)
    return Markup(
        code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr", title=title)
    )
