"""`check`: is the log whole, and do the caches agree with a full replay?"""

from __future__ import annotations

from dataclasses import dataclass, field

from campaign_journal.journal.common import Handout
from campaign_journal.journal.errors import Damaged, JournalError, StoreError
from campaign_journal.journal.history.checkpoints import Checkpoint, Spoilt
from campaign_journal.journal.history.corrections import Amend, Insert
from campaign_journal.journal.history.footprints import Page
from campaign_journal.journal.history.reaches import Reaches
from campaign_journal.journal.history.replay import Progress, Replay, Story
from campaign_journal.journal.index import trail
from campaign_journal.journal.index.tables import Index
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.store import files
from campaign_journal.journal.store.database import Database
from campaign_journal.journal.store.remains import Remains
from campaign_journal.journal.upkeep.export import Lost, survey
from campaign_journal.journal.words import Said, say


@dataclass
class Findings:
    """What is wrong with a campaign. It is true if anything is."""

    events: int
    log: list[Said] = field(default_factory=list)  # damage, which only a backup or salvage mends
    newer: list[Said] = field(default_factory=list)  # whole, but beyond this release
    caches: list[Said] = field(default_factory=list)  # mended by dropping them
    state: State | None = None  # by a full replay, if there could be one
    files: list[Said] = field(default_factory=list)  # of handouts, mended by giving them again

    @property
    def faults(self) -> list[Said]:
        return [*self.log, *self.newer, *self.caches, *self.files]

    def __bool__(self) -> bool:
        return bool(self.faults)


def check(
    database: Database, *, rebuild: bool = False, progress: Progress | None = None
) -> Findings:
    """It needs no `Campaign`, which may not open. With `rebuild`, the caches are dropped first."""
    log = Remains(database)
    found = Findings(log.head, list(log.faults))
    for lost in survey(log.rows(), log.head):
        if isinstance(lost, Lost) and lost.cause not in found.log:
            (found.newer if lost.row else found.log).append(lost.cause)
    if found or not log.head:
        return found
    try:
        init = log.opening()
    except Damaged as error:
        found.log.append(error.cause)
        return found
    try:
        named = files.named_in(log.rows(kinds=[Handout.kind, Amend.kind, Insert.kind]))
        found.files = [files.lost(named[one]).cause for one in named if not database.file(one)]
        story = Story(log, init.game())
        story.progress = progress
        if rebuild:
            database.drop_checkpoints()
            Index(story).drop()
        found.state, found.caches = _replay_faults(story)
        if not Reaches(log, story.game).is_sound():
            found.caches.append(say("The list of corrections disagrees with the log."))
        if not trail.is_sound(story):
            found.caches.append(say("The casebook’s trail disagrees with a full replay."))
        if not Index(story).is_sound():
            found.caches.append(say("The index disagrees with a full replay."))
    except JournalError as error:
        if type(error) is StoreError:
            raise  # the database is out of reach, which says nothing of the campaign
        found.newer.append(error.cause)
    return found


def _replay_faults(story: Story) -> tuple[State, list[Said]]:
    log = story.log
    wrong: list[int] = []
    # One replay serves every checkpoint that no later correction has overtaken.
    by_head: dict[int, dict[int, Checkpoint]] = {log.head: {}}
    for mark in story.checkpoints.marks():
        try:
            saved = story.checkpoints.read(mark, log.head)
        except Spoilt:
            wrong.append(mark)
            continue
        if saved:
            head = log.head if story.holds(saved, log.head) else saved.known
            by_head.setdefault(head, {})[mark] = saved
    pages: list[int] = []

    def compare(end: int, head: int, page: Page) -> None:
        if not story.footprints.agrees(end, head, page):
            pages.append(end)

    state = _replay(story, log.head, by_head.pop(log.head), wrong).tread(compare)
    for head, overtaken in by_head.items():
        _replay(story, head, overtaken, wrong).finish()
    faults: list[Said] = [
        say("The checkpoint at entry {entry} is spoilt.", entry=mark) for mark in sorted(wrong)
    ]
    faults += (say("The footprints up to entry {entry} are spoilt.", entry=end) for end in pages)
    return state, faults


def _replay(story: Story, head: int, saved: dict[int, Checkpoint], wrong: list[int]) -> Replay:
    def compare(mark: int, head: int, state: State) -> None:
        if mark in saved and saved[mark].state != State.load(state.dump()):
            wrong.append(mark)

    timeline = Story(story.log, story.game, cached=False).timeline(0, head)
    return Replay(State(story.game), timeline, compare, story.progress)
