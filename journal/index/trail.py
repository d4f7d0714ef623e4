"""The trail: what the casebook, its timeline and its search need of each entry.

It is a cache, kept by the page and stamped like the footprints. A page that is lacking, damaged or
overtaken by a correction is replayed.
"""

from __future__ import annotations

import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from campaign_journal.journal.common.casebook import Discover, Prepared
from campaign_journal.journal.common.story import Note
from campaign_journal.journal.errors import StoreError
from campaign_journal.journal.history.checkpoints import fingerprint
from campaign_journal.journal.history.corrections import Reveal
from campaign_journal.journal.history.replay import Story
from campaign_journal.journal.rules import groups, secrecy
from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.rules.inputs import inputs_of
from campaign_journal.journal.rules.keys import DATE, TOLD_DATE
from campaign_journal.journal.rules.outcome import Entry, Outcome, Verdict
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import Word

PAGE = 512  # entries
TABLE = "trail"

Facts = dict[str, Any]
"""Any of `who`, `words`, `tests`, `goal`, `scene`, `note`, `about`, `prepared`, `found` and `renamed`."""


class Mark(NamedTuple):
    """What one entry left."""

    entry: int
    root: int  # the entry of the log from which it hangs
    session: int
    date: str
    told_date: str  # as far as the players know
    verb: str
    secret: bool
    revealed: int  # the entry that made it open, if one did
    facts: Facts
    hidden: list[str] | None  # the facts that players lack; None if they saw nothing of it
    instead: Facts  # what they have in place of some others

    @property
    def told(self) -> Facts | None:
        if self.hidden is None:
            return None
        if not (self.hidden or self.instead):
            return self.facts
        return {
            key: one for key, one in self.facts.items() if key not in self.hidden
        } | self.instead


def revealed_by(entry: Entry) -> int:
    reveals = (one.number for one in reversed(entry.corrections) if isinstance(one.action, Reveal))
    return 0 if entry.secret else next(reveals, 0)


def mark_of(outcome: Outcome, state: State) -> Mark | None:
    """`state` is just after the entry."""
    if outcome.status not in ("played", "owed"):
        return None
    entry, action = outcome.entry, groups.as_played(outcome)
    facts = _facts(action, entry.goal, outcome.verdicts)
    facts["words"] = [*facts.get("words", ()), *_texts(action)]
    for effect in outcome.effects:
        if effect.field == "name" and effect.old:
            facts["renamed"] = [effect.old, effect.new]
    facts = {key: one for key, one in facts.items() if one}
    if not facts.keys() - {"who"}:
        return None
    told = None if entry.secret else _told(state, action, outcome)
    if told is not None and "renamed" in facts:
        told["renamed"] = facts["renamed"]
    date = state.campaign.get(DATE, "")
    return Mark(
        entry.number,
        entry.place[0],
        outcome.session,
        date,
        state.campaign.get(TOLD_DATE, date),
        action.verb,
        entry.secret,
        revealed_by(entry),
        facts,
        None if told is None else [key for key in facts if key not in told],
        {key: one for key, one in (told or {}).items() if one != facts.get(key)},
    )


def _told(state: State, action: Action, outcome: Outcome) -> Facts | None:
    """A discovery made alone is here too: whoever reads the trail keeps it to its finders."""
    told = secrecy.as_told(state, action, action.audience() or ())
    if told is None:
        return None
    on_stage = any(secrecy.is_hero(state, who) for who in told.cast()) or not told.cast()
    if not (on_stage or outcome.verdicts or isinstance(told, Note | Discover)):
        return {}  # a non-player sheet is kept up behind the screen
    tests = [one for one in outcome.verdicts if secrecy.is_known(state, one.who)]
    facts = _facts(told, outcome.entry.goal, tests)
    if isinstance(action, Note):
        facts |= {"note": [action.text, *action.tag], "about": action.pages()}  # with its links
    if told.verb in ("item", "give"):
        facts["words"] = _texts(told)
    return {key: one for key, one in facts.items() if one}


def _facts(action: Action, goal: str, tests: list[Verdict]) -> Facts:
    cause = "" if action.second_try_at() else str(action.cause())
    facts: Facts = {"who": list(dict.fromkeys(action.cast())), "goal": (goal or cause).strip()}
    firsts = {one.who: one for one in reversed(tests)}
    facts["tests"] = [[one.who, *_both(one.word), one.passed] for one in reversed(firsts.values())]
    if isinstance(action, Prepared):
        facts["prepared"] = action.model_dump(mode="json", exclude_defaults=True)
    elif isinstance(action, Discover):
        facts["found"] = [action.name, action.only]
    elif isinstance(action, Note):
        facts |= {"note": [action.text, *action.tag], "about": action.pages()}
    elif action.structural and hasattr(action, "title"):
        title = getattr(action, "scene", "") or action.title
        facts["scene"] = [title, getattr(action, "place", None)]
    return facts


def _both(word: object) -> tuple[str, str]:
    return (word.en, word.fr) if isinstance(word, Word) else (str(word), str(word))


def _texts(action: Action) -> list[str]:
    """What was typed in the user's own words, where no other fact has it."""
    if isinstance(action, Prepared | Note) or action.structural:
        return []
    roles = ("text", "item", "weapon", "book", "spell", "power")
    given = (
        getattr(action, one.field)
        for one in inputs_of(type(action))
        if one.takes.role in roles and not one.how.choices and (one.how.takes or one.how.help)
    )
    return [one for one in given if isinstance(one, str) and one and one != action.cause()]


def trail(story: Story) -> list[Mark]:
    """The marks of the whole story, in its order."""
    log = story.log
    with log.turn:
        head, ends = log.head, range(PAGE, log.head + PAGE, PAGE)
        pages, _ = _saved(story)
        fresh: dict[int, list[Mark]] = {}
        for first in (end for end in ends if end not in pages and end not in fresh):
            last = next((end - PAGE for end in ends if end > first and end in pages), ends[-1])
            fresh |= {end: [] for end in range(first, last + 1, PAGE)}
            replay = story.replay(first - PAGE + 1)
            for outcome in replay.until(last):
                root = outcome.entry.place[0]
                if root > first - PAGE and (mark := mark_of(outcome, replay.state)):
                    fresh[root + -root % PAGE].append(mark)
        whole = {
            end: zlib.compress(_stamp(story, end, head) + b"\n" + to_json(marks), 1)
            for end, marks in fresh.items()
            if end <= head
        }
        if whole and log.database and not log.drafts:
            with suppress(StoreError):  # a campaign that cannot be written is replayed each time
                log.database.save_checkpoints(whole, [], TABLE)
    pages |= fresh
    return [mark for end in ends for mark in pages[end]]


def is_sound(story: Story) -> bool:
    """Whether every page that would be believed is what a replay gives. It writes nothing."""
    pages, is_whole = _saved(story)
    if not (pages and is_whole):
        return is_whole
    replay = Story(story.log, story.game, cached=False).replay()
    marks = filter(None, (mark_of(outcome, replay.state) for outcome in replay))
    fresh = [one for one in marks if one.root + -one.root % PAGE in pages]
    return fresh == [one for end in sorted(pages) for one in pages[end]]


def _saved(story: Story) -> tuple[dict[int, list[Mark]], bool]:
    """The pages that hold for the story as it now stands, and whether none is damaged."""
    log, rows, pages, is_whole = story.log, [], {}, True
    with suppress(StoreError):  # there may be no such table yet
        if log.database and log.stored:
            rows = log.database.query(f"SELECT mark, data FROM {TABLE}")
    for end, data in rows:
        try:
            stamp, _, body = zlib.decompress(data).partition(b"\n")
            known = int(stamp.split()[0])
            if known <= log.head and stamp == _stamp(story, end, known):
                changed = story.reaches.changed(known, log.head, end)
                if all(stretch.last <= end - PAGE for stretch in changed):
                    pages[end] = list(map(Mark._make, from_json(body)))
        except (zlib.error, ValueError, TypeError, LookupError):
            is_whole = False
    return pages, is_whole


def _stamp(story: Story, end: int, known: int) -> bytes:
    return b"%d %d %s %s" % (
        known,
        end,
        story.log.hash_at(known).hex().encode(),
        fingerprint(story.game),
    )
