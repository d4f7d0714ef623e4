"""The casebook's panels: the board, the questions, the timeline, the search, and a page."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from campaign_journal.commands.caller import Report
from campaign_journal.commands.forms import Unfit
from campaign_journal.commands.spec.kit import Request
from campaign_journal.journal import limits
from campaign_journal.journal.common import Handout
from campaign_journal.journal.common.casebook import PREPARING
from campaign_journal.journal.errors import Refused, UnknownName
from campaign_journal.journal.rules.topics import KINDS, LINK, read_link
from campaign_journal.journal.text.names import fold, pick
from campaign_journal.journal.words import Moment, say
from campaign_journal.projections.casebook import board, questions, reports
from campaign_journal.projections.casebook.model import SORTS, Casebook, Step
from campaign_journal.projections.page import Row
from campaign_journal.web import acting
from campaign_journal.web.casebook import book_of, page_of
from campaign_journal.web.pages.drawing import macro, render
from campaign_journal.web.pages.panels import Filled, panel, toast
from campaign_journal.web.visit import Visit
from campaign_journal.web.writing import Terms, once

PINNED = 400  # cards on the board
HITS = 60
SESSIONS = 6  # on one page of the timeline


def _link(state: StateInline, silent: bool) -> bool:
    if (link := LINK.match(state.src, state.pos, state.posMax)) is None:
        return False
    if not silent:
        state.push("page", "", 0).content = link[1]
    state.pos = link.end()
    return True


def _drawn_link(_: Any, tokens: Any, n: int, options: Any, env: dict[str, Casebook]) -> str:
    name, shown = read_link(tokens[n].content)
    return str(macro("casebook/pieces.html", "link")(env["book"].named(name), shown))


# No HTML, and nothing that loads or leads anywhere but to a page that the reader has.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(
    ["link", "image", "autolink", "reference"]
)
_MARKDOWN.inline.ruler.before("backticks", "page", _link)
_MARKDOWN.add_render_rule("page", _drawn_link)


def _shown(template: str, book: Casebook, filled: Filled, **values: Any) -> str:
    def written(text: str, how: Callable[..., str] = _MARKDOWN.render) -> Markup:
        return Markup(how(text, {"book": book}))

    return render(
        f"casebook/{template}.html",
        book=book,
        sorts=SORTS,
        reports=reports,
        written=written,
        in_line=lambda text: written(text, _MARKDOWN.renderInline),
        asked={name: filled.one(name) for name in filled if name[0] != "_"},
        **values,
    )


@panel("casebook", reads=True)
def casebook(visit: Visit, filled: Filled) -> str:
    sought = filled.one("sought")[: limits.NAME_LENGTH]
    book = book_of(visit, deeds=bool(sought))
    if sought:
        hits = questions.search(book, sought, HITS + 1)
        return _shown("search", book, filled, hits=hits[:HITS], more=bool(hits[HITS:]))
    if filled.one("tab") == "timeline":
        return _timeline(book, filled)
    if filled.one("tab") == "questions":
        return _shown("questions", book, filled, questions=questions.questions(book))
    clusters, room = [], PINNED
    for place, pages in board.clusters(book):
        clusters += [board.Cluster(place, pages[:room])] * (room > 0)
        room -= len(pages) + 1
    return _shown("board", book, filled, clusters=clusters, more=room < -1)


def _timeline(book: Casebook, filled: Filled) -> str:
    latest = max((one.when.session for one in book.timeline), default=0)
    last = latest if (upto := filled.number("upto")) is None else min(upto, latest)
    steps = [one for one in book.timeline if last - SESSIONS < one.when.session <= last]
    earlier = last - SESSIONS if book.timeline and book.timeline[0] not in steps[:1] else None
    return _shown("timeline", book, filled, days=list(_days(steps)), earlier=earlier)


def _days(steps: list[Step]) -> Iterator[tuple[str, list[Step]]]:
    """The clock is often set just after a session or a scene begins, so they take the next date."""
    dated = list(steps)
    for n in range(len(steps) - 2, -1, -1):
        one, after = dated[n], dated[n + 1]
        is_empty = after.kind == "session" or (after.kind == one.kind == "scene")
        if (
            one.kind in ("session", "scene")
            and not is_empty
            and (one.kind == "session" or not one.when.date)
        ):
            dated[n] = one._replace(when=one.when._replace(date=after.when.date))
    for day, some in groupby(dated, lambda one: one.when.date[:10]):
        yield str(Moment(day)) if day else "", list(some)


@panel("casebook/page", reads=True)
def page(visit: Visit, filled: Filled) -> str:
    book = book_of(visit)
    try:
        found = page_of(book, filled.one("name"))
    except UnknownName:  # as when its discovery is taken back while it is being read
        return casebook(visit, Filled([]))
    return _shown("page", book, filled, page=found)


@panel("upload/casebook", gm=True)
def prepare(visit: Visit, filled: Filled) -> str:
    """Writing a page. The form remembers what it showed, so only what was changed is recorded."""
    known = {key: word.spellings for key, word in KINDS.items()}
    kind = pick(
        filled.one("kind"), known, say("The casebook has no “{typed}”.", typed=filled.one("kind"))
    )
    fields: list[str] = [
        one
        for one in ("text", "at", "from_", "leads_to", "notes")
        if one in PREPARING[kind].model_fields
    ]
    if filled.go == "look":
        return _form(book_of(visit), kind, fields, filled.one("name"))
    if not filled.one("name"):
        raise Unfit("name", say("This is needed."))
    news: dict[str, Any] = {
        one: filled.one(one) for one in fields if filled.one(one) != filled.one(f"_was_{one}")
    }
    if "leads_to" in news:
        news["leads_to"] = tuple(filter(None, map(str.strip, news["leads_to"].split(",")))) or ("",)
    if kind == "handout" and (filled.files or filled.one("no_file")):
        news["attached"] = _attached(visit, filled.files[0][1]) if filled.files else Handout.NO_FILE
    if filled.one("_exists") and not news:
        return toast(visit, Report([Row(say("Nothing to amend."))]))
    request = Request(PREPARING[kind](name=filled.one("name"), **news), {})
    return toast(visit, once(visit, Terms(), lambda: acting.record(visit, request, Terms())))


def _attached(visit: Visit, data: bytes) -> str:
    try:
        return visit.campaign.story.log.attach(data)
    except Refused as error:
        raise Unfit("files", error.cause, error.way_out) from error


def _form(book: Casebook, kind: str, fields: list[str], name: str) -> str:
    draft = book.drafts.get(fold(name), {})
    was = {one: draft.get(one, "") for one in fields}
    if "leads_to" in was:
        was["leads_to"] = ", ".join(one.replace(",", "") for one in was["leads_to"])
    page = book.named(name) if name else None
    return render(
        "casebook/form.html",
        book=book,
        kind=kind,
        label=KINDS[kind],
        page=page,
        was=was,
        exists=bool(draft),
    )
