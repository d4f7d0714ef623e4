"""Replaying the story through the rules, from the nearest checkpoint."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from campaign_journal.journal.errors import Refused, StoreError
from campaign_journal.journal.history import footprints
from campaign_journal.journal.history.checkpoints import SPACING, Checkpoint, Checkpoints
from campaign_journal.journal.history.corrections import Amend, Correction, holds_of
from campaign_journal.journal.history.footprints import Footprints, Page, footprint
from campaign_journal.journal.history.reaches import Reaches
from campaign_journal.journal.history.recall import recall
from campaign_journal.journal.history.timeline import Timeline, reach
from campaign_journal.journal.history.watching import Watched
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.holds import Held
from campaign_journal.journal.rules.outcome import Entry, Outcome
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import say

Progress = Callable[[int, int], None]
"""Told how many entries of how many have been replayed, now and then during a long replay."""

LONG = 5000


class Replay:
    """One pass over the story. `state` moves on as it goes."""

    def __init__(
        self,
        state: State,
        timeline: Timeline,
        offer: Callable[[int, int, State], None] | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.state = state
        self.timeline = timeline
        self._offer = offer  # given the state wherever a checkpoint could be
        self._progress = progress if timeline.head - timeline.start > LONG else None
        self._told = False

    def entries(self, last: int | None = None) -> Iterator[Entry]:
        """Each entry in story order. The caller plays it before asking for the next."""
        for row, overlay in self.timeline.rows(last):
            event, entries, in_force = overlay.step(row)
            yield from entries
            if event.label and in_force:
                note_label(self.state, event)
            self.passed(event.number)
        self.done()

    def passed(self, number: int) -> None:
        """All that hangs from an entry of the log has been played."""
        start, head = self.timeline.start, self.timeline.head
        if self._offer and number % SPACING == 0:
            self._offer(number, head, self.state)
        if self._progress and number == head:
            self.done()
        elif self._progress and number % 1000 == 0 and number - start > LONG // 2:
            self._progress(number - start, head - start)
            self._told = True

    def done(self) -> None:
        """For a replay that is left before its end, so that its progress is not."""
        if self._progress and self._told:
            length = self.timeline.head - self.timeline.start
            self._progress(length, length)
            self._told = False

    def __iter__(self) -> Iterator[Outcome]:
        return self.until(None)

    def until(self, last: int | None) -> Iterator[Outcome]:
        """As far as what hangs from entry `last` of the log."""
        return (play(self.state, entry) for entry in self.entries(last))

    def finish(self, last: int | None = None) -> State:
        for entry in self.entries(last):
            play(self.state, entry)
        return self.state

    def tread(self, offer: Callable[[int, int, Page], None]) -> State:
        """As `finish`, and offer each whole page of the footprints that it leaves."""
        state = self.state = Watched(self.state)
        page: Page = {}
        for event, entries, in_force in self.timeline.steps():
            number = event.number
            state.reads.clear()
            if left := footprint(event, [play(state, entry) for entry in entries], state):
                page[number] = left
            if event.label and in_force:
                note_label(state, event)
            self.passed(number)
            if number % footprints.PAGE == 0:
                if number - footprints.PAGE >= self.timeline.start:
                    offer(number, self.timeline.head, page)
                page = {}
        return state.copy()


def note_label(state: State, event: Event[Action]) -> None:
    """A label on an amendment names the entry that it amends."""
    named = event.action.entries[0] if isinstance(event.action, Amend) else event.number
    state.labels[fold(event.label)] = named


class Story:
    """The story that a log tells, at any point and as known at any time."""

    def __init__(self, log: Log, game: Game, *, cached: bool = True) -> None:
        self.log = log
        self.cached = cached
        self.game = game
        self.checkpoints = Checkpoints(log, game)
        self.reaches = Reaches(log, game)
        self.footprints = Footprints(log, game, self.reaches)
        self.keeper = self.checkpoints.offer if cached else None
        self.progress: Progress | None = None
        self._recalled: dict[bytes, tuple[Held, ...]] = {}  # by the hash of the log so far

    def replay(self, start: int = 1, head: int | None = None, *, keep: bool = False) -> Replay:
        """A replay that begins at entry `start` of the log, or a little before."""
        head = self.log.head if head is None else head
        mark, state = self._nearest(start, head)
        return Replay(
            state, self.timeline(mark, head), self.keeper if keep else None, self.progress
        )

    def timeline(self, start: int, head: int) -> Timeline:
        timeline = Timeline(self.log, start, head, self.reaches if self.cached else None)
        timeline.holds_of = self.holds_of
        return timeline

    def holds_of(self, event: Event[Action]) -> tuple[Held, ...]:
        """All that a correction holds, ready to be played."""
        if not any(held.recalls for held in holds_of(event.action)):
            return holds_of(event.action)
        if (key := self.log.hash_at(event.number)) not in self._recalled:
            self._recalled[key] = recall(self, event)
        return self._recalled[key]

    def _nearest(self, start: int, head: int) -> tuple[int, State]:
        """The latest checkpoint before entry `start` that holds for the story as known at `head`."""
        for found in self.checkpoints.before(start, self.log.head) if self.cached else ():
            if self.holds(found, head):
                return found.mark, found.state
        return 0, State(self.game)

    def holds(self, checkpoint: Checkpoint, head: int) -> bool:
        """Whether no correction between its making and `head` has changed the story at its mark."""
        earlier, later = sorted((checkpoint.known, head))
        changed = self.reaches.changed(earlier, later, checkpoint.mark)
        return all(stretch.last <= checkpoint.mark for stretch in changed)

    def before(self, number: int, head: int) -> State:
        """The state before all that hangs from an entry of the log."""
        return self.replay(number, head).finish(number - 1)

    def now(self) -> State:
        replay = self.replay(self.log.head + 1, keep=True)
        if self.cached and self.log.head - replay.timeline.start > footprints.PAGE:
            return replay.tread(self.footprints.offer)
        return replay.finish()

    def save(self) -> None:
        """Write the caches. Those that only corrections need catch up once for each page."""
        if self.checkpoints.has_new(footprints.PAGE):
            with suppress(StoreError):  # whatever needs an entry that is at fault will say so
                self._catch_up(self.log.head)
        self.reaches.save()
        self.checkpoints.save()
        self.footprints.save()

    def _catch_up(self, head: int) -> None:
        self.reaches.far(head)
        trodden = max(self.footprints.ends(), default=0)
        if head - trodden >= footprints.PAGE:
            self.replay(trodden + 1).tread(self.footprints.offer)

    def root(self, number: int) -> int:
        """The entry of the log from which this one hangs in the story."""
        return reach(self.log, self.log.get(number).action) or number

    def seek(self, number: int, head: int | None = None) -> tuple[State, Entry, Entry]:
        """The state just before an entry, the entry played there, and the one asked for.

        The two differ for a rider, which is played by the entry that it rides on.
        """
        action = self.log.get(number).action
        if isinstance(action, Correction):
            raise Refused(
                say("Entry {entry} is a correction, not a part of the story.", entry=number),
                say("Undo it, or act on entry {entry} itself.", entry=action.entries[0]),
            )
        if found := self._seek(number, head):
            return found
        raise Refused(
            say("Entry {entry} was undone.", entry=number),
            say("`{command}` shows the entries of the story.", command=step("log")),
        )

    def _seek(self, number: int, head: int | None) -> tuple[State, Entry, Entry] | None:
        root = self.root(number)
        replay = self.replay(root, head)
        for entry in replay.entries(root):
            for one in (entry, *entry.riders):
                if one.number == number:
                    replay.done()
                    return replay.state, entry, one
            play(replay.state, entry)
        return None

    def onwards(self, entry: Entry) -> list[Entry]:
        """An entry, then all that has been inserted after it, in story order."""
        root, stem = entry.place[0], entry.place[:-1]
        hanging = next(self.timeline(root - 1, self.log.head).steps(root)).entries
        return [
            one for one in hanging if entry.place <= one.place and one.place[: len(stem)] == stem
        ]

    def after(self, number: int, head: int | None = None) -> State:
        """The state just after an entry. A correction stands for the moment it was recorded."""
        head = self.log.head if head is None else head
        self.log.vouch(number, head)
        is_correction = isinstance(self.log.get(number).action, Correction)
        if not is_correction and (found := self._seek(number, head)):
            state, entry, _ = found
            play(state, entry)
            return state
        replay = self.replay(number, head)
        for entry in replay.entries():
            if entry.place[0] > number:
                break
            play(replay.state, entry)
        return replay.state
