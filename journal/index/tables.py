"""The read side: an index of entries and effects, on SQLAlchemy.

It catches up with the log when a report asks, and can be dropped at any time. Where it cannot be
written (a read-only file, a script that is still a draft) it is built in memory. Each answer is
checked against checksums, so a damaged index is rebuilt and never believed.
"""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import sqlalchemy as sql
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from campaign_journal.journal.errors import Damaged
from campaign_journal.journal.history.checkpoints import fingerprint
from campaign_journal.journal.history.reaches import Stretch
from campaign_journal.journal.history.replay import Story
from campaign_journal.journal.index.entries import Record, records

BATCH = 2000  # entries to a transaction, so that indexing never keeps a writer waiting for long
_RANKS = 2**24  # positions set aside for what hangs from one entry of the log

_END = 2**38  # an entry beyond any log
_PRIME = 2**31 - 1
_NUMBERS = 64  # entries that share a heading

schema = sql.MetaData()
stamps = sql.Table(
    "index_stamp",
    schema,
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("stamp", sql.Text, nullable=False),
)
entries = sql.Table(
    "index_entries",
    schema,
    sql.Column("position", sql.BigInteger().with_variant(sql.Integer, "sqlite"), primary_key=True),
    sql.Column("record", sql.LargeBinary, nullable=False),  # zlib, whose checksum catches damage
)
# The headings under which an entry is found: each character and field that it changes, each
# character who takes part (with no field), and its #session, #verb and #number.
effects = sql.Table(
    "index_effects",
    schema,
    sql.Column("subject", sql.Text, primary_key=True),
    sql.Column("field", sql.Text, primary_key=True),
    sql.Column("position", sql.BigInteger, primary_key=True, index=True),
    sqlite_with_rowid=False,
)
# For each heading, the sum of its positions modulo a prime.
totals = sql.Table(
    "index_totals",
    schema,
    sql.Column("subject", sql.Text, primary_key=True),
    sql.Column("field", sql.Text, primary_key=True),
    sql.Column("total", sql.BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
_ADD_UP = sql.text(
    "INSERT INTO index_totals VALUES (:subject, :field, :total) ON CONFLICT (subject, field)"
    " DO UPDATE SET total = index_totals.total + excluded.total"
)


class _Unsound(Exception):
    """The index is damaged, or another process has moved it on."""


_FAILURES = (SQLAlchemyError, _Unsound, zlib.error, TypeError, ValueError)
Heading = tuple[str, str, int]


class Index:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._engine: sql.Engine

    @cached_property
    def _stored(self) -> sql.Engine | None:
        database = self._story.log.database
        return database.engine() if database else None

    @cached_property
    def _memory(self) -> sql.Engine:
        return sql.create_engine("sqlite://", poolclass=sql.StaticPool)

    def records(
        self,
        *,
        who: str | None = None,
        fields: Collection[str] = ("",),
        session: int | None = None,
        verbs: Collection[str] = (),
        numbers: Collection[int] = (),
        last: int | None = None,
    ) -> list[Record]:
        """Entries in story order. With `fields`, those that changed one of them for `who`."""
        wanted: dict[str, Collection[str]] = {}
        if who is not None:
            wanted[who] = fields
        if session is not None:
            wanted["#session"] = [str(session)]
        if verbs:
            wanted["#verb"] = verbs
        if numbers:
            wanted["#number"] = {str(number // _NUMBERS) for number in numbers}
            found = (one for one in self._find(wanted, None) if one.number in numbers)
            return list(found)[-last if last else 0 :]
        return self._find(wanted, last)

    def _find(self, wanted: dict[str, Collection[str]], last: int | None) -> list[Record]:
        with self._story.log.turn:
            for remedy in (None, self.catch_up, self._rebuild):
                with suppress(*_FAILURES):
                    if remedy:
                        remedy()
                    return self._read(wanted, last)
            self._follow(self._memory)
            return self._read(wanted, last)

    def _rebuild(self) -> None:
        self.drop()
        self.catch_up()

    def _read(self, wanted: dict[str, Collection[str]], last: int | None) -> list[Record]:
        def under(table: sql.Table, subject: str) -> sql.ColumnElement[bool]:
            fields = table.c.field.in_(wanted[subject]) if wanted else sql.true()
            return (table.c.subject == subject) & fields

        subjects = list(wanted) or ["#verb"]  # every entry has one
        listed = [sql.select(effects.c.position).where(under(effects, one)) for one in subjects]
        chosen = sql.intersect(*listed) if len(listed) > 1 else listed[0].distinct()
        places = chosen.order_by(sql.desc("position")).limit(last).subquery()
        query = (
            sql.select(places.c.position, entries.c.record)
            .outerjoin_from(places, entries, entries.c.position == places.c.position)
            .order_by(places.c.position)
        )
        with self._engine.connect() as connection:
            found = connection.execute(query).all()
            for subject in subjects:
                held = sql.select(sql.func.sum(effects.c.position % _PRIME))
                owed = sql.select(sql.func.sum(totals.c.total)).where(under(totals, subject))
                sums = map(connection.scalar, (held.where(under(effects, subject)), owed))
                if len({one or 0 for one in sums}) > 1:
                    raise _Unsound
            any_total = connection.scalar(sql.select(totals.c.total).limit(1))
            stamp = connection.scalar(sql.select(stamps.c.stamp))
        if any_total is None or stamp != self._stamp(self._story.log.head, self._story.log.head):
            raise _Unsound
        return [Record.load(_unpack(position, data)) for position, data in found]

    def drop(self) -> None:
        for engine in filter(None, (self._stored, self._memory)):
            with suppress(SQLAlchemyError):
                schema.drop_all(engine)

    def catch_up(self) -> None:
        if not self._story.log.drafts and self._stored:
            with suppress(*_FAILURES):
                self._follow(self._stored)
                return
        self._follow(self._memory)

    def agrees(self, story: Story, upto: int | None = None, but: Sequence[Stretch] = ()) -> bool:
        """Whether it holds exactly what a replay of `story` gives, as far as entry `upto`."""
        start, sums = 0, Counter[tuple[str, str]]()

        def counts(position: int) -> bool:
            return not any(first <= position // _RANKS <= last for first, last in but)

        with self._engine.connect() as connection:
            for end, rows, listed in _rows(story, 1):
                stop = (min(end, end if upto is None else upto) + 1) * _RANKS

                def held(table: sql.Table, start: int = start, stop: int = stop) -> list[Any]:
                    within = (table.c.position >= start) & (table.c.position < stop)
                    found = connection.execute(table.select().where(within))
                    return sorted(tuple(row) for row in found if counts(row.position))

                texts = [(at, _unpack(at, data)) for at, data in held(entries)]
                if texts != [row for row in rows if row[0] < stop and counts(row[0])]:
                    return False
                if held(effects) != sorted(h for h in listed if h[2] < stop and counts(h[2])):
                    return False
                start = stop
            for subject, field, position in connection.execute(effects.select()):
                sums[subject, field] += position % _PRIME
            stored = {
                (one, field): total for one, field, total in connection.execute(totals.select())
            }
        return sums == Counter(stored)

    def is_sound(self) -> bool:
        """Whether whatever a report would take from the stored index is right. It writes nothing."""
        if self._stored is None:
            return True
        self._engine, stamp = self._stored, ""
        with suppress(*_FAILURES), self._within_reach():
            stamp = self._read_stamp()
            patches, start = self._stale(stamp)
            plain = Story(self._story.log, self._story.game, cached=False)
            plain.progress = self._story.progress
            if start == 1 or self.agrees(plain, start - 1, patches):
                return True
        with suppress(*_FAILURES):
            return self._read_stamp() != stamp  # a report has been at work on it meanwhile
        return False

    @contextmanager
    def _within_reach(self) -> Iterator[None]:
        """A lock, a full disk or a lost server says nothing of the index."""
        try:
            yield
        except OperationalError as error:
            database = self._story.log.database
            if database and not isinstance(found := database.explain(error.orig or error), Damaged):
                raise found from error
            raise

    def _follow(self, engine: sql.Engine) -> None:
        self._engine = engine
        story = self._story
        stamp, head = self._read_stamp(), story.log.head
        if stamp == self._stamp(head, head):
            return
        patches, start = self._stale(stamp)
        if start == 1:
            schema.drop_all(engine)
            schema.create_all(engine)
            with engine.begin() as connection:
                connection.execute(stamps.insert().values(id=1, stamp=(stamp := "")))
        # These go in with the first batch, since its stamp vouches for all that comes before it.
        mended = [(first, *batch) for first, last in patches for batch in _rows(story, first, last)]
        for upto, rows, listed in _rows(story, start):
            with engine.begin() as connection:
                moved = stamps.update().where(stamps.c.stamp == stamp)
                stamp = self._stamp(head, upto)
                if not connection.execute(moved.values(stamp=stamp)).rowcount:
                    raise _Unsound
                for patch in mended:
                    _replace(connection, *patch)
                _replace(connection, start, _END, rows, listed)
            start, mended = upto + 1, []

    def _read_stamp(self) -> str:
        with self._engine.connect() as connection:
            if set(schema.tables) <= set(sql.inspect(connection).get_table_names()):
                return str(connection.scalar(sql.select(stamps.c.stamp)))
        return ""

    def _stamp(self, known: int, upto: int) -> str:
        """It holds the story up to entry `upto` of the log, as known at entry `known`."""
        link = self._story.log.hash_at(known)
        return f"{known} {upto} {link.hex()} {fingerprint(self._story.game).decode()}"

    def _stale(self, stamp: str) -> tuple[list[Stretch], int]:
        """The short stretches to index again, and the entry from which to index all the rest."""
        story = self._story
        try:
            known, upto = map(int, stamp.split()[:2])
        except ValueError:
            return [], 1
        if not 0 < upto <= known <= story.log.head or stamp != self._stamp(known, upto):
            return [], 1
        patches, room = list[Stretch](), BATCH
        for stretch in story.reaches.changed(known, story.log.head, upto):
            room -= stretch.last - stretch.first + 1
            if room < 0 or stretch.last >= upto:
                return patches, stretch.first
            patches.append(stretch)
        return patches, upto + 1


def _replace(
    connection: sql.Connection,
    first: int,
    last: int,
    rows: list[tuple[int, bytes]],
    listed: list[Heading],
) -> None:
    """Put these in the place of all that hangs from these entries of the log."""
    ends = first * _RANKS, (last + 1) * _RANKS - 1
    sums = Counter[tuple[str, str]]()
    stale = connection.execute(effects.select().where(effects.c.position.between(*ends)))
    for subject, field, position in stale:
        sums[subject, field] -= position % _PRIME
    for subject, field, position in listed:
        sums[subject, field] += position % _PRIME
    for table in (entries, effects):
        connection.execute(table.delete().where(table.c.position.between(*ends)))
    packed = [(at, zlib.compress(b"%d %s" % (at, text), 1)) for at, text in rows]
    added = [(*heading, total) for heading, total in sums.items()]
    for statement, table, new in (
        (entries.insert(), entries, packed),
        (effects.insert(), effects, listed),
        (_ADD_UP, totals, added),
    ):
        if new:
            names = table.c.keys()
            connection.execute(statement, [dict(zip(names, row, strict=True)) for row in new])


def _unpack(position: int, data: bytes) -> bytes:
    place, _, text = zlib.decompress(data).partition(b" ")
    if int(place) != position:
        raise _Unsound
    return text


def _rows(
    story: Story, first: int, last: int = 0
) -> Iterator[tuple[int, list[tuple[int, bytes]], list[Heading]]]:
    """The story from entry `first` of the log, in batches, each with the entry where it ends.

    With `last` it stops there, and is one batch.
    """
    replay = story.replay(first)
    rows: list[tuple[int, bytes]] = []
    listed: list[Heading] = []
    root = position = 0
    for outcome in replay.until(last or None):
        if (place := outcome.entry.place[0]) < first:
            continue
        if place != root:
            if len(rows) >= BATCH and not last:
                yield root, rows, listed
                rows, listed = [], []
            root, position = place, place * _RANKS
        for record in records(outcome, replay.state):
            rows.append((position, record.dump().encode()))
            listed += ((subject, field, position) for subject, field in _headings(record))
            position += 1
    yield last or story.log.head, rows, listed


def _headings(record: Record) -> set[tuple[str, str]]:
    return {
        ("#session", str(record.session)),
        ("#verb", record.verb.partition(" ")[0]),
        ("#number", str(record.number // _NUMBERS)),
        *((effect.who, effect.field) for effect in record.effects),
        *((who, field) for who, field in record.struck),
        *((who, "") for who in record.cast),
    }
