"""Panels that only read: a figure's why, the party at any moment, the log and the recaps."""

from campaign_journal.projections import audit
from campaign_journal.projections.live.course import Course, chart_of, course_page, course_seen
from campaign_journal.projections.live.view import card
from campaign_journal.projections.log import entry_rows, story
from campaign_journal.projections.recap.charts import drawn
from campaign_journal.projections.status import at_the_table
from campaign_journal.web import acting
from campaign_journal.web.pages.drawing import render, report
from campaign_journal.web.pages.panels import Filled, panel
from campaign_journal.web.visit import Visit

LISTED = 500


@panel("why", reads=True)
def why(visit: Visit, filled: Filled) -> str:
    who, field = filled.one("who"), filled.one("field")
    if visit.viewer:
        course = course_seen(visit.campaign, visit.viewer, who, field)
        page = course_page(course)
    else:
        found = audit.why(visit.campaign, who, field)
        course, page = Course.of(found), audit.why_page(found)
    _, *steps = page
    chart = chart_of(course)
    return render(
        "why.html",
        course=course,
        chart=chart and drawn(chart),
        told=report(visit, steps),
        sets=None if visit.viewer or not course.field.settable else who,
    )


@panel("moment", reads=True, gm=True)
def moment(visit: Visit, filled: Filled) -> str:
    """A session at a time: a slider over a whole campaign could stop on no entry."""
    campaign, latest = visit.campaign, visit.look().campaign["session"]
    session = _session(visit, filled)
    entries = [one for one in story(campaign, session=session) if not one.rides_on]
    at = filled.number("at") if filled.number("_of") == session else None
    at = max(1, min(at or len(entries), len(entries)))
    state = campaign.state_at(entries[at - 1].number)
    return render(
        "moment.html",
        session=session,
        latest=latest,
        at=at,
        count=len(entries),
        told=report(visit, entry_rows(entries[at - 1])),
        party=[card(state, who, visit.seat.viewer) for who in at_the_table(state)],
    )


@panel("log", reads=True)
def log(visit: Visit, filled: Filled) -> str:
    """A session's entries, or those of any session that hold some words."""
    session, sought = _session(visit, filled), filled.one("sought")
    words = ["--grep", sought] if sought else ["--session", str(session)]
    found = acting.report_on(visit, ["log", *words, "--last", str(LISTED)])
    latest, told = visit.look().campaign["session"], report(visit, found.page)
    return render("log.html", session=session, latest=latest, sought=sought, told=told)


def _session(visit: Visit, filled: Filled) -> int:
    latest: int = visit.look().campaign["session"]
    chosen = filled.number("session")
    return latest if chosen is None else min(chosen, latest)


@panel("recaps", reads=True)
def recaps(visit: Visit, filled: Filled) -> str:
    return render("recaps.html", latest=visit.look().campaign["session"], gm=visit.seat.viewer.gm)
