"""The real program between pipes, and with an output that takes nothing."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from game_master import JOURNAL, ROOT
from systems import WINDOWS

from campaign_journal.journal.campaign import Campaign

# What Windows gives a pipe in Western Europe and the Americas.
CODE_PAGE = {} if WINDOWS else {"PYTHONIOENCODING": "cp1252"}
full_disk = pytest.mark.skipif(not Path("/dev/full").exists() or WINDOWS, reason="needs /dev/full")


def run(*command, stdin=b"", **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    done = subprocess.run(command, input=stdin, env=os.environ | CODE_PAGE, timeout=120, **streams)
    return done.returncode, (done.stdout or b"").decode(), (done.stderr or b"").decode()


def events():
    with Campaign.open("campaign.journal") as campaign:
        return list(campaign.events())


@pytest.fixture(autouse=True)
def _campaign(journal):
    journal.ok("init T --system coc")
    journal.ok("add Ana con=60 siz=60 pow=60")
    Path("party.csv").write_text("name,con\nBob,50\nEve,50\n", "utf-8")
    Path("evening.txt").write_text("note one\nnote two\nnote three\n", "utf-8")


def test_pipes_carry_utf8_both_ways():
    status, out, err = run(JOURNAL, "damage", "ana", "1")
    assert (status, err) == (0, "")
    assert "→" in out
    assert "“Łukasz”" in run(JOURNAL, "sheet", "Łukasz")[2]
    assert run(JOURNAL, "play", stdin="\ufeffnote Hélène à Łódź\r\n".encode())[0] == 0
    assert events()[-1].action.text == "Hélène à Łódź"


def test_the_prompt_refuses_a_line_in_another_encoding():
    status, out, _ = run(JOURNAL, "play", stdin="note Hélène\nnote next\n".encode("cp1252"))
    assert status == 1
    assert "The line is not UTF-8 text." in out
    assert [event.action.text for event in events()[2:]] == ["next"]


def test_the_example_runs_into_a_pipe():
    status, out, err = run(sys.executable, str(ROOT / "examples" / "demo.py"))
    assert (status, err) == (0, "")
    assert "Previously…" in out


@pytest.mark.skipif(not WINDOWS, reason="needs Windows: cmd.exe")
@pytest.mark.parametrize("text", ["a fall", "l'aube & la nuit", 'the "Red" Lion', "C:\\my games\\"])
def test_a_hint_can_be_pasted_into_cmd(text):
    from campaign_journal.journal.text.quoting import pasteable

    subprocess.run(pasteable(JOURNAL, "note", text), shell=True, check=True, capture_output=True)
    assert events()[-1].action.text == text


def test_a_hint_names_a_file_as_this_systems_shell_reads_it():
    with closing(sqlite3.connect("campaign.journal")) as file, file:
        for (trigger,) in file.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            file.execute(f"DROP TRIGGER {trigger}")
        file.execute("UPDATE events SET state = x'00' WHERE originator_version = 2")
    Path("my games").mkdir()
    saved = Path("my games", "log.jsonl")
    assert f'import "{saved}" --salvage' in run(JOURNAL, "export", "-o", str(saved))[1]


@full_disk
@pytest.mark.parametrize(
    ("line", "entries", "told"),
    [
        ("note x", 1, "1 entry recorded."),
        ("--json undo", 1, "1 entry recorded."),
        ("record evening.txt", 3, "3 entries recorded."),
        ("import party.csv", 2, "2 entries recorded."),
        ("export -o log.jsonl", 0, "Written to log.jsonl."),
        ("backup copy.journal", 0, "Written to copy.journal."),
    ],
)
@pytest.mark.long(quick=2)
def test_work_that_is_done_is_no_failure_when_its_answer_is_lost(line, entries, told):
    with Path("/dev/full").open("wb") as full:
        status, _, err = run(JOURNAL, *line.split(), stdout=full)
    assert (status, err) == (0, f"{told} The answer could not be printed: the disk is full.\n")
    assert len(events()) == 2 + entries


@full_disk
@pytest.mark.parametrize("line", ["status", "note x --dry-run", "export", "note --help", "help"])
@pytest.mark.long(quick=2)
def test_a_question_fails_when_its_answer_is_lost(line):
    with Path("/dev/full").open("wb") as full:
        status, _, err = run(JOURNAL, *line.split(), stdout=full)
    assert err == "The answer could not be printed: the disk is full. Nothing was written.\n"
    assert (status, len(events())) == (1, 2)


@full_disk
@pytest.mark.parametrize(("line", "status"), [("note x", 0), ("play", 0), ("damage bob 1", 1)])
def test_the_status_tells_the_truth_when_nothing_can_be_printed(line, status):
    with Path("/dev/full").open("wb") as full:
        done = run(JOURNAL, *line.split(), stdin=b"note x\n", stdout=full, stderr=full)
    assert (done[0], len(events())) == (status, 3 - status)


@pytest.fixture
def unread():
    """A pipe whose reader has gone."""
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_a_reader_may_leave_early(unread):
    assert run(JOURNAL, "log", stdout=unread) == (0, "", "")
    assert run(JOURNAL, "export", stdout=unread) == (0, "", "")
    status, _, err = run(JOURNAL, "note", "x", stdout=unread)
    assert (status, len(events())) == (0, 3)
    assert err.startswith("1 entry recorded. The answer could not be printed")


def test_the_prompt_answers_on_standard_error_once_its_output_fails(unread):
    status, _, err = run(JOURNAL, "play", stdin=b"note one\nnote two\n", stdout=unread)
    notice, *answers = err.splitlines()
    assert notice.endswith("The answers follow here.")
    assert [answer.split()[0] for answer in answers] == ["3", "4"]
    assert (status, len(events())) == (0, 4)
