"""A panel: a piece of HTML that the screen opens over itself, and the form that it sends back."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import UploadFile

from campaign_journal.commands import rights
from campaign_journal.commands.caller import Report
from campaign_journal.journal.index.entries import records
from campaign_journal.projections.log import entry_rows
from campaign_journal.web.api import guest_of, table_of
from campaign_journal.web.failures import Failed
from campaign_journal.web.pages.drawing import remarks, render, report
from campaign_journal.web.visit import Visit

routes = APIRouter()
Job = TypeVar("Job", bound=Callable[..., str])


class Filled(dict[str, list[str]]):
    """An address's query, then a form. A field of our own begins with `_`, and an input never does."""

    def __init__(self, fields: Iterable[tuple[str, str]]) -> None:
        self.files: list[tuple[str, bytes]] = []
        for name, value in fields:
            self.setdefault(name, []).append(value)

    def one(self, name: str) -> str:
        return self.get(name, [""])[-1].replace("\r\n", "\n").strip()

    def number(self, name: str) -> int | None:
        typed = self.one(name)
        return int(typed) if typed.isdecimal() and len(typed) < 10 else None

    @property
    def go(self) -> str:
        """The button that was pressed. `look` writes nothing."""
        return self.one("_go") or "look"

    def but(self, *names: str) -> list[tuple[str, str]]:
        """As hidden fields."""
        return [(name, one) for name, many in self.items() if name not in names for one in many]


async def _filled(request: Request) -> Filled:
    query = [pair for pair in request.query_params.multi_items() if pair[0] not in ("_go", "as")]
    if request.method != "POST":
        return Filled(query)
    async with request.form() as form:
        sent = form.multi_items()
        filled = Filled([*query, *((name, one) for name, one in sent if isinstance(one, str))])
        uploads = (one for _, one in sent if isinstance(one, UploadFile))
        filled.files = [(one.filename, await one.read()) for one in uploads if one.filename]
    return filled


def panel(path: str, *, reads: bool = False, gm: bool = False) -> Callable[[Job], Job]:
    """The job takes the visit, the form and the path's parts. With `reads` it has the other thread."""

    def register(job: Job) -> Job:
        async def handle(request: Request) -> Response:
            table, guest = table_of(request), guest_of(request)
            if gm and not guest.seat.viewer.gm:
                raise rights.game_masters_alone()
            filled, parts = await _filled(request), request.path_params
            run = table.read if reads else table.write
            try:
                return HTMLResponse(await run(guest, lambda visit: job(visit, filled, **parts)))
            except Failed as failed:
                # A slip is part of the dialogue: the script sets it beside its field.
                slot = getattr(failed.__cause__, "slot", "")
                status = 200 if failed.status in (404, 409, 422) else failed.status
                return HTMLResponse(render("refusal.html", error=failed.error, slot=slot), status)

        routes.add_api_route(f"/page/{path}", handle, methods=["GET", "POST"])
        return job

    return register


def toast(visit: Visit, done: Report, *, redo: bool = False) -> str:
    """It closes the panel."""
    told = remarks(done.page)
    last = visit.last
    own_rows = (
        entry_rows(records(last.outcome, last.state)[0])
        if last and last.outcome and not last.ripple
        else ()
    )
    in_the_feed = visit.seat.viewer.gm and len(told) == len(list(own_rows))
    return render("toast.html", told=report(visit, told), redo=redo, in_the_feed=in_the_feed)
