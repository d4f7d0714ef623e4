"""A rule's own bookkeeping is never stored, so a hold that needs some only names the sheet.

What the sheet held at the table is found again by replaying the story as it was known before the
correction. A later release may so keep its books in any other way, and old logs still play the same.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from campaign_journal.journal.history.corrections import Keeping, holds_of
from campaign_journal.journal.history.timeline import reach
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.game import VEIL, shown
from campaign_journal.journal.rules.holds import Held, Kept
from campaign_journal.journal.rules.outcome import Entry
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.secrecy import CAME_UNSEEN, STRANGERS, UNHEARD
from campaign_journal.journal.rules.state import State

if TYPE_CHECKING:
    from campaign_journal.journal.history.replay import Story

_SECRETS = (VEIL, STRANGERS, CAME_UNSEEN, UNHEARD)  # no result rests on them


def recall(story: Story, event: Event[Action]) -> tuple[Held, ...]:
    """What a correction holds, with the bookkeeping of the sheets that it names."""
    assert isinstance(event.action, Keeping)
    holds, number = list(event.action.held), event.number
    first = event.action.repeats or number
    waiting = {held.entry: n for n, held in enumerate(holds) if held.recalls}
    without = story.replay(reach(story.log, event.action), first - 1)
    old, new, olds = without.state, without.state.copy(), without.entries()
    timeline = story.timeline(without.timeline.start, number)
    timeline.holds_of = lambda one: holds_of(one.action) if one == event else story.holds_of(one)
    for entry in (entry for _, entries in timeline for entry in entries):
        if entry.number < first:
            was = next(olds)
            if (n := waiting.pop(entry.number, None)) is not None:
                stored = holds[n]
                own = (one for who in stored.recalls for one in differences(old, new, was, who))
                kept = (*stored.before, *(one for one in own if not shown(one.field)))
                holds[n] = stored.model_copy(update={"before": kept})
                laid = (
                    (by, holds[n] if by == number and it.recalls else it) for by, it in entry.holds
                )
                entry = replace(entry, holds=tuple(laid))
            if not waiting:
                break
            play(old, was)
        play(new, entry)
    without.done()
    return tuple(holds)


def differences(old: State, new: State, entry: Entry, who: str) -> Iterator[Kept]:
    """What would give a sheet back all that it had just before an entry of the `old` story."""
    then, now = old.sheet(who), new.sheet(who)
    if then is not None and now is not None:
        for key in sorted({*then, *now} - {"name"}):
            if then.get(key) != now.get(key) and not key.startswith(_SECRETS):
                was, value = (_once_held(entry, who, key, one.get(key)) for one in (now, then))
                yield Kept(who=who, field=key, was=was, value=value, lent=not shown(key))


def _once_held(entry: Entry, who: str, key: str, value: Any) -> Any:
    """A field after what earlier corrections hold before this entry: a new hold comes last."""
    for one in (one for _, held in entry.holds for one in held.before):
        if (one.who, one.field) == (who, key):
            value = one.over(value)
    return value
