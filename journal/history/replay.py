"""Replaying the story through the rules, from the nearest checkpoint."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from campaign_journal.journal.errors import Refused, StoreError
from campaign_journal.journal.history.checkpoints import SPACING, Checkpoint, Checkpoints
from campaign_journal.journal.history.corrections import Amend, Correction
from campaign_journal.journal.history.reaches import Reaches
from campaign_journal.journal.history.timeline import Timeline, reach
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.outcome import Entry, Outcome
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import say

Progress = Callable[[int, int], None]
"""Told how many entries of how many have been replayed, now and then during a long replay."""

LONG = 5000
LISTED_EVERY = 512  # entries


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

    def entries(self) -> Iterator[Entry]:
        """Each entry in story order. The caller plays it before asking for the next."""
        for event, entries, in_force in self.timeline.steps():
            yield from entries
            self._pass(event, in_force)

    def steps(self) -> Iterator[tuple[int, list[Outcome]]]:
        """Each entry of the log, once all that hangs from it has been played."""
        state = self.state
        for event, entries, in_force in self.timeline.steps():
            outcomes = [play(state, entry) for entry in entries]
            self._pass(event, in_force)
            yield event.number, outcomes

    def _pass(self, event: Event[Action], in_force: bool) -> None:
        number, start, head = event.number, self.timeline.start, self.timeline.head
        if event.label and in_force:
            note_label(self.state, event)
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

    def __iter__(self) -> Iterator[Outcome]:
        state = self.state
        for entry in self.entries():
            yield play(state, entry)

    def finish(self) -> State:
        for _ in self:
            pass
        return self.state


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
        self.progress: Progress | None = None

    def replay(self, start: int = 1, head: int | None = None, *, keep: bool = False) -> Replay:
        """A replay that begins at entry `start` of the log, or a little before."""
        head = self.log.head if head is None else head
        keeper = self.checkpoints.offer if keep and self.cached else None
        mark, state = self._nearest(start, head)
        return Replay(state, self.timeline(mark, head), keeper, self.progress)

    def timeline(self, start: int, head: int) -> Timeline:
        return Timeline(self.log, start, head, self.reaches if self.cached else None)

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

    def fork(self, first: int, number: int) -> tuple[Replay, Replay]:
        """The story without event `number` and with it, both from entry `first` of the log."""
        shared = self.replay(first, number - 1)
        if shared.timeline.start < first - 1:
            next(passed for passed, _ in shared.steps() if passed == first - 1)
            shared.done()
        keeper = self.checkpoints.offer if self.cached else None
        return (
            Replay(shared.state, self.timeline(first - 1, number - 1), None, self.progress),
            Replay(shared.state.copy(), self.timeline(first - 1, number), keeper),
        )

    def save(self) -> None:
        """Write the caches. The list of far corrections is brought up to date now and then."""
        if self.checkpoints.has_new(LISTED_EVERY):
            with suppress(StoreError):  # whatever needs the entry that is at fault will say so
                self.reaches.far(self.log.head)
        self.reaches.save()
        self.checkpoints.save()

    def now(self) -> State:
        return self.replay(self.log.head + 1, keep=True).finish()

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
            say("`journal log` shows the entries of the story."),
        )

    def _seek(self, number: int, head: int | None) -> tuple[State, Entry, Entry] | None:
        root = self.root(number)
        replay = self.replay(root, head)
        for entry in replay.entries():
            if entry.place[0] > root:
                break
            for one in (entry, *entry.riders):
                if one.number == number:
                    replay.done()
                    return replay.state, entry, one
            play(replay.state, entry)
        replay.done()
        return None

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
