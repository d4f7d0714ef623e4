"""Saved states, so that a command replays a few entries and not the campaign.

They are disposable. Each says which log and which rules it came from, and is checked before use,
so a crash or a rival writer can leave a stale one but never a wrong answer.
"""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from campaign_journal.journal import RELEASE
from campaign_journal.journal.errors import Damaged, StoreError
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.store.log import Log

SPACING = 16
WIDEST = 2048  # the gap between the oldest ones


class Checkpoint(NamedTuple):
    mark: int  # the state is that of the story up to this entry of the log…
    known: int  # …as it was known at this one
    state: State


class Spoilt(Exception):
    """A checkpoint cannot be read."""


def sources(game: Game) -> list[Path]:
    """The files of the engine and of the game's package, at any depth."""
    engine = Path(__file__).parents[1]
    module = type(game).__module__
    own = Path(sys.modules[module].__file__ or "")
    package = getattr(sys.modules[module.partition(".")[0]], "__path__", [])
    folders = [engine, *(package if engine not in own.parents else [])]
    walked = (found for folder in folders for found in os.walk(folder))
    files = (
        Path(folder, name) for folder, _, names in walked for name in names if name.endswith(".py")
    )
    return sorted({own, *files})


@cache
def fingerprint(game: Game) -> bytes:
    """Changes whenever the code of the core or of the game does."""
    digest = blake2b(RELEASE.encode(), digest_size=8)
    for path in sources(game):
        digest.update(path.read_bytes())
    return digest.hexdigest().encode()


def worth_keeping(mark: int, head: int) -> bool:
    """Checkpoints thin out with age, but never so far that an old entry is slow to reach."""
    return mark % SPACING == 0 and (head - mark < 4 * (mark & -mark) or mark % WIDEST == 0)


class Checkpoints:
    def __init__(self, log: Log, game: Game) -> None:
        self._log = log
        self._game = game
        self._unsaved: dict[int, tuple[int, bytes]] = {}
        self._unpacked: tuple[bytes, bytes, State | None] | None = None
        self._held: Checkpoint | None = None
        log.on_discard.append(self.discard)

    def marks(self) -> list[int]:
        """The entries at which there is one, the latest first."""
        held = [self._held.mark] if self._held else []
        return sorted({*held, *self._unsaved, *self._saved_marks()}, reverse=True)

    def has_new(self, spacing: int) -> bool:
        return any(mark % spacing == 0 for mark in self._unsaved)

    def hold(self, head: int, state: State) -> None:
        """Keep in memory the campaign as it stood, since a rival's correction may replace the rest."""
        self._held = Checkpoint(head, head, state)

    def before(self, entry: int, head: int) -> Iterator[Checkpoint]:
        """Those from before `entry` that this log and these rules made, the nearest first."""
        for mark in self.marks():
            with suppress(Spoilt):
                if mark < entry and (found := self.read(mark, head)):
                    yield found

    def read(self, mark: int, head: int) -> Checkpoint | None:
        """None for one that other code or a later log made. A damaged one raises `Spoilt`."""
        database = self._log.database
        if self._held and mark == self._held.mark <= head:
            return self._held._replace(state=self._held.state.copy())
        try:
            if mark in self._unsaved:
                data = self._unsaved[mark][1]
            elif database and (saved := database.checkpoint(mark)) is not None:
                data = saved
            else:
                return None  # another process has just thinned it out
            stamp, state = self._unpack(data)
            known = int(stamp.split()[0])
            if state and known <= head and stamp == self._stamp(mark, known):
                return Checkpoint(mark, known, state.copy())
        except (Damaged, zlib.error, ValueError, TypeError, LookupError) as error:
            raise Spoilt from error
        return None

    def _unpack(self, data: bytes) -> tuple[bytes, State | None]:
        """A correction starts from the same checkpoint several times, so the last one is kept."""
        if self._unpacked is None or self._unpacked[0] != data:
            stamp, _, state = zlib.decompress(data).partition(b"\n")
            ours = stamp.endswith(fingerprint(self._game))
            self._unpacked = (data, stamp, State.load(state) if ours else None)
        return self._unpacked[1:]

    def offer(self, mark: int, head: int, state: State) -> None:
        """Keep this state, if its place is worth it."""
        if worth_keeping(mark, head):
            data = self._stamp(mark, head) + b"\n" + state.dump().encode()
            self._unsaved = {
                older: kept for older, kept in self._unsaved.items() if worth_keeping(older, head)
            }
            self._unsaved[mark] = (head, zlib.compress(data, 1))

    def discard(self, after: int) -> None:
        """Forget what was worked out from drafts that will not be written."""
        self._unsaved = {mark: kept for mark, kept in self._unsaved.items() if kept[0] <= after}

    def save(self) -> None:
        """Failing to is harmless: they stay in memory."""
        log = self._log
        if log.database and self._unsaved and not log.drafts:
            stale = [mark for mark in self._saved_marks() if not worth_keeping(mark, log.head)]
            new = {mark: data for mark, (_, data) in self._unsaved.items()}
            with suppress(StoreError):
                log.database.save_checkpoints(new, stale)
                self._unsaved = {}

    def drop(self) -> None:
        self._unsaved, self._held = {}, None
        if self._log.database:
            self._log.database.drop_checkpoints()

    def _saved_marks(self) -> list[int]:
        with suppress(StoreError):
            return self._log.database.checkpoint_marks() if self._log.database else []
        return []

    def _stamp(self, mark: int, known: int) -> bytes:
        return b"%d %d %s %s" % (known, mark, self._log.hash_at(known), fingerprint(self._game))
