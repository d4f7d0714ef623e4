"""A usable log from a damaged one. Every entry that survives keeps its number."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime

from campaign_journal.journal import RELEASE, limits
from campaign_journal.journal.common import Init, Note
from campaign_journal.journal.errors import JournalError, Refused
from campaign_journal.journal.history.corrections import Amend, targets
from campaign_journal.journal.rules import plugins
from campaign_journal.journal.rules.events import Action, Rider
from campaign_journal.journal.rules.game import load_game
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.store.mapper import Row, decode, encode, event_class, seal
from campaign_journal.journal.upkeep.export import Lost
from campaign_journal.journal.words import language, say

Survey = Callable[[], Iterator[Row | Lost]]


def salvaged(survey: Survey, lost: list[Lost], system: str = "") -> Iterator[Row]:
    """The sound rows, chained anew, with a secret note in each gap. `lost` is told of each loss."""
    previous = b""
    waiting: list[Lost] = []  # a loss at the very end needs no note to hold its place
    for found in survey():
        if isinstance(found, Row):
            found = _playable(found, lost)
        if isinstance(found, Lost):
            lost.append(found)
            waiting.append(found)
            continue
        if found.number > limits.LOG_ENTRIES:
            break
        for gap in waiting:
            for number in range(gap.first, gap.last + 1):
                action = _note(number, gap) if number > 1 else _init(gap, survey, system)
                row = _stand_in(number, action, previous)
                previous = row.hash
                yield row
        waiting = []
        row = seal(found.number, found.kind, found.body, previous)
        previous = row.hash
        yield row
    if not previous:
        raise Refused(say("No entry of the log can be read."))


def _playable(row: Row, gaps: list[Lost]) -> Row | Lost:
    """A row is sound in itself, and may still make no sense in this log."""
    action = decode(row).action
    try:
        if isinstance(action, Init):
            action.game()
    except JournalError as error:
        return Lost(row.number, row.number, error.cause, row.data.decode())
    # Only a rider can take the place of a rider, and that place now holds a note.
    rides = isinstance(action, Amend) and isinstance(action.action, Rider)
    if rides and any(gap.first <= targets(action)[0] <= gap.last for gap in gaps):
        cause = say("Entry {entry} corrects an entry that is lost.", entry=row.number)
        return Lost(row.number, row.number, cause, row.data.decode())
    return row


def _note(number: int, gap: Lost) -> Note:
    text = f"{say('Entry {entry} was lost.', entry=number)} {gap.text}"
    return Note(text=text.encode(errors="replace").decode().strip()[: limits.TEXT_LENGTH])


def _init(gap: Lost, survey: Survey, system: str) -> Init:
    """Entry 1 again, from what is left of it, or else from the kinds of the entries after it."""
    left = {}
    for key, quoted in re.findall(r'"(title|system|lang)":("(?:[^"\\]|\\.)*+")', gap.text):
        with suppress(ValueError):
            left[key] = json.loads(quoted).strip()[: limits.NAME_LENGTH]
    games = plugins.systems()
    system = system or (left["system"] if left.get("system") in games else "")
    if not system:
        kinds = (row.kind.partition(".")[0] for row in survey() if isinstance(row, Row))
        system = next((kind for kind in kinds if kind in games), "")
    if not system:
        raise Refused(
            say("Entry 1 is lost, and nothing that is left says which game this is."),
            say(
                "Export the log as JSON Lines, then: {command}",
                command=step("import", journal=..., file=..., salvage=True, system=...),
            ),
        )
    title = left.get("title") or str(say("Salvaged campaign"))
    french = left.get("lang", "en" if "title" in left else language()) == "fr"
    init = Init(title=title, system=system, lang="fr" if french else "en")
    return init.resolve(State(load_game(system)))


def _stand_in(number: int, action: Action, previous: bytes) -> Row:
    event = event_class(type(action))(
        number=number,
        version=action.version,
        time=datetime.now(UTC).replace(microsecond=0),
        author="salvage",
        release=RELEASE,
        action=action,
        secret=number > 1,
    )
    return encode(event, previous)
