"""The log of one campaign: what is stored, then what is drafted and not yet written."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from threading import RLock

from campaign_journal.journal.common import Init
from campaign_journal.journal.errors import Overtaken, Replaced
from campaign_journal.journal.rules.events import ACTIONS, Action, Event
from campaign_journal.journal.store import files
from campaign_journal.journal.store.database import PAGE, Database
from campaign_journal.journal.store.mapper import Row, decode, encode, missing, unreadable, verify
from campaign_journal.journal.store.rescue import rescue

REMEMBERED = 10_000  # of the entries since it was opened, in case its file is replaced


class Log:
    """With no database, the log lives in memory and stays a draft."""

    def __init__(self, database: Database | None) -> None:
        self.database = database
        self.stored = 0
        self.drafts: list[Row] = []
        self._files: dict[str, bytes] = {}  # those attached since it was opened
        self.turn = RLock()  # held for one step of reading or writing
        self.on_discard: list[Callable[[int], None]] = []  # told of the last entry that stays
        self._stored_hash = b""
        self._recent: deque[Row] = deque(maxlen=REMEMBERED)
        self._replaced: Replaced | None = None
        self.refresh()

    @property
    def head(self) -> int:
        return self.stored + len(self.drafts)

    def refresh(self) -> bool:
        """Catch up with other writers. True if there was news."""
        if self.database is None or self.drafts:
            return False
        head, known = self.database.head(), self.stored
        self._notice_replacement()
        if head <= known:
            return False
        news = list(self.database.rows(max(known, head - REMEMBERED) if known else head - 1, head))
        if not news or news[-1].number != head:
            raise missing(head)
        self._stand_at(news)
        return True

    def remember_the_past(self) -> None:
        """For a log that stays open: a copy older than its opening may then be put in its place."""
        if self.database:
            rows = self.database.rows(max(0, self.stored - REMEMBERED), self.stored)
            self._recent = deque(rows, maxlen=REMEMBERED)

    def _notice_replacement(self) -> None:
        """The last entry that we know of must still be there, and the same."""
        if self.database and self.stored:
            last = next(self.database.rows(self.stored - 1, self.stored), None)
            if last is None or last.hash != self._stored_hash:
                recent = list(self._recent)
                self._replaced = self._replaced or rescue(
                    self.database, self.stored, recent, self._files
                )
                raise self._replaced

    def _stand_at(self, news: list[Row]) -> None:
        self.stored, self._stored_hash = news[-1].number, news[-1].hash
        self._recent += news
        self._replaced = None

    def draft(self, event: Event[Action]) -> None:
        self.drafts.append(encode(event, self.hash_at(self.head)))

    def attach(self, data: bytes) -> str:
        """The name of a handout's file. It is written along with an event that holds this name."""
        name = files.name_for(data)
        with self.turn:
            self._files[name] = data
        return name

    def file(self, name: str) -> bytes | None:
        with self.turn:
            stored = self.database.file(name) if self.database else None
            is_drafted = name in self._files and name in files.named_in(self.drafts)
            return self._files[name] if is_drafted else stored

    def discard(self, after: int) -> None:
        del self.drafts[max(0, after - self.stored) :]
        for forget in self.on_discard:
            forget(self.head)

    def commit(self) -> None:
        if self.database and self.drafts:
            try:
                named = files.named_in(self.drafts) if self._files else {}
                self.database.append(
                    self.drafts, (one for one in self._files.items() if one[0] in named)
                )
            except Overtaken:
                self._notice_replacement()
                raise
            self._stand_at(self.drafts)
            self.drafts = []

    def hash_at(self, number: int) -> bytes:
        if number == self.stored:
            return self._stored_hash
        if number == 0:
            return b""
        for row in self.rows(number - 1, number):
            return row.hash
        raise missing(number)

    def get(self, number: int) -> Event[Action]:
        return next(self.events(number - 1, number))

    def opening(self) -> Init:
        """Entry 1, which names the game."""
        if not isinstance(init := self.get(1).action, Init):
            raise unreadable(1)
        return init

    def events(self, after: int = 0, upto: int | None = None) -> Iterator[Event[Action]]:
        return map(decode, self.verified(after, upto))

    def verified(self, after: int = 0, upto: int | None = None) -> Iterator[Row]:
        """The stored bytes in order, each checked against the hash chain."""
        upto = self.head if upto is None else upto
        previous = self.hash_at(after)
        for row in self.rows(after, upto):
            after += 1
            if row.number != after:
                raise missing(after)
            verify(row, previous)
            previous = row.hash
            yield row
        if after < upto:
            raise missing(after + 1)

    def vouch(self, after: int, upto: int) -> None:
        """For a reader that stops early: any later event, if spoilt or unknown, may be a correction."""
        for row in self.verified(after, upto):
            if row.kind not in ACTIONS:
                decode(row)

    def backwards(self) -> Iterator[Event[Action]]:
        upto, size = self.head, 4
        while upto > 0:
            yield from map(decode, reversed(list(self.verified(max(0, upto - size), upto))))
            upto, size = upto - size, min(size * 4, PAGE)

    def rows(
        self, after: int = 0, upto: int | None = None, kinds: Sequence[str] = ()
    ) -> Iterator[Row]:
        """The stored bytes in order, unchecked; with `kinds`, only those."""
        upto = self.head if upto is None else upto
        stored = self.database.rows(after, min(upto, self.stored), kinds) if self.database else ()
        drafts = self.drafts[max(0, after - self.stored) : max(0, upto - self.stored)]
        return chain(stored, (row for row in drafts if not kinds or row.kind in kinds))
