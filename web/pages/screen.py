"""The one page that every seat opens, and the regions that keep it up."""

from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from campaign_journal.commands import forms
from campaign_journal.commands.caller import Report
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.common import Init
from campaign_journal.journal.rules import plugins
from campaign_journal.journal.words import LANGUAGES, language, say
from campaign_journal.projections.page import Row
from campaign_journal.web.api import YEAR, guest_of, streamed, table_of
from campaign_journal.web.pages.drawing import region, region_as_json, render
from campaign_journal.web.pages.panels import Filled, panel, routes, toast
from campaign_journal.web.screens import joined_up
from campaign_journal.web.visit import Visit


@routes.get("/")
async def screen(request: Request) -> Response:
    guest = request.scope["guest"]
    page = await table_of(request).write(guest, _screen) if guest else render("door.html")
    response = HTMLResponse(page)
    if (chosen := request.query_params.get("lang")) in LANGUAGES:
        response.set_cookie("lang", chosen, YEAR)
    return response


def _screen(visit: Visit) -> str:
    values, role = visit.table.screens.values(visit.guest), visit.seat.role
    drawn: dict[str, Any] = {name: region(name, value, role) for name, value in values.items()}
    if "heading" in values:
        return render("screen.html", guest=visit.guest, regions=drawn, heading=values["heading"])
    games = {key: plugins.load("rules", key).title for key in plugins.systems()}
    return render("start.html", guest=visit.guest, regions=drawn, games=games)


@routes.get("/page/stream")
async def stream(request: Request) -> Response:
    return streamed(request, region_as_json)


@routes.get("/page/regions")
async def regions(request: Request) -> Response:
    """For a page whose stream is held back on its way."""

    def job(visit: Visit) -> bytes:
        values = visit.table.screens.values(visit.guest).items()
        return joined_up({name: region_as_json(name, one, visit.seat.role) for name, one in values})

    sent = await table_of(request).write(guest_of(request), job)
    return Response(sent, media_type="application/json")


@panel("start", gm=True)
def start(visit: Visit, filled: Filled) -> str:
    if filled.go == "look":
        return ""
    init = Init(**forms.values_of(Init, {"lang": [language()], **filled}))
    location, author = visit.table.location, visit.seat.name
    visit.adopt(
        Campaign.create(location, init.title, init.system, language=init.lang, author=author)
    )
    return toast(visit, Report([Row(say("Written."))]))
