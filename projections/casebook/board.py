"""The board: pages gathered by place, and the threads between them."""

from typing import NamedTuple

from campaign_journal.journal.words import Said, say
from campaign_journal.projections.casebook.model import Casebook, How, Page

THREADS: dict[How, Said] = {
    "at": say("is at"),
    "from": say("comes from"),
    "leads": say("leads to"),
    "mentions": say("mentions"),
}


class Cluster(NamedTuple):
    place: Page | None  # None for what is nowhere in particular
    pages: list[Page]


class Thread(NamedTuple):
    start: str
    how: How
    end: str


def clusters(book: Casebook) -> list[Cluster]:
    """Places come in the order in which they were first visited."""
    visits = {one.key: n for n, one in reversed(list(enumerate(book.timeline))) if one.key}
    places = sorted(book.of_kind("place"), key=lambda one: visits.get(one.key, len(book.timeline)))
    found = {place.key: Cluster(place, []) for place in places} | {"": Cluster(None, [])}
    for page in book.pages.values():
        if page.kind != "place" and not (page.hero or page.extra):
            at = (key for key in book.whereabouts(page) if key in found)
            found[next(at, "")].pages.append(page)
    return [one for one in found.values() if one.place or one.pages]


def threads(board: list[Cluster]) -> list[Thread]:
    pinned = {page.key: page for place, pages in board for page in (place, *pages) if page}
    return [
        Thread(key, link.how, link.key)
        for key, page in pinned.items()
        for link in page.links
        if link.key in pinned
    ]
