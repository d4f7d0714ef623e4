"""A campaign in a PostgreSQL database, for a group that records from several machines."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psycopg
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg import errors
from psycopg.rows import dict_row, tuple_row
from psycopg.sql import SQL, Composed

from campaign_journal.journal.errors import StoreError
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
from campaign_journal.journal.store.files import INSERT, TABLE, File, named_in
from campaign_journal.journal.store.mapper import Row
from campaign_journal.journal.store.sqlite import SQLiteFile
from campaign_journal.journal.store.stream import STREAM, event_store
from campaign_journal.journal.words import say

if TYPE_CHECKING:
    from sqlalchemy import Engine

RECONNECTING = 5  # seconds to wait for a server, to ask it whether a commit went through
# A server that has vanished without a word is given up in seconds. The URL may say otherwise.
_DEFAULTS = {
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
    "client_encoding": "utf8",
    "application_name": "campaign-journal",
}
_TRIGGERS = (
    "CREATE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql"
    " AS $$ BEGIN RAISE 'events are never changed or deleted'; END $$",
    "CREATE TRIGGER events_never_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events"
    " FOR EACH STATEMENT EXECUTE FUNCTION events_refuse()",
    "CREATE FUNCTION events_tally() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
    " UPDATE tally SET head = greatest(head, (SELECT max(originator_version) FROM added));"
    " RETURN NULL; END $$",
    "CREATE TRIGGER events_tally AFTER INSERT ON events REFERENCING NEW TABLE AS added"
    " FOR EACH STATEMENT EXECUTE FUNCTION events_tally()",
)
_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
# The recorder's own would fail on a row whose state was emptied.
_SELECT = "SELECT originator_id, originator_version, topic, coalesce(state, '') AS state FROM events WHERE originator_id = %s"


class _Datastore(PostgresDatastore):
    """On our own connection. The stock pool hides why it cannot connect, and the stock recorder
    repeats an insert whose answer was lost, and then reports a conflict with itself.
    """

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        [(schema,)] = connection.execute("SELECT current_schema()")
        if re.search(r"[A-Z]|[^\w$]", schema or ""):  # the recorder does not quote it everywhere
            raise StoreError(
                say("A campaign cannot be kept in the schema “{schema}”.", schema=schema),
                say("Name the schema with small letters, digits and _ only."),
            )
        super().__init__("", "", "", "", "", schema=schema or "", originator_id_type="text")
        self.connection = connection

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[Any]]:
        self.connection.row_factory = dict_row
        try:
            yield self.connection
        finally:
            self.connection.row_factory = tuple_row


class PostgresDatabase(Database):
    def __init__(self, name: str, parameters: Mapping[str, str]) -> None:
        self.name = name
        self._parameters: dict[str, Any] = {**_DEFAULTS, **parameters}
        self._connection: psycopg.Connection[Any] | None = None
        self._recorder: PostgresAggregateRecorder | None = None
        self._engine: Engine | None = None

    # Connections

    def _connect(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(**self._parameters, autocommit=True)
        connection.execute(
            f"SET lock_timeout = '{PATIENCE}s'; SET synchronous_commit = on;"
            " SET idle_in_transaction_session_timeout = '60s'"
        )
        return connection

    def _connected(self) -> psycopg.Connection[Any]:
        if self._connection is None or self._connection.closed:
            try:
                self._connection, self._recorder = self._connect(), None
            except (psycopg.Error, TypeError, UnicodeError) as error:
                cause = say("{name} cannot be reached: {error}.", name=self.name, error=_why(error))
                way_out = say("Check the address and the password, and that the server is running.")
                raise StoreError(cause, way_out) from None  # the driver's frames hold the password
        return self._connection

    @contextmanager
    def _guarded(self) -> Iterator[psycopg.Connection[Any]]:
        connection = self._connected()
        try:
            yield connection
        except psycopg.Error as error:
            if not connection.closed:
                raise self.explain(error) from error
            raise StoreError(
                say("The connection to {name} was lost.", name=self.name),
                say("Run the command again once the server is back."),
            ) from error

    def explain(self, error: BaseException) -> StoreError:
        if isinstance(error, errors.UniqueViolation):
            return overtaken()
        if isinstance(error, errors.LockNotAvailable):
            return self.locked()
        if isinstance(error, errors.UndefinedTable | errors.InvalidSchemaName) and not self.query(
            _TABLES
        ):
            return self.moved()
        return self.unusable(_why(error))

    def close(self) -> None:
        if self._engine:
            self._engine.dispose()
        if self._connection:
            self._connection.close()

    def engine(self) -> Engine:
        from sqlalchemy import create_engine

        def connect() -> psycopg.Connection[Any]:
            connection = self._connect()
            connection.autocommit = False
            return connection

        self._engine = self._engine or create_engine(
            "postgresql+psycopg://", creator=connect, pool_pre_ping=True
        )
        return self._engine

    # Reading

    def _holds_campaign(self) -> bool:
        tables = {name for [name] in self.query(_TABLES)}
        if tables and not {"events", "tally"} <= tables:
            raise StoreError(
                say("{name} is not a campaign.", name=self.name),
                say("A campaign needs an empty database of its own."),
            )
        return bool(tables)

    def query(self, statement: str, values: Sequence[Any] = ()) -> list[Any]:
        statement = statement.replace("?", "%s")
        return self._read(lambda connection: connection.execute(statement, values).fetchall())

    def _has_files(self) -> bool:
        return ("files",) in self.query(_TABLES)

    def _page(self, after: int, upto: int, kinds: Sequence[str]) -> Iterable[Any]:
        def read(connection: psycopg.Connection[Any]) -> list[Any]:
            recorder = copy(self._open_recorder(connection))
            select = SQL(_SELECT + of_kinds(kinds).replace("%", "%%"))
            recorder.select_events_statement = Composed([select])
            return list(event_store(recorder).get(STREAM, gt=after, lte=upto, limit=PAGE))

        return self._read(read)

    def _read(self, read: Callable[[psycopg.Connection[Any]], list[Any]]) -> list[Any]:
        with self._guarded() as connection:
            try:
                return read(connection)
            except psycopg.Error:
                if not connection.closed:
                    raise
        with self._guarded() as connection:  # it was dropped, perhaps long ago: try a new one
            return read(connection)

    # Writing

    def append(self, rows: Iterable[Row], files: Iterable[File] = ()) -> None:
        # This also finds out if the connection was dropped while dice were asked.
        [(row_type,)] = self.query("SELECT to_regtype('stored_event_text')::oid")
        known = self._recorder and self._recorder.datastore.psycopg_type_adapters.values()
        if any(one.oid != row_type for one in known or ()):
            self._connected().close()  # it was restored from a dump since we connected
        with self._guarded() as connection:
            recorder = self._open_recorder(connection)
            if not self.exists:
                self._create(connection, recorder)
            recorder.datastore.register_type_adapters()
            committing, last = False, None
            try:
                with connection.transaction():
                    [(transaction,)] = connection.execute("SELECT txid_current()")
                    last = self._put(event_store(recorder), rows)
                    for one in files:
                        connection.execute(TABLE)
                        connection.execute(INSERT.replace("?", "%s"), one)
                    committing = True
            except psycopg.Error:
                in_doubt = committing and connection.closed
                if not (in_doubt and last and self._went_through(transaction, last)):
                    raise

    def _went_through(self, transaction: int, last: Row) -> bool:
        """The answer to COMMIT was lost, so ask again. The row alone could be a rival's twin."""
        deadline = time.monotonic() + RECONNECTING
        while time.monotonic() < deadline:
            with suppress(StoreError):
                [(status,)] = self.query("SELECT txid_status(?)", [transaction])
                if status != "in progress":
                    return status == "committed" and last in self.rows(last.number - 1, last.number)
            time.sleep(0.1)
        raise uncertain(say("The connection to {name} was lost while saving.", name=self.name))

    def _open_recorder(self, connection: psycopg.Connection[Any]) -> PostgresAggregateRecorder:
        if self._recorder is None:
            datastore = _Datastore(connection)
            self._recorder = PostgresAggregateRecorder(datastore, events_table_name="events")
        return self._recorder

    def _create(
        self, connection: psycopg.Connection[Any], recorder: PostgresAggregateRecorder
    ) -> None:
        with connection.transaction():
            connection.execute("SELECT pg_advisory_xact_lock(hashtext(current_schema()))")
            if not connection.execute(_TABLES).fetchall():  # or a rival made them
                for statement in recorder.sql_create_statements:
                    connection.execute(statement)
                connection.execute(";".join([*TALLY, *_TRIGGERS, CHECKPOINTS]))

    def _write_cache(self, statements: Iterable[Statement]) -> None:
        with self._guarded() as connection, connection.transaction():
            connection.execute("SET LOCAL lock_timeout = '500ms'")
            for statement, values in statements:
                connection.execute(statement.replace("?", "%s"), values)

    def copy_to(self, path: Path, name: str = "") -> None:
        with SQLiteFile(path, name) as file:
            head = self.head()
            file.append(self.rows(0, head), self.files(named_in(self.rows(0, head))))


def _why(error: BaseException) -> str:
    """The heart of libpq's message, which never quotes a password."""
    line = str(error).partition("\n")[0]
    return line.rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
