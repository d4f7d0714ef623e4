"""Property 7: a failure at any SQL statement leaves the campaign as before the command, or after."""

import os
import shutil
import sqlite3
from itertools import count
from pathlib import Path

import pytest
from storage import evening, faults, forked, rows, status_of

COMMANDS = {
    "roll odile spot 63": 1,  # entry 16, so it saves a checkpoint too
    "amend 4 --dice 90": 1,
    "undo": 1,
    "record script.txt": 3,
    "why odile luck": 0,
    "check --rebuild": 0,
    "-j new.journal record opening.txt": 5,
    "-j new.journal import log.jsonl": 15,
}
CRASHED = 77


def at_each_statement(monkeypatch, before):
    """Call `before` ahead of whatever any SQLite connection runs."""

    def watched(method):
        return lambda *arguments: (before(), method(*arguments))[1]

    class Cursor(sqlite3.Cursor):
        execute = watched(sqlite3.Cursor.execute)
        executemany = watched(sqlite3.Cursor.executemany)

    class Connection(sqlite3.Connection):
        commit = watched(sqlite3.Connection.commit)

        def cursor(self):
            return super().cursor(Cursor)

        def execute(self, *arguments):
            return self.cursor().execute(*arguments)

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Connection))


def crash():
    os._exit(CRASHED)


def fail():
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorname = "SQLITE_IOERR_WRITE"
    raise error


@pytest.mark.parametrize("fault", [crash, fail])
@pytest.mark.parametrize("line", COMMANDS)
@pytest.mark.long(quick=1)
def test_property_7_a_failure_at_each_statement_in_turn(journal, monkeypatch, file, line, fault):
    journal.ok("record -", evening(15))
    journal.ok("export -o log.jsonl")
    journal.ok("check")
    Path("script.txt").write_text("note one\nvoid 4\nnote three\n")
    Path("opening.txt").write_text(evening(5))
    shutil.copy(file, "original")
    target = "new.journal" if line.startswith("-j") else file.name
    before = rows(target)

    def run(nth):
        statements = count(1)

        def before_statement():
            if next(statements) == nth:
                Path("struck").touch()
                fault()

        at_each_statement(monkeypatch, before_statement)
        return journal(line).status

    for nth in count(1):
        for stale in (*Path().glob("*.journal*"), *Path().glob("struck")):
            stale.unlink()
        shutil.copy("original", file)
        status = status_of(forked(lambda nth=nth: run(nth)))
        after = rows(target)
        written = {0: [COMMANDS[line]], 1: [0], CRASHED: [0, COMMANDS[line]]}[status]
        assert len(after) - len(before) in written, nth
        assert after[: len(before)] == before
        assert faults(target) == []
        if not Path("struck").exists():
            break
    assert status == 0
    assert nth > 10
