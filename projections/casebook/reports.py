"""The casebook in words, and as data."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from campaign_journal.journal.rules.topics import unlinked
from campaign_journal.journal.words import Moment, Said, counted, joined, quiet, say, toned
from campaign_journal.projections.casebook.model import SORTS, Casebook, Finding, Page, Step, When
from campaign_journal.projections.casebook.questions import Hit, questions, unfollowed
from campaign_journal.projections.page import BLANK, Block, Row, dotted

LISTED = 40  # under one heading
HEADINGS = {
    "person": say("People"),
    "place": say("Places"),
    "clue": say("Clues"),
    "handout": say("Handouts"),
    "lead": say("Leads"),
}


class Related(NamedTuple):
    key: str
    title: Said
    pages: list[Page]


def related(book: Casebook, page: Page) -> list[Related]:
    """Its links, both ways."""
    found = [
        ("at", say("Where"), book.linked(page.links, "at")),
        ("from", say("From"), book.linked(page.links, "from")),
        ("leads-to", say("Leads to"), book.linked(page.links, "leads")),
        ("mentions", say("Mentions"), book.linked(page.links, "mentions")),
        ("here", say("Here"), book.linked(page.backlinks, "at")),
        ("tells", say("Can tell of"), book.linked(page.backlinks, "from")),
        ("led-from", say("Pointed to by"), book.linked(page.backlinks, "leads")),
        ("mentioned-in", say("Mentioned in"), book.linked(page.backlinks, "mentions")),
    ]
    listed = (Related(key, title, list(pages)) for key, title, pages in found)
    return [one for one in listed if one.pages]


def moment(when: When) -> Said:
    session = (
        say("session {n}", n=when.session) if when.session else say("before the first session")
    )
    return joined(filter(None, [when.place, session, Moment(when.date) if when.date else None]))


def standing(page: Page) -> Said:
    """Who knows of it."""
    if page.everyone and page.character and page.text and not (page.findings or page.hero):
        return say("met, but players have not read this text")
    if page.held:
        return say("known, but players have not read its latest change")
    if page.everyone:
        return say("solved") if page.solved else say("known to all")
    if page.knowers:
        return say("known to {names} only", names=joined(page.knowers))
    return say("not discovered")


def finding(one: Finding) -> Said:
    named = one.by and not (one.roll and one.by == one.roll[:1])
    parts = [moment(one.when), say("by {names}", names=joined(one.by)) if named else None]
    if one.roll:
        parts.append(
            say("thanks to a test of {skill} by {who}", who=one.roll[0], skill=one.roll[1])
        )
    return dotted(parts)


def facts(page: Page) -> Iterator[tuple[Said, Said]]:
    """How it was found and where it was last seen, each under its title."""
    for one in page.findings:
        yield say("Discovered"), finding(one)
    if page.last_seen and not page.hero:
        yield (
            say("Last met") if page.kind == "person" else say("Last visit"),
            moment(page.last_seen),
        )


def _name(book: Casebook, page: Page) -> Said:
    if page.known or not book.gm:
        return page.name
    return toned("quiet", say("{name} (not discovered)", name=page.name))


def _labelled(title: Said, text: Said) -> Said:
    return say("{title}: {text}", title=title, text=text)


def _brief(book: Casebook, page: Page, question: str = "") -> Said:
    where = joined(one.name for one in book.linked(page.links, "at"))
    led = unfollowed(book, page) if question == "open" and page.kind == "clue" else []
    seen = page.last_seen if page.kind == "person" and not page.hero else None
    parts: list[Said | None] = [
        " ".join(unlinked(page.text).split()) if page.noted else page.name,
        say("leads to {names}", names=joined(one.name for one in led)) if led else None,
        quiet("at {place}", place=where)
        if where.parts and question != "here" and not seen
        else None,
        quiet("last met: {when}", when=moment(seen)) if seen else None,
        toned("quiet", standing(page))
        if page.knowers or page.solved or page.held or not (question or page.known)
        else None,
    ]
    return dotted(parts)


def _listing(title: Said, lines: Iterable[Said], count: int, whole: bool) -> Iterator[Block]:
    yield from (BLANK, Row(toned("strong", title)))
    for n, line in enumerate(lines):
        if n == LISTED and not whole:
            more = counted("… and {n} more: add --all.", "… and {n} more: add --all.", count - n)
            yield Row(toned("quiet", more), indent=2)
            return
        yield Row(line, indent=2)


def overview_page(book: Casebook, *, whole: bool = False) -> Iterator[Block]:
    yield Row(dotted([toned("strong", say("Casebook")), book.title]))
    for key, title, pages in questions(book):
        yield from _listing(title, (_brief(book, one, key) for one in pages), len(pages), whole)
    shelves = {
        kind: [one for one in book.of_kind(kind) if not (one.hero or one.extra)]
        for kind in HEADINGS
    }
    shelves["lead"] = [one for one in shelves["lead"] if one.solved or not one.known]
    for kind, pages in shelves.items():
        if pages:
            lines = (_brief(book, one) for one in sorted(pages, key=lambda one: not one.known))
            yield from _listing(HEADINGS[kind], lines, len(pages), whole)
    if all(page.hero or page.extra for page in book.pages.values()):
        empty = say("It is empty. Fill it with person, place, clue, handout or prepare.")
        yield Row(toned("quiet", empty if book.gm else say("Nothing is discovered yet.")))


def topic_page(book: Casebook, page: Page) -> Iterator[Block]:
    yield Row(dotted([toned("strong", page.name), SORTS[page.kind], standing(page)]))
    if page.opening:
        yield from (Row(line, indent=2) for line in unlinked(page.text).strip().splitlines())
    if page.file:
        yield Row(quiet("It has a file: `casebook NAME -o FILE` writes it out."), indent=2)
    if page.notes:
        yield Row(toned("strong", say("For the game master only")))
        yield from (Row(line, indent=2) for line in unlinked(page.notes).strip().splitlines())
    yield from (Row(_labelled(title, text)) for title, text in facts(page))
    for _, title, pages in related(book, page):
        yield Row(_labelled(title, joined((_name(book, one) for one in pages), " · ")))
    for step in page.mentions:
        yield _step_row(step, " ".join(unlinked(step.text).split()))


def _step_row(step: Step, text: str) -> Row:
    parts = [joined(step.who) if step.who else None, text, toned("quiet", moment(step.when))]
    return Row(dotted([*parts, quiet("secret") if step.secret else None]), step.when.entry)


def hits_page(book: Casebook, hits: list[Hit]) -> Iterator[Block]:
    for found, excerpt in hits:
        if isinstance(found, Step):
            yield _step_row(found, excerpt)
        else:
            name = None if found.noted else toned("strong", _name(book, found))
            yield Row(dotted([SORTS[found.kind], name, excerpt]))
    if not hits:
        yield Row(quiet("Nothing matches."))


# As data


def _when(when: When | None) -> dict[str, Any] | None:
    return when and {key: one for key, one in when._asdict().items() if one is not None}


def step_data(step: Step) -> dict[str, Any]:
    return {**step._asdict(), "when": _when(step.when), "who": list(step.who)}


def page_data(book: Casebook, page: Page) -> dict[str, Any]:
    return {
        "key": page.key,
        "kind": page.kind,
        "name": page.name,
        "text": page.text,
        **({"notes": page.notes} if book.gm else {}),
        "file": page.file.rpartition(".")[2] or None,
        "character": page.character or None,
        "discovered": page.known,
        "known_to": ["all"] if page.everyone else page.knowers,
        "solved": page.solved,
        "findings": [
            {
                "when": _when(one.when),
                "by": list(one.by),
                "only": one.alone,
                "roll": one.roll and {"who": one.roll[0], "skill": str(one.roll[1])},
            }
            for one in page.findings
        ],
        "last_seen": _when(page.last_seen),
        "links": {key: [one.name for one in pages] for key, _, pages in related(book, page)},
        "mentions": list(map(step_data, page.mentions)),
    }


def book_data(book: Casebook) -> dict[str, Any]:
    return {
        "questions": {key: [one.name for one in pages] for key, _, pages in questions(book)},
        "pages": [page_data(book, page) for page in book.pages.values()],
    }


def hit_data(hit: Hit) -> dict[str, Any]:
    found = hit.found
    if isinstance(found, Step):
        return {**step_data(found), "excerpt": hit.excerpt}
    return {"key": found.key, "kind": found.kind, "name": found.name, "excerpt": hit.excerpt}
