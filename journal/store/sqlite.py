"""A campaign in one SQLite file.

It uses a rollback journal, and is opened anew for each statement or transaction. So between two
entries the file is whole and nobody holds it: it can be copied, and whatever has its name is what
is read and written.
"""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from campaign_journal.journal.errors import Damaged, StoreError
from campaign_journal.journal.location import uri
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.store.database import (
    CHECKPOINTS,
    PAGE,
    PATIENCE,
    TALLY,
    Database,
    Statement,
    of_kinds,
    overtaken,
    uncertain,
)
from campaign_journal.journal.store.files import INSERT, TABLE, File
from campaign_journal.journal.store.leftovers import code_of, stale_leftover
from campaign_journal.journal.store.mapper import Row, damaged
from campaign_journal.journal.store.stream import STREAM, event_store, row_of
from campaign_journal.journal.text.files import reason
from campaign_journal.journal.words import Said, say

if TYPE_CHECKING:
    from sqlalchemy import Engine

APPLICATION_ID = int.from_bytes(b"CJnl")
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'events are never changed or deleted'); END"
_TRIGGERS = (
    f"CREATE TRIGGER events_never_update BEFORE UPDATE ON events {_REFUSE}",
    f"CREATE TRIGGER events_never_delete BEFORE DELETE ON events {_REFUSE}",
    # INSERT OR REPLACE would slip past those two.
    "CREATE TRIGGER events_never_replace BEFORE INSERT ON events"
    f" WHEN NEW.originator_version <= (SELECT head FROM tally) {_REFUSE}",
    "CREATE TRIGGER events_tally AFTER INSERT ON events"
    " BEGIN UPDATE tally SET head = NEW.originator_version; END",
)
_CACHE_PATIENCE = 0.5
_STRIDE = 100  # rows salvaged at a time
_WIDEST_HOLE = 100_000  # unreadable rows on end, after which the rest is given up


class _Datastore(SQLiteDatastore):
    """On our own connection, in our own transaction: the stock pool turns the -wal on."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection, self.originator_id_type = connection, "text"

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        cursor = self.connection.cursor()
        cursor.row_factory = cast("Any", sqlite3.Row)
        yield cursor

    def close(self) -> None:
        """The connection is its lender's to close."""


def _recorder(file: sqlite3.Connection, kinds: Sequence[str] = ()) -> SQLiteApplicationRecorder:
    recorder = SQLiteApplicationRecorder(_Datastore(file), "events")
    recorder.select_events_statement += of_kinds(kinds)
    return recorder


class SQLiteFile(Database):
    def __init__(self, path: Path, name: str = "") -> None:
        self.name = name or str(path)
        self.path = Path(os.path.realpath(path))  # SQLite keeps its journal beside the real file

    # Connections

    def _connect(self, mode: str, patience: float = 0) -> sqlite3.Connection:
        file = sqlite3.connect(
            uri(self.path, mode), timeout=patience or PATIENCE, uri=True, check_same_thread=False
        )
        file.text_factory = lambda text: text.decode(errors="replace")
        return file

    @property
    def _writable(self) -> bool:
        places = [self.path.parent, self.path]
        return all(os.access(place, os.W_OK) or not place.exists() for place in places)

    def _look(self) -> sqlite3.Connection:
        """A connection that writes nothing, not even the files that SQLite keeps beside this."""
        beside = (Path(f"{self.path}{ending}") for ending in ("-wal", "-journal"))
        in_use = any(one.exists() and one.stat().st_size for one in beside)
        return self._connect("mode=ro" if in_use else "immutable=1")

    def _open(self, patience: float = 0) -> sqlite3.Connection:
        """A connection that can read, whatever else it cannot do."""
        if not self._writable:
            return self._look()
        file = self._connect("mode=rw", patience)
        try:
            _make_durable(file)
        except sqlite3.Error as error:
            file.close()
            if not code_of(error).startswith(
                ("IOERR", "FULL")
            ):  # a -wal cannot open on a full disk
                raise
            return self._look()
        return file

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        with self._guarded(), closing(self._open()) as file:
            yield file

    @contextmanager
    def _writing(self, patience: float = 0, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk and in the file itself when the block ends."""
        with self._guarded():
            if not self._writable:
                raise self._read_only()
            with closing(self._connect(f"mode={mode}", patience)) as file:
                one_file = _make_durable(file)
                with file:
                    file.execute("BEGIN IMMEDIATE")
                    yield file
                if not one_file:
                    with suppress(sqlite3.Error):  # it is recorded all the same
                        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self.explain(error) from error
        except UnicodeDecodeError as error:  # SQLite quotes a damaged schema in its complaint
            raise self._damaged() from error
        except OSError as error:
            raise self.unusable(reason(error)) from error

    def close(self) -> None:
        """Nothing is ever left open."""

    def engine(self) -> Engine:
        from sqlalchemy import NullPool, create_engine

        return create_engine(
            "sqlite://", creator=lambda: self._open(_CACHE_PATIENCE), poolclass=NullPool
        )

    # Reading

    def _holds_campaign(self) -> bool:
        with self._guarded():
            if self.path.is_dir():
                raise self._foreign()
            if not self.path.exists():
                return False
            if stale := stale_leftover(self.path):
                raise StoreError(
                    say(
                        "{file} was left by a crash, and belongs to another copy of {name}.",
                        file=stale.name,
                        name=self.name,
                    ),
                    say("Move it to another folder, then run the command again."),
                )
        [(identity, tables)] = self.query(
            "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
        )
        if tables and identity != APPLICATION_ID:
            raise self._foreign()
        return bool(tables)

    def query(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        with self._reading() as file:
            return file.execute(statement, values).fetchall()

    def _has_files(self) -> bool:
        return bool(self.query("SELECT 1 FROM sqlite_master WHERE name = 'files'"))

    def _page(self, after: int, upto: int, kinds: Sequence[str]) -> Iterable[Any]:
        with self._reading() as file:
            return event_store(_recorder(file, kinds)).get(STREAM, gt=after, lte=upto, limit=PAGE)

    def faults(self) -> Iterator[Said]:
        try:
            if self.exists and self.query("PRAGMA integrity_check(1)") != [("ok",)]:
                raise self._damaged()
        except Damaged as error:
            yield error.cause

    @contextmanager
    def _salvaging(self) -> Iterator[sqlite3.Connection]:
        with self._guarded(), closing(self._look()) as reader:
            # Without this SQLite reads nothing from a file that is shorter than its header says.
            reader.execute("PRAGMA writable_schema = ON")
            yield reader

    def tally(self) -> int:
        with suppress(Damaged), self._salvaging() as reader:
            for [head] in reader.execute("SELECT CAST(coalesce(head, 0) AS INTEGER) FROM tally"):
                return int(head)
        return 0

    def remains(self) -> Iterator[Row]:
        """By rowid, so without the table's index; and row by row wherever a page is lost."""
        with suppress(Damaged):
            if not self.exists:
                return
        select = "SELECT rowid, originator_version, topic, state FROM events WHERE rowid >= ? ORDER BY rowid LIMIT ?"
        tally = self.tally() or _WIDEST_HOLE
        position, last_read, careful_until = 1, 0, 0
        with self._salvaging() as reader:
            while position < min(max(tally, last_read) + _STRIDE, last_read + _WIDEST_HOLE):
                size = 1 if position < careful_until else _STRIDE
                try:
                    page = reader.execute(select, (position, size)).fetchall()
                except (sqlite3.DatabaseError, UnicodeDecodeError):
                    careful_until = position + _STRIDE
                    position += size == 1
                    continue
                if not page:
                    return
                yield from (row_of(*row[1:]) for row in page)
                last_read = max(position, page[-1][0])
                position = last_read + 1

    # Writing

    def append(self, rows: Iterable[Row], files: Iterable[File] = ()) -> None:
        if not self.exists:
            self._create()
        with self._writing() as file:
            opened = self.path.stat()
            self._put(event_store(_recorder(file)), rows)
            for one in files:
                file.execute(TABLE)
                file.execute(INSERT, one)
        with suppress(OSError):
            if os.path.samestat(opened, self.path.stat()):
                return
        raise uncertain(
            say("{name} was moved or replaced while it was being saved.", name=self.name)
        )

    def _create(self) -> None:
        if not self.path.parent.is_dir():
            raise StoreError(say("There is no folder {name}.", name=str(Path(self.name).parent)))
        identity = f"PRAGMA application_id = {APPLICATION_ID}"
        with self._writing(mode="rwc") as file:
            if not file.execute("SELECT 1 FROM sqlite_master").fetchall():  # or a rival made them
                events = _recorder(file).create_table_statements
                for statement in (identity, *TALLY, *events, *_TRIGGERS, CHECKPOINTS):
                    file.execute(statement)

    def _write_cache(self, statements: Iterable[Statement]) -> None:
        with self._writing(_CACHE_PATIENCE) as file:
            for statement, values in statements:
                file.execute(statement, values)

    def copy_to(self, path: Path, name: str = "") -> None:
        copy = SQLiteFile(path, name)
        with self._reading() as file, copy._guarded(), closing(copy._connect("mode=rwc")) as new:
            _make_durable(new)
            file.backup(new)

    # Failures

    def explain(self, error: BaseException) -> StoreError:
        code, name = code_of(error), self.name
        if code == "READONLY_DBMOVED" or (self._found and not os.path.lexists(self.path)):
            return self.moved()
        match code.partition("_")[0]:
            case "CONSTRAINT":
                return overtaken()
            case "BUSY" | "LOCKED":
                return self.locked()
            case "READONLY":
                return self._read_only()
            case "NOTADB":
                return self._foreign()
            case "IOERR" if "FSYNC" in code:
                return uncertain(say("The disk failed while {name} was being saved.", name=name))
            case "FULL" | "IOERR" if "READ" not in code:
                return StoreError(
                    say("{name} cannot be written: the disk is full or failing.", name=name),
                    say("Make some room, then run the command again."),
                )
            case "CORRUPT" | "ERROR" | "":  # our statements suit any sound campaign
                return self._damaged()
        return self.unusable(str(error))

    def _damaged(self) -> Damaged:
        return damaged(say("The file {name} is damaged or cut short.", name=self.name))

    def _read_only(self) -> StoreError:
        return StoreError(
            say("{name} cannot be written: the file or its folder is read-only.", name=self.name),
            say(
                "Change its permissions, or work on a copy: {command}",
                command=step("backup", file=...),
            ),
        )

    def _foreign(self) -> StoreError:
        return StoreError(
            say("{name} is not a campaign.", name=self.name),
            say("Pick another file with -j. To run a script: journal record FILE"),
        )


def _make_durable(file: sqlite3.Connection) -> bool:
    """Commits wait for the drive itself. False if a -wal has to stay, for a program that has it open.

    Release 0.1.0 used a -wal, and turns it on again whenever it writes.
    """
    file.execute("PRAGMA synchronous = EXTRA")
    file.execute("PRAGMA fullfsync = ON")  # without it macOS leaves the commit in the drive's cache
    if file.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        return True
    if file.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        return False  # another program's file is left alone
    try:
        file.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if not code_of(error).startswith("BUSY"):
            raise
        return False
    return True
