"""The casebook for programs, and the files of handouts. Each answer is made from the seat's own book."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_json

from campaign_journal.journal.errors import UnknownName
from campaign_journal.journal.rules.events import Named
from campaign_journal.journal.store import files
from campaign_journal.journal.words import say
from campaign_journal.projections.casebook import board, questions, reports
from campaign_journal.projections.casebook.model import Casebook, Page
from campaign_journal.projections.casebook.reading import casebook
from campaign_journal.projections.casebook.vault import file_name
from campaign_journal.web import api
from campaign_journal.web.visit import Visit

routes = APIRouter(prefix="/api/casebook", responses=api.routes.responses)
MOST_HITS = 200
Name = Annotated[Named, Query(description="A page's key, its name, or a part of that.")]


def book_of(visit: Visit, *, deeds: bool = False) -> Casebook:
    return casebook(visit.campaign, visit.seat.viewer, deeds=deeds)


def page_of(book: Casebook, name: str) -> Page:
    return book.pages.get(name) or questions.find(book, name)


async def _answer(request: Request, read: Any, *, deeds: bool = False) -> Response:
    def job(visit: Visit) -> Response:
        return Response(to_json(read(book_of(visit, deeds=deeds))), media_type="application/json")

    return await api.table_of(request).read(api.guest_of(request), job)


@routes.get("")
async def whole(request: Request) -> Response:
    """The questions of the investigation, and every page that the seat may see."""
    return await _answer(request, reports.book_data)


@routes.get("/page")
async def page(request: Request, name: Name) -> Response:
    """One page, with its links both ways."""
    return await _answer(request, lambda book: reports.page_data(book, page_of(book, name)))


@routes.get("/board")
async def pinned(request: Request) -> Response:
    """The keys of the pages, gathered by place, and the threads between them."""

    def read(book: Casebook) -> Any:
        clusters = board.clusters(book)
        return {
            "clusters": [
                {"place": place and place.key, "pages": [one.key for one in pages]}
                for place, pages in clusters
            ],
            "threads": [one._asdict() for one in board.threads(clusters)],
        }

    return await _answer(request, read)


@routes.get("/timeline")
async def timeline(request: Request) -> Response:
    """Sessions, scenes, notes and discoveries, each with its game date."""
    return await _answer(request, lambda book: list(map(reports.step_data, book.timeline)))


@routes.get("/search")
async def search(request: Request, words: Named) -> Response:
    """The pages and entries that hold every word, whatever their case and accents."""

    def read(book: Casebook) -> Any:
        return list(map(reports.hit_data, questions.search(book, words, MOST_HITS)))

    return await _answer(request, read, deeds=True)


@routes.get(
    "/file",
    response_class=Response,
    responses={200: {"content": {"image/*": {}, "application/pdf": {}}}},
)
async def file(request: Request, name: Name) -> Response:
    """A handout's picture or PDF, for a seat that has discovered it."""

    def job(visit: Visit) -> Response:
        found = page_of(book_of(visit), name)
        if not found.file:
            raise UnknownName(say("{name} has no file.", name=found.name))
        if (data := visit.campaign.story.log.file(found.file)) is None:
            raise files.lost()
        ending = found.file.rpartition(".")[2]
        # A PDF may hold scripts, so it is saved and never shown under the table's own address.
        how = "attachment" if ending == "pdf" else "inline"
        headers = {
            "Content-Security-Policy": "sandbox; default-src 'none'",
            "Content-Disposition": f"{how}; filename*=UTF-8''{quote(file_name(found.name))}.{ending}",
        }
        return Response(data, headers=headers, media_type=files.media_type(found.file))

    return await api.table_of(request).read(api.guest_of(request), job)
