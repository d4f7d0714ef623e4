"""Places to keep a campaign, and ways to spoil one, for the tests of the store."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
import traceback
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
from systems import WINDOWS

from campaign_journal.journal.store.connect import connect
from campaign_journal.journal.store.log import Log
from campaign_journal.journal.upkeep.check import check

FULL = os.environ.get("JOURNAL_FULL_FAULTS") == "1"
SERVER = os.environ.get("JOURNAL_TEST_POSTGRES", "")
_JOURNAL = "from campaign_journal.cli.main import main; main()"
OPENING = """
init Test --system coc
add Odile str=40 con=60 siz=55 dex=65 int=75 pow=60 luck=45 spot-hidden=60 cash=0
session start
roll odile spot 27
"""


def evening(entries):
    """A script of so many entries."""
    moves = ("roll odile spot {}", "note 'the tide turns at {} past'", "set odile luck={}")
    return OPENING + "\n".join(moves[n % 3].format(n % 90 + 1) for n in range(entries - 4))


@contextmanager
def new_schema():
    """The URL of an empty place on the test server."""
    if not SERVER:
        pytest.skip("no PostgreSQL: run the tests through .ci/postgres")
    name = f"test_{uuid4().hex}"
    execute(SERVER, f"CREATE SCHEMA {name}")
    try:
        yield f"{SERVER}&options=-csearch_path%3D{name}"
    finally:
        execute(SERVER, f"DROP SCHEMA IF EXISTS {name} CASCADE")


def execute(place, statement, *values):
    """One statement, as another program would run it."""
    if "://" in place:
        with psycopg.connect(place, autocommit=True) as server:
            cursor = server.execute(statement.replace("?", "%s"), values or None)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(place)) as file, file:
        return file.execute(statement, values).fetchall()


def tamper(place, statement, *values):
    """Change the events, past the database's own refusal."""
    if "://" in place:
        execute(place, "DROP TRIGGER IF EXISTS events_never_change ON events")
    else:
        for change in ("update", "delete"):
            execute(place, f"DROP TRIGGER IF EXISTS events_never_{change}")
    execute(place, statement, *values)


def copy(place, empty):
    """As a file manager would, or `pg_dump`."""
    if "://" not in place:
        shutil.copyfile(place, empty)
        return
    with connect(empty) as database:
        database.append(rows(place))


def move(place, other):
    """Give a campaign another's name, as a sync client does."""
    if "://" not in place:
        Path(place).replace(other)
        return
    old, new = (url.rpartition("%3D")[2] for url in (place, other))
    execute(SERVER, f"DROP SCHEMA IF EXISTS {new} CASCADE; ALTER SCHEMA {old} RENAME TO {new}")


def rows(place):
    with connect(place) as database:
        return list(Log(database).verified())


def faults(place):
    with connect(place) as database:
        return list(map(str, check(database).faults))


class Terminal:
    """`journal play` in a process of its own, fed line by line."""

    def __init__(self, place):
        self.process = subprocess.Popen(
            [sys.executable, "-uc", _JOURNAL, "-j", str(place), "play"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def __call__(self, line):
        """What it answers. The refusal of an unknown command marks the end of that."""
        print(line, "zzzzzz", sep="\n", file=self.process.stdin, flush=True)
        return "".join(takewhile(lambda told: "zzzzzz" not in told, self.process.stdout))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.communicate()


def when_free(move, *paths):
    """Windows moves no file in the instant when a prompt is looking at it. A user would try again."""
    for _ in range(100):
        with suppress(PermissionError):
            return move(*paths)
        time.sleep(0.1)
    return move(*paths)


def needs_posix(reason):
    if WINDOWS:
        pytest.skip(f"needs POSIX: {reason}")


def forked(work):
    """Start a process that has everything imported already. Returns its id."""
    needs_posix("fork")
    if child := os.fork():
        return child
    try:
        os._exit(work() or 0)
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
        os._exit(99)


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
