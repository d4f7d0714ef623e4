"""A full disk, a read-only file, a locked one: a clear message, and the sitting goes on."""

import os
import shutil
import signal
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath

import psycopg
import pytest
from game_master import GameMaster
from storage import OPENING, evening, execute, faults, needs_posix, rows
from systems import WINDOWS

from campaign_journal.journal.index.tables import Index
from campaign_journal.journal.location import uri
from campaign_journal.journal.store import postgres, sqlite

REPORTS = ("status", "sheet odile", "why odile luck", "log", "recap", "export", "check")


@contextmanager
def no_room(size):
    """No file can grow past this size."""
    needs_posix("a limit on the size of files")
    import resource

    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def unprivileged():
    """Permissions mean nothing to root."""
    needs_posix("users and permissions")
    if os.geteuid():
        yield
        return
    os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.fixture
def shelf(monkeypatch):
    """A folder that any user can reach."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield Path(folder)


def test_a_full_disk(file):
    gm = GameMaster(OPENING, file)
    with no_room(4096):
        gm.refuses("roll odile spot 50", "the disk is full")
        assert "Odile" in gm("status\nwhy odile luck")
    assert gm("roll odile spot 50").split()[0] == "5"
    gm.console.close()
    assert faults(file) == []


def test_a_campaign_is_read_on_a_disk_with_no_room_at_all(journal, file):
    journal.ok("record -", evening(40))
    status = journal.ok("status")
    journal.ok("log")  # so that there is an index to check
    with no_room(0):
        read, written = journal("status"), journal("note more")
        checked, copied = journal("check"), journal("backup copy.journal")
    assert read.out == status
    assert (checked.status, "the log is whole" in checked.out) == (0, True)
    assert copied.err.startswith("copy.journal cannot be written: the disk is full")
    assert (written.status, "the disk is full" in written.err) == (1, True)
    assert len(rows(file)) == 40


@pytest.mark.parametrize(
    ("file_mode", "folder_mode"), [(0o444, 0o777), (0o444, 0o555), (0o666, 0o555)]
)
def test_a_read_only_campaign_answers_and_leaves_nothing_behind(
    journal, file, shelf, file_mode, folder_mode
):
    journal.ok("record -", evening(40))
    execute(str(file), "DELETE FROM checkpoints")
    kept = Path(shutil.copy(file, shelf))
    answers = [journal.ok(line) for line in REPORTS]
    journal.ok("note 'and the code for writing is loaded'")
    kept.chmod(file_mode)
    shelf.chmod(folder_mode)
    with unprivileged():
        assert [journal.ok(f"-j {kept} {line}") for line in REPORTS] == answers
        gm = GameMaster(location=kept)
        gm.refuses("note more", "read-only")
    assert list(shelf.iterdir()) == [kept]
    kept.chmod(0o666)
    shelf.chmod(0o777)
    with unprivileged():
        assert gm("note more").split()[0] == "41"
        gm.console.close()


def test_a_locked_campaign(place, monkeypatch):
    monkeypatch.setattr(sqlite, "PATIENCE", 0.1)
    monkeypatch.setattr(postgres, "PATIENCE", 0.1)
    gm = GameMaster(OPENING, place)
    on_server = "://" in place
    with closing(psycopg.connect(place) if on_server else sqlite3.connect(place)) as other:
        other.execute("LOCK events IN EXCLUSIVE MODE" if on_server else "BEGIN IMMEDIATE")
        gm.refuses("roll odile spot 50", "is locked by another program")
        assert "Odile" in gm("status")
    assert gm("roll odile spot 50").split()[0] == "5"
    gm.console.close()


def test_a_lock_is_not_taken_for_a_fault_of_the_index(journal, file, monkeypatch):
    journal.ok("record -", OPENING)
    journal.ok("log")
    is_sound = Index.is_sound

    def locked_meanwhile(index):
        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN EXCLUSIVE")
            return is_sound(index)

    monkeypatch.setattr(Index, "is_sound", locked_meanwhile)
    done = journal("check")
    assert (done.out, "locked by another program" in done.err) == ("", True)


def test_the_prompt_carries_on(journal, file, monkeypatch):
    needs_posix("a limit on the size of files")
    journal.ok("record -", OPENING)
    monkeypatch.setattr(sqlite, "PATIENCE", 0.1)

    def typing():
        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield "note locked"
        with no_room(0):
            yield "note full"
        yield "note free"
        yield "quit"

    typed = typing()
    monkeypatch.setattr("builtins.input", lambda prompt="": next(typed))
    done = journal("play")
    assert "locked by another" in done.out + done.err
    assert "disk is full" in done.out + done.err
    assert [b"free" in row.data for row in rows(file)[4:]] == [True]


def test_a_closed_campaign_is_one_whole_file(journal, file):
    journal.ok("record -", evening(40))
    for line in ("note more", "amend 4 --dice 3", "roll nobody spot", "--help", *REPORTS):
        journal(line)
        assert list(file.parent.iterdir()) == [file], line
    assert len(rows(shutil.copy(file, "copy"))) == 42


def test_a_file_of_another_program_is_left_alone(journal, file):
    execute(str(file), "CREATE TABLE events (title TEXT)")
    Path("notes.txt").write_text("Not a database, and long enough to hold a header. " * 9)
    for name in (file.name, "notes.txt"):
        before = Path(name).read_bytes()
        for line in ("status", "init Mine --system coc", "check", "backup copy"):
            assert "is not a campaign" in journal(f"-j {name} {line}").err
        assert Path(name).read_bytes() == before
    assert "is not a campaign" in journal("-j . status").err


def test_nothing_is_made_where_there_is_no_campaign(journal, file):
    for line in ("status", "check", "backup copy", "export"):
        assert "There is no campaign" in journal(line).err
    assert "no folder lost" in journal("-j lost/a.journal init Mine --system coc").err
    assert list(file.parent.iterdir()) == []


@pytest.mark.parametrize(
    "name", ["a b#d%20é.journal", "mode=memory", *([] if WINDOWS else ["a?b", ":memory:"])]
)
def test_any_name_is_a_file(journal, name):
    journal.ok(f"-j '{name}' record -", OPENING)
    assert Path(name).is_file()
    journal.ok(f"-j 'sqlite:///{name}' expect odile luck=45")


@pytest.mark.parametrize(
    ("path", "spelled"),
    [
        (r"\\nas\games\campaign.journal", "file:////nas/games/campaign.journal?mode=rw"),
        (r"C:\Jeux\#1 été.journal", "file:///C:/Jeux/%231%20%C3%A9t%C3%A9.journal?mode=rw"),
    ],
)
def test_sqlite_is_given_a_windows_path_with_no_host(path, spelled):
    assert uri(PureWindowsPath(path), "mode=rw") == spelled


def test_a_path_that_begins_as_a_network_one_does(journal, file):
    far = f"\\\\?\\{file}" if WINDOWS else f"/{file}"
    journal.ok(f"-j '{far}' init Loin --system coc --lang fr")
    assert "Exemple" in journal.ok(f"-j '{far}' status --help")
    assert len(rows(file)) == 1


def test_a_campaign_in_the_home_folder(journal, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("JOURNAL", "~/mine.journal")
    journal.ok("init Chez-moi --system coc --lang fr")
    assert "Exemple" in journal.ok("status --help")
    assert len(rows(home / "mine.journal")) == 1
