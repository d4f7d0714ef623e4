"""Following a correction down the story, at the cost of what it touches.

The stories with and without it go on side by side. An entry that reads nothing in which they differ
is not played: its footprint says what it writes. Once nothing differs they have met, and all that
follows is the same in both, so the caches of that part stand as they are.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

from pydantic_core import to_json

from campaign_journal.journal.history import reaches
from campaign_journal.journal.history.checkpoints import Spoilt
from campaign_journal.journal.history.footprints import (
    Footprint,
    Page,
    footprint,
    page_end,
    write,
    writes_of,
)
from campaign_journal.journal.history.reaches import Stretch
from campaign_journal.journal.history.replay import Replay, Story, note_label
from campaign_journal.journal.history.ripple import Ripple, gist
from campaign_journal.journal.history.timeline import Step
from campaign_journal.journal.history.watching import EXISTS, SIFTED, WHOLE, Read, Watched
from campaign_journal.journal.rules.outcome import Entry, Outcome
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.state import CAMPAIGN, State


def follow(story: Story, number: int, aimed: Collection[int]) -> tuple[Ripple, State]:
    """What event `number`, the last of the log, changes; and the state that it leaves."""
    found, changed = Ripple(), list[Stretch]()
    waiting = [one for one in story.reaches.touched(number) if one < number]
    while waiting:
        first = waiting[0]
        both = _Both(story, story.before(first, number - 1), found, aimed)
        changed.append(Stretch(first, both.walk(waiting, number)))
        if changed[-1].last == number:
            story.reaches.narrow(number, changed)
            state = both.new.copy()
            found.conclude(both.old, state)
            return found, state
    story.reaches.narrow(number, changed)
    return found, story.now()


class _Both:
    """The story without a correction, `old`, and with it, `new`, at the same entry."""

    def __init__(self, story: Story, state: State, found: Ripple, aimed: Collection[int]) -> None:
        self.story, self.found, self.aimed = story, found, aimed
        self.old, self.new = state, Watched(state)
        self.differences = Differences(self.old, self.new)
        self._nothing = Footprint(frozenset(), [], gist([], story.game))

    def walk(self, waiting: list[int], head: int) -> int:
        """Go on until they meet, or to `head`, and say where. It takes from `waiting` what it passes."""
        story, number, end = self.story, waiting[0], 0
        replay = Replay(self.new, story.timeline(number - 1, head), story.keeper, story.progress)
        page: Page = {}
        for row, overlay in replay.timeline.rows():
            number = row.number
            if number > end:
                page = self._page(end := page_end(number), head - 1)
            known = page.get(number)
            if waiting and waiting[0] == number:
                without = next(story.timeline(number - 1, head - 1).steps(waiting.pop(0)))
                known = self._play(without, overlay.step(row), None)
            elif number == head:
                known = self._play(None, overlay.step(row), None)
            elif known is None or self.differences.matter_to(known.reads):
                step = overlay.step(row)
                known = self._play(step, step, known)
            else:
                write(self.old, known.writes)
                write(self.new, known.writes)
            if known:
                page[number] = known
            else:
                page.pop(number, None)
            replay.passed(number)
            met = not (self.differences or (waiting and waiting[0] - number <= reaches.NEAR))
            if met or number == end:
                story.footprints.offer(end, head, page)
            if met:
                replay.done()
                break
        return number

    def _page(self, end: int, head: int) -> Page:
        with suppress(Spoilt):
            return self.story.footprints.read(end, head)
        return {}

    def _play(self, old: Step | None, new: Step, known: Footprint | None) -> Footprint | None:
        """Play one entry of the log in the new story; and in the old, if the report will need it."""
        if not (new.entries or new.event.label or (old and old.entries)):
            return self._nothing
        self.new.reads.clear()
        news = [play(self.new, entry) for entry in new.entries]
        left = footprint(new.event, news, self.new)
        if known and left and known.gist == left.gist:
            write(self.old, known.writes)
            self.differences.look_at((one[0], one[1]) for one in (*known.writes, *left.writes))
            return left
        olds = self._play_old(old.entries, news) if old else []
        for state, step in ((self.old, old), (self.new, new)):
            if step and step.in_force and step.event.label:
                note_label(state, step.event)
        self.found.compare(olds, news, self.aimed, self.story.game)
        self.differences.look_at(one[:2] for outcome in (*olds, *news) for one in outcome.effects)
        if not left or new.event.label or any(outcome.troubles for outcome in olds):
            self.differences.look_at_the_rest()
        return left

    def _play_old(self, entries: list[Entry], news: list[Outcome]) -> list[Outcome]:
        """Until the stories part, what was just played in the new one need not be played again."""
        shared: list[Outcome] = []
        for entry, outcome in zip(entries, () if self.differences else news, strict=False):
            enters = any(one.field == "name" for one in outcome.effects)
            if entry != outcome.entry or enters or outcome.troubles:
                break
            shared.append(outcome)
        write(self.old, writes_of(shared))
        return [*shared, *(play(self.old, entry) for entry in entries[len(shared) :])]


def _sheet(state: State, identity: str) -> Any:
    return state.campaign if identity == CAMPAIGN else dict.get(state.characters, identity)


class Differences:
    """Where two states differ, provided that it is told of each field that either has changed."""

    def __init__(self, old: State, new: Watched) -> None:
        self._old, self._new = old, new
        self._keys: dict[str, set[str]] = {}  # by sheet
        self._reads: set[Read] = set()  # the same, as a footprint would name them
        self._cast = self._rest = False

    def __bool__(self) -> bool:
        return bool(self._keys) or self._cast or self._rest

    def matter_to(self, reads: frozenset[Read]) -> bool:
        if not self._reads.isdisjoint(reads):
            return True
        return (SIFTED, "") in reads and any(
            self._sifts_otherwise(name) for who, name in reads if who == SIFTED and name
        )

    def _sifts_otherwise(self, name: str) -> bool:
        test = self._new.sieves.get(name)
        if test is None or self._cast:
            return True
        olds, news = self._old.characters, self._new.characters
        people = (who for who in self._keys if who != CAMPAIGN)
        return any(bool(test(olds[who])) != bool(test(news[who])) for who in people)

    def look_at(self, fields: Iterable[Read]) -> None:
        named = False
        for identity, key in set(fields):
            old, new = _sheet(self._old, identity), _sheet(self._new, identity)
            was, now = dict.get(old or {}, key), dict.get(new or {}, key)
            self._mark(identity, key, was is not now and _unlike(was, now))
            if key == "name":
                self._mark(identity, EXISTS, (old is None) != (new is None))
                named = True
        if named:
            self._cast = list(self._old.characters) != list(self._new.characters)

    def look_at_the_rest(self) -> None:
        """The troubles and the labels, whose order counts too."""
        old, new = (
            [*state.troubles.items(), *state.labels.items()] for state in (self._old, self._new)
        )
        self._rest = old != new

    def _mark(self, identity: str, key: str, differs: bool) -> None:
        if differs:
            self._keys.setdefault(identity, set()).add(key)
            self._reads.update(((identity, key), (identity, WHOLE)))
        elif key in self._keys.get(identity, ()):
            self._keys[identity].remove(key)
            self._reads.remove((identity, key))
            if not self._keys[identity]:
                del self._keys[identity]
                self._reads.remove((identity, WHOLE))


def _unlike(old: Any, new: Any) -> bool:
    """Stricter than `!=`: 1 is neither 1.0 nor true."""
    return bool(old != new or to_json(old) != to_json(new))
