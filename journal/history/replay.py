"""Replaying the story through the rules, from the nearest checkpoint."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.history.checkpoints import SPACING, Checkpoints
from campaign_journal.journal.history.corrections import Amend, Correction, played, targets
from campaign_journal.journal.history.timeline import Timeline, reach
from campaign_journal.journal.rules.events import Action, Event, Rider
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

    def entries(self) -> Iterator[Entry]:
        """Each entry in story order. The caller plays it before asking for the next."""
        start, head, undone = self.timeline.start, self.timeline.head, self.timeline.undone
        for event, entries in self.timeline:
            yield from entries
            number = event.number
            if event.label and number not in undone:
                note_label(self.state, event)
            if self._offer and number % SPACING == 0:
                self._offer(number, head, self.state)
            if self._progress and (number % 1000 == 0 or number == head):
                self._progress(number - start, head - start)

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
        self.progress: Progress | None = None

    def replay(self, start: int = 1, head: int | None = None, *, keep: bool = False) -> Replay:
        """A replay that begins at entry `start` of the log, or a little before."""
        head = self.log.head if head is None else head
        keeper = self.checkpoints.offer if keep and self.cached else None
        for mark, known, state in self.checkpoints.before(start, head) if self.cached else ():
            if mark < start:
                timeline = Timeline(self.log, mark, head)
                start = timeline.changed_from(known)
                if mark < start:
                    return Replay(state, timeline, keeper, self.progress)
        return Replay(State(self.game), Timeline(self.log, 0, head), keeper, self.progress)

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
        host = targets(action)[0] if isinstance(played(action), Rider) else number
        replay = self.replay(self.root(number), head)
        if number not in replay.timeline.undone:
            for entry in replay.entries():
                if entry.number == host:
                    [found] = (one for one in (entry, *entry.riders) if one.number == number)
                    return replay.state, entry, found
                play(replay.state, entry)
        raise Refused(
            say("Entry {entry} was undone.", entry=number),
            say("`journal log` shows the entries of the story."),
        )

    def after(self, number: int, head: int | None = None) -> State:
        """The state just after an entry. A correction stands for the moment it was recorded."""
        head = self.log.head if head is None else head
        self.log.vouch(number, head)
        replay = self.replay(number, head)
        is_correction = isinstance(self.log.get(number).action, Correction)
        if not is_correction and number not in replay.timeline.undone:
            state, entry, _ = self.seek(number, head)
            play(state, entry)
            return state
        for entry in replay.entries():
            if entry.place[0] > number:
                break
            play(replay.state, entry)
        return replay.state
