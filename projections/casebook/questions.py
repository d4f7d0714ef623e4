"""The questions of an investigation, and the search."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from campaign_journal.journal.rules.topics import unlinked
from campaign_journal.journal.text.names import fold, pick
from campaign_journal.journal.words import Said, say
from campaign_journal.projections.casebook.model import Casebook, Page, Step

_ACCENTS = re.compile("[\u0300-\u036f]")
_AROUND = 70  # characters on each side of a hit


class Question(NamedTuple):
    key: str
    title: Said
    pages: list[Page]


def find(book: Casebook, typed: str) -> Page:
    """By its name. A refusal knows only what the viewer does."""
    typed = unlinked(typed)
    if page := book.named(typed):
        return page
    unknown = say("The casebook has no “{typed}”.", typed=typed)
    named = {page.key: [page.name] for page in book.pages.values() if not page.noted}
    wanted = fold(typed)
    if not any(wanted in fold(names[0]) for names in named.values()):
        named = {page.key: [page.name] for page in book.pages.values()}
    return book.pages[pick(typed, named, unknown)]


def questions(book: Casebook) -> list[Question]:
    """Those that have an answer. Players have only the first two."""
    asked = [
        Question("open", say("Still open"), still_open(book)),
        Question(
            "private",
            say("Known to some only"),
            [one for one in book.pages.values() if one.knowers],
        ),
    ]
    if book.gm:
        waiting = [one for one in book.pages.values() if not (one.known or one.hero)]
        here = [one for one in waiting if book.here in book.whereabouts(one)]
        missed = [
            one
            for one in waiting
            if book.here not in book.whereabouts(one)
            and any(book.pages[key].last_seen for key in book.whereabouts(one))
        ]
        asked += [
            Question("here", say("Still to find here"), here),
            Question("missed", say("Missed where they have been"), missed),
            Question("unreached", say("Places that no discovered clue leads to"), unreached(book)),
        ]
    return [one for one in asked if one.pages]


def unfollowed(book: Casebook, page: Page) -> list[Page]:
    """What a clue leads to, and the party has not been to, met or found."""
    led = book.linked(page.links, "leads")
    return [one for one in led if not (one.last_seen if one.kind == "place" else one.known)]


def still_open(book: Casebook) -> list[Page]:
    return [
        page
        for page in book.of_kind("lead", "clue")
        if page.known and (not page.solved if page.kind == "lead" else unfollowed(book, page))
    ]


def unreached(book: Casebook) -> list[Page]:
    return [
        page
        for page in book.of_kind("place")
        if not (page.known or any(one.known for one in book.linked(page.backlinks, "leads")))
    ]


# Search


class Hit(NamedTuple):
    """A page or an entry, and the words round what was found."""

    found: Page | Step
    excerpt: str


def plain(text: str) -> str:
    """Without case or accents. Unlike `fold`, it is quick enough for every word of a campaign."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return _ACCENTS.sub("", letters).replace("œ", "oe").replace("æ", "ae").replace("’", "'")


def search(book: Casebook, typed: str, most: int | None = None) -> list[Hit]:
    return list(islice(_hits(book, typed), most))


def _hits(book: Casebook, typed: str) -> Iterator[Hit]:
    """What holds every word: pages by name, then by text, then entries from the latest back."""
    words = re.findall(r"\w+", plain(typed))[:20] or plain(typed).split()[:20]

    def holds(text: str) -> bool:
        text = plain(text)
        return words[0] in text and all(word in text for word in words)

    if not words:
        return
    pages = [one for one in book.pages.values() if holds(f"{one.name} {one.text} {one.notes}")]
    for page in sorted(pages, key=lambda one: not holds(one.name)):
        yield Hit(page, _excerpt(f"{page.text} {page.notes}", words[0]))
    paged = {page.text for page in pages if page.noted}
    steps = [one for one in book.timeline if one.kind != "found" and one.text not in paged]
    hits = [one for one in (*steps, *book.deeds) if holds(" ".join((one.text, *one.who)))]
    for step in sorted(hits, key=lambda one: (one.when.session, one.when.date))[::-1]:
        yield Hit(step, _excerpt(step.text, words[0]))


def _excerpt(text: str, word: str) -> str:
    text = " ".join(unlinked(text).split())
    if len(text) <= 2 * _AROUND:
        return text
    start = max(0, plain(text).find(word) - _AROUND)
    end = start + 2 * _AROUND + len(word)
    piece = text[start:end]
    if start:
        piece = "…" + piece.split(" ", 1)[-1]
    return piece.rsplit(" ", 1)[0] + "…" if end < len(text) else piece
