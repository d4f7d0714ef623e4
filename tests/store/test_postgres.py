"""What is particular to a server: its address, its password, and a connection that breaks."""

import logging
import re
import sys
import tempfile
import traceback
from itertools import count

import pytest
from cut_line import line_to
from game_master import GameMaster
from storage import FULL, OPENING, SERVER, execute, faults, new_schema, rows
from systems import posix

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.errors import StoreError
from campaign_journal.journal.store import postgres
from campaign_journal.journal.store.connect import read_url

SECRET = "hunter2"


@pytest.mark.parametrize(
    ("url", "name", "parameters"),
    [
        (
            "postgresql://gm:hunter2@db.example:6543/salt?sslmode=require",
            "postgresql://gm@db.example:6543/salt",
            "user=gm password=hunter2 host=db.example port=6543 dbname=salt sslmode=require",
        ),
        (
            "postgresql+psycopg://gm@/salt?host=/run/pg&password=a@b",
            "postgresql://gm@/salt?host=/run/pg",
            "user=gm dbname=salt host=/run/pg password=a@b",
        ),
        ("postgres:///salt", "postgresql:///salt", "dbname=salt"),
        (
            "postgres://gm:a%2Fb@[::1]/x",
            "postgresql://gm@::1/x",
            "user=gm password=a/b host=::1 dbname=x",
        ),
        (
            "postgresql://gm:p@s/s?:#%@h/x",
            "postgresql://gm@h/x",
            "user=gm password=p@s/s?:#% host=h dbname=x",
        ),
        (
            "postgresql://me@home:pw@h/x",
            "postgresql://me@home@h/x",
            "user=me@home password=pw host=h dbname=x",
        ),
    ],
)
def test_urls(url, name, parameters):
    assert read_url(url) == (name, dict(pair.split("=") for pair in parameters.split()))


@posix("Unix sockets")
@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://gm:hunter2@/salt?host=HERE", "No such file or directory"),
        ("postgresql://gm@/salt?host=HERE&password=hunter2", "No such file or directory"),
        ("postgresql://gm:hunter2%zz@/salt?host=HERE&sslmode=maybe", "sslmode"),
        ("postgresql://gm:hunter2@/salt?host=HERE&colour=red", "colour"),
        ("postgresql://gm:hunter2/salt", "cannot be kept at that address"),
        ("postgresql:/gm:hunter2@/salt", "cannot be kept at that address"),
        ("mysql://gm:hunter2@/salt", "cannot be kept at that address"),
        ("dbname=salt password=hunter2", "cannot be kept at that address"),
    ],
)
def test_a_wrong_address_names_its_cause_and_not_its_password(
    journal, tmp_path, caplog, url, cause
):
    caplog.set_level(logging.DEBUG)
    with tempfile.TemporaryDirectory(dir="/tmp") as empty:
        url = url.replace("HERE", empty)
        for line in ("status", "init T --system coc", "check", "backup b", "export", "play"):
            done = journal(f"-j '{url}' {line}")
            assert (done.status, cause in done.err) == (1, True), line
            assert SECRET not in done.out + done.err + caplog.text
        with pytest.raises(StoreError) as failure:
            Campaign.open(url)
    assert SECRET not in "".join(traceback.format_exception(failure.value))
    assert list(tmp_path.iterdir()) == []


def test_a_missing_driver_says_how_to_get_it(journal, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, postgres.__name__)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    done = journal(f"-j postgresql:///salt?host={tmp_path} status")
    assert "campaign-journal[postgres]" in done.err


def test_a_wrong_password_or_database(journal, server):
    wrong = re.sub(":[^:@]*@", f":{SECRET}@", server, count=1)
    done = journal(f"-j '{wrong}' status")
    assert "password authentication failed" in done.err
    assert SECRET not in done.err
    assert '"salt" does not exist' in journal(f"-j '{server}&dbname=salt' status").err


def test_a_database_that_holds_other_tables_is_left_alone(journal, server):
    execute(server, "CREATE TABLE checkpoints (mine TEXT)")
    assert "an empty database of its own" in journal("init Mine --system coc").err


def test_every_kind_of_command_answers_as_on_a_file(journal, server):
    lines = (
        "record -", "san odile 1/1d6 --dice 90,5,99", "amend 4 --dice 90", "undo", "redo", "status",
        "sheet odile --at 4", "why odile san", "log --who odile --session 1 --kind san", "diff 2",
        "replay", "recap", "stats", "export --format script", "check", "check --rebuild",
    )  # fmt: skip
    for line in lines:
        assert journal.ok(line, OPENING) == journal.ok(f"-j file.journal {line}", OPENING), line


@pytest.fixture
def line(server, monkeypatch):
    monkeypatch.setattr(postgres, "RECONNECTING", 0.5)
    with line_to(server) as made:
        yield made


@pytest.mark.parametrize("stays_down", [False, True])
@pytest.mark.parametrize("delivered", [True, False] if FULL else [True])
@pytest.mark.parametrize("command", ["note tide", "amend 4 --dice 90"] if FULL else ["note tide"])
def test_property_7_a_connection_cut_at_each_message_in_turn(
    journal, server, line, command, delivered, stays_down
):
    journal.ok("record -", OPENING)
    doubts = 0
    for nth in count(1):
        before = len(rows(server))
        line.cut(nth, delivered=delivered, stays_down=stays_down)
        done = journal(f"-j '{line.url}' {command}")
        written = len(rows(server)) - before
        if "may have been recorded" in done.err:
            doubts += 1
            assert (done.status, written) == (1, int(delivered))
        else:
            assert (done.status, written) in ((0, 1), (1, 0)), (nth, done)
        if not line.was_cut:
            break
    assert nth > 10
    assert bool(doubts) == stays_down  # only a lost COMMIT, with no server to ask
    assert faults(server) == []


def test_a_sitting_outlives_the_server(server, line):
    gm = GameMaster(OPENING + "why odile luck", line.url)
    line.down = True
    for command in ("note lost", "why odile luck"):
        with pytest.raises(StoreError, match="cannot be reached"):
            gm(command)
    line.down = False
    assert gm("note found").split()[0] == "5"
    assert "found" in gm("log")
    gm.console.close()


@pytest.mark.parametrize("ending", ["Salt", "-salt"])
def test_a_schema_whose_name_needs_quotes_is_refused(journal, ending):
    with new_schema() as url:
        start, _, plain = url.rpartition("%3D")
        execute(SERVER, f'ALTER SCHEMA {plain} RENAME TO "{plain}{ending}"')
        told = journal(f"-j '{start}%3D%22{plain}{ending}%22' init T --system coc")
        execute(SERVER, f'ALTER SCHEMA "{plain}{ending}" RENAME TO {plain}')
    assert "small letters" in told.err
