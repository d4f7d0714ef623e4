"""`status`, `why` and `log` as a player or an onlooker sees them."""

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.journal.rules.game import shown
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import quiet
from campaign_journal.projections.live.course import course_data, course_page, course_seen
from campaign_journal.projections.live.told import story_seen
from campaign_journal.projections.page import Row
from campaign_journal.projections.status import at_the_table, status_page
from campaign_journal.projections.viewer import Viewer, seen_by


def status(caller: Caller, viewer: Viewer) -> Report:
    seen = seen_by(caller.campaign.state, viewer)

    def data() -> object:
        campaign, *party = (
            {key: who[key] for key in sorted(who) if shown(key)}
            for who in (seen.campaign, *at_the_table(seen))
        )
        return {"campaign": campaign, "characters": party}

    return caller.report(status_page(seen), data, remind=False)


def why(caller: Caller, viewer: Viewer, who: str, field: str) -> Report:
    course = course_seen(caller.campaign, viewer, who, field)
    return caller.report(course_page(course), lambda: course_data(course), remind=False)


def log(
    caller: Caller,
    viewer: Viewer,
    who: str | None,
    session: int | None,
    grep: str | None,
    last: int | None,
) -> Report:
    about = who and seen_by(caller.campaign.state, viewer).find(who).id
    found = [
        (beat, lines)
        for beat, lines in story_seen(caller.campaign, session, viewer.plays)
        if (not about or about in beat.people)
        and fold(grep or "") in fold(" ".join(map(str, lines)))
    ][-last if last else 0 :]
    page = [Row(line, indent=2 * bool(n)) for _, lines in found for n, line in enumerate(lines)]
    return caller.report(
        page or [Row(quiet("No entry matches."))],
        lambda: [{"session": beat.session, "text": list(map(str, lines))} for beat, lines in found],
        remind=False,
    )
