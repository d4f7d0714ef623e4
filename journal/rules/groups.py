"""An entry that names several characters applies member by member: `Table.members` has the rule.

The log holds `all` as a list of names, just as it holds someone who was named though they were away.
What tells them apart is whether the journal knew of the absence when the list was written.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.rules.inputs import inputs_of
from campaign_journal.journal.rules.keys import Key
from campaign_journal.journal.rules.outcome import Entry, Outcome
from campaign_journal.journal.rules.state import Character

if TYPE_CHECKING:
    from campaign_journal.journal.rules.table import Table

ABSENT = ("away", "retired")
THOUGHT_PRESENT = Key[dict[str, list[list[int]]]]("_thought-present")
"""On the campaign: for each absence that a correction made, the spans of the log that predate it."""


def is_absent(who: Character) -> bool:
    return "away" in who or "retired" in who


def fellows(action: Action, member: str) -> tuple[str, ...]:
    """The others in the list that names them."""
    lists = (getattr(action, field) for field in action.people)
    group = next((one for one in lists if isinstance(one, tuple) and member in one), ())
    return tuple(who for who in group if who != member)


def without(action: Action, members: Collection[str]) -> Action:
    """The action as it would have been recorded, had these never been named."""
    if not members:
        return action
    changes: dict[str, Any] = {}
    for one in inputs_of(type(action)):
        given = getattr(action, one.field)
        if one.takes.role == "who" and isinstance(given, dict):
            changes[one.field] = {who: what for who, what in given.items() if who not in members}
        elif one.field in action.people and isinstance(given, tuple):
            changes[one.field] = tuple(who for who in given if who not in members)
    return action.model_copy(update=changes)


def as_played(outcome: Outcome) -> Action:
    return without(outcome.entry.action, outcome.left_out)


def named_unawares(table: Table, member: str) -> bool:
    """Whether the entry came to name someone while the journal had them present."""
    since = 0
    for number, action in _versions(table.entry):
        if action:
            since = (since or number) if member in action.cast() else 0
    spans = table.campaign.get(THOUGHT_PRESENT, {}).get(member, [])
    return any(start <= since < end for start, end in spans)


def note_absences(table: Table) -> None:
    """After an entry that was inserted or corrected: whom did the log have present, and when?"""
    entry = table.entry
    inner = (getattr(event.action, "action", None) for event in (entry.event, *entry.corrections))
    actions = (entry.event.action, *filter(None, inner))
    for member in sorted({who for action in actions for who in action.cast()}):
        who = table.state.characters.get(member)
        if who and is_absent(who):
            versions = [(0, None), *_versions(entry)]
            gone = {one.who for one in table.outcome.effects if one.field in ABSENT and one.new}
            spans = []
            for (start, action), (end, _) in pairwise(versions):
                verb = action.verb if action and member in action.cast() else ""
                if verb != entry.action.verb if member in gone else verb == "back":
                    spans.append([start, end])
            if spans:
                known = table.campaign.get(THOUGHT_PRESENT, {})
                spans = known.get(member, []) + spans
                table.set(table.campaign, THOUGHT_PRESENT, {**known, member: spans})


def forget_absence(table: Table, member: str) -> None:
    known = table.campaign.get(THOUGHT_PRESENT, {})
    others = {who: spans for who, spans in known.items() if who != member}
    table.set(table.campaign, THOUGHT_PRESENT, others or None)


def _versions(entry: Entry) -> Iterator[tuple[int, Action | None]]:
    """What the entry said from each event of the log on; None while it was void."""
    action = entry.event.action
    for event in (entry.event, *entry.corrections):
        action = getattr(event.action, "action", None) or action
        if event is entry.event or event.action.verb in ("amend", "void", "restore"):
            yield event.number, None if event.action.verb == "void" else action
