"""A campaign's database: the events, their tally, and the checkpoints.

Events are appended and read through `eventsourcing`'s event store. The tally, the caches and the
salvage of a damaged file are plain SQL.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

from campaign_journal.journal.errors import Damaged, Moved, Overtaken, StoreError, Uncertain
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.store.files import File, is_whole
from campaign_journal.journal.store.mapper import Row, damaged, missing, seal
from campaign_journal.journal.store.stream import STREAM
from campaign_journal.journal.words import Said, say

if TYPE_CHECKING:
    from eventsourcing.persistence import EventStore
    from sqlalchemy import Engine

PAGE = 2000
PATIENCE = 10  # seconds to wait for a lock
Statement = tuple[str, Sequence[Any]]

# A trigger keeps the number of the last event here. The hash chain alone could not show that the
# end of the log is gone.
TALLY = ("CREATE TABLE tally (head BIGINT NOT NULL)", "INSERT INTO tally VALUES (0)")
_CACHE = "CREATE TABLE IF NOT EXISTS {} (mark BIGINT PRIMARY KEY, data BYTEA)"
CHECKPOINTS = _CACHE.format("checkpoints")
CACHES = ("checkpoints", "reaches", "footprints", "trail")  # of one shape, and made on first use
_LAST = f"SELECT max(originator_version) FROM events WHERE originator_id = '{STREAM}'"


class Database(ABC):
    """Nothing is created until the first append. Every failure is a `StoreError`."""

    name: str  # safe to show
    _found = False

    @abstractmethod
    def _holds_campaign(self) -> bool:
        """False if the place is empty. It refuses a place that holds something else."""

    @abstractmethod
    def query(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        """The rows of a statement with `?` placeholders."""

    @abstractmethod
    def _write_cache(self, statements: Iterable[Statement]) -> None:
        """In one transaction, which gives up soon if another process holds the database."""

    @abstractmethod
    def _page(self, after: int, upto: int, kinds: Sequence[str]) -> Iterable[Any]:
        """The event store's next page, of these kinds if any are given."""

    @abstractmethod
    def _has_files(self) -> bool:
        """Their table comes with the first one."""

    @abstractmethod
    def append(self, rows: Iterable[Row], files: Iterable[File] = ()) -> None:
        """All of them or none. Of two writers at one number, exactly one wins."""

    @abstractmethod
    def explain(self, error: BaseException) -> StoreError:
        """A failure of the driver, in our own words."""

    @abstractmethod
    def engine(self) -> Engine:
        """A SQLAlchemy engine on the same database, for the index."""

    @abstractmethod
    def copy_to(self, path: Path, name: str = "") -> None:
        """Write the campaign, as it stands at one moment, to a new file that errors call `name`."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def exists(self) -> bool:
        self._found = self._found or self._holds_campaign()
        return self._found

    def head(self) -> int:
        """The number of the last event."""
        if not self.exists:
            return 0
        [(last, tally)] = self.query(f"SELECT coalesce(({_LAST}), 0), (SELECT head FROM tally)")
        if not (isinstance(last, int) and isinstance(tally, int) and last <= tally):
            raise damaged(say("The tally of entries does not match the log."))
        if last < tally:
            raise missing(last + 1, tally)
        return last

    def rows(self, after: int, upto: int, kinds: Sequence[str] = ()) -> Iterator[Row]:
        """The events in order, a page at a time; with `kinds`, only those."""
        while after < upto:
            page = list(self._page(after, upto, kinds))
            yield from page
            after = max(after + 1, page[-1].number) if len(page) == PAGE else upto

    def _put(self, store: EventStore[str], rows: Iterable[Row]) -> Row | None:
        """Within a transaction: append rows that go on from the last one there. Returns the last."""
        rows = iter(rows)
        if (last := next(rows, None)) is None:
            return None
        if last.number > 1:  # a number that is free proves nothing in a copy put in its place
            before = cast("list[Row]", list(store.get(STREAM, desc=True, limit=1)))
            if [seal(one.number + 1, last.kind, last.body, one.hash) for one in before] != [last]:
                raise overtaken()
        rows = chain([last], rows)
        while page := list(islice(rows, PAGE)):  # a whole imported log is never held in memory
            store.put(cast("list[Any]", page))
            last = page[-1]
        return last

    def remains(self) -> Iterator[Row]:
        """Every event that can still be read, whatever else is damaged."""
        return self.rows(0, 2**62) if self.exists else iter(())

    def tally(self) -> int:
        """How many events there should be, or 0 if that too is lost."""
        with suppress(Damaged):
            for [head] in self.query("SELECT head FROM tally") if self.exists else ():
                return head if isinstance(head, int) else 0
        return 0

    def faults(self) -> Iterator[Said]:
        """Damage to the database itself."""
        return iter(())

    def file(self, name: str) -> bytes | None:
        """A handout's file, unless it is missing or damaged."""
        with suppress(Damaged):
            if self.exists and self._has_files():
                for [data] in self.query("SELECT data FROM files WHERE name = ?", [name]):
                    return data if is_whole(name, data) else None
        return None

    def files(self, names: Iterable[str]) -> Iterator[File]:
        """Those that are whole, one at a time."""
        return ((name, data) for name in names if (data := self.file(name)) is not None)

    def checkpoint_marks(self, table: str = "checkpoints") -> list[int]:
        found = self.query(f"SELECT mark FROM {table}") if self.exists else []
        return [mark for [mark] in found if isinstance(mark, int)]

    def checkpoint(self, mark: int, table: str = "checkpoints") -> bytes | None:
        found = self.query(f"SELECT data FROM {table} WHERE mark = ?", [mark])
        return found[0][0] or b"" if found else None

    def save_checkpoints(
        self, new: Mapping[int, bytes], stale: Iterable[int], table: str = "checkpoints"
    ) -> None:
        self._write_cache(
            [
                (_CACHE.format(table), []),
                *((f"DELETE FROM {table} WHERE mark = ?", [n]) for n in sorted({*stale, *new})),
                *((f"INSERT INTO {table} VALUES (?, ?)", item) for item in new.items()),
            ]
        )

    def drop_checkpoints(self) -> None:
        dropped: list[Statement] = [(f"DROP TABLE IF EXISTS {table}", []) for table in CACHES]
        self._write_cache([*dropped, (CHECKPOINTS, [])])

    def unusable(self, cause: Said) -> StoreError:
        return StoreError(say("{name} cannot be used: {error}.", name=self.name, error=cause))

    def moved(self) -> Moved:
        return Moved(
            say(
                "{name} has been moved, renamed or deleted, so nothing was written.", name=self.name
            ),
            say("Put it back, or open it under its new name with -j."),
        )

    def locked(self) -> StoreError:
        return StoreError(
            say("{name} is locked by another program.", name=self.name),
            say("Close that program or let it finish, then run the command again."),
        )


def of_kinds(kinds: Sequence[str]) -> str:
    """For a recorder's SELECT, which cannot otherwise leave out the events that are not wanted."""
    quoted = ", ".join("'" + kind.replace("'", "''") + "'" for kind in kinds)
    return f" AND topic IN ({quoted}) " if kinds else ""


def overtaken() -> Overtaken:
    return Overtaken(
        say("Someone else recorded an entry first, so nothing was written."),
        say("Run the command again."),
    )


def uncertain(cause: Said) -> Uncertain:
    way_out = say(
        "It may have been recorded: look at `{command}` before you repeat it.", command=step("log")
    )
    return Uncertain(cause, way_out)
