"""A character's sheet as a page to print."""

from pathlib import Path
from typing import Any

from campaign_journal.journal.rules.secrecy import as_seen
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.words import Joined, Name, Said, Text, language, say
from campaign_journal.projections.page import dotted
from campaign_journal.projections.recap.forms import render
from campaign_journal.projections.recap.names import calling
from campaign_journal.projections.sheet import sections, standing
from campaign_journal.projections.views import Section, views_of

COLUMN = 48  # characters that fit one, on two lines
# Where a section goes, by its English title. What may run over the page comes at its end.
PLACES = {"Profile": "top", "Defences": "below", "Condition": "figures", "Backstory": "end"}


def sheet_html(
    state: State, who: Character, templates: Path | None = None, *, gm: bool = False
) -> str:
    """The player's own page, unless it is for the game master."""
    who, mark = (who, say("For the game master only")) if gm else (as_seen(who), None)
    if not gm:
        state = state.copy()
        state.campaign = as_seen(state.campaign)
    if occupation := who.get("occupation"):
        who = Character(who.id, [*who.items(), ("occupation", calling(occupation, who.name))])
    player = say("played by {player}", player=Name(who["player"])) if who["player"] else None
    title = state.campaign["title"]
    printed = views_of(state).telling()(state).printed(who)
    parts = [(getattr(one.title, "message", ""), _plain(one)) for one in sections(state, who)]
    sheet: dict[str, Any] = {
        "language": language(),
        "name": who["name"],
        "campaign": title,
        "byline": str(dotted([mark, title, state.game.title, player, *standing(who)])),
        "headings": {"skills": say("Skills")},
        "sections": [part for _, part in parts],
        "printed": printed,
        "others": [
            {**part, "place": PLACES.get(key, "short")}
            for key, part in parts
            if key not in printed.replaces
        ],
    }
    return render("sheet.html", templates, sheet=sheet)


def _plain(section: Section) -> dict[str, Any]:
    return {
        "title": str(section.title),
        "columns": all(len(str(item)) < COLUMN for item in section.items),
        "lines": [_label_and_value(_unnumbered(item)) for item in section.items],
    }


def _unnumbered(item: Said) -> Said:
    """The page is for a player, so it leaves out the parts that cite an entry."""
    if not isinstance(item, Joined):
        return item
    parts = (part for part in item.parts if not (isinstance(part, Text) and "entry" in part.values))
    return Joined([_unnumbered(part) for part in parts], item.between)


def _label_and_value(item: Said) -> tuple[str, str]:
    """`Climb` and `55 (27/11) ✓`, from the pairs that views make."""
    if not (isinstance(item, Joined) and item.between == " " and item.parts):
        return str(item), ""
    label, value = _label_and_value(item.parts[0])
    return label, " ".join([value, *map(str, item.parts[1:])]).strip()
