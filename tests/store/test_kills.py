"""kill -9 at random moments: what was acknowledged is there, and nothing is half there."""

import os
import signal
import time
from pathlib import Path
from random import Random

import pytest
from storage import FULL, SERVER, evening, execute, faults, forked, rows, status_of

# Each command, and the entries that it records.
COMMANDS = [
    ("roll odile spot 63", 1),
    ("luck odile 1", 1),
    ("amend 4 --dice 31", 1),
    ("record script.txt", 7),
    ("why odile luck", 0),
    ("insert --before 4 -- note forgotten", 1),
    ("import party.csv", 3),
    ("undo 3", 1),
]


def kills(place, on_a_file):
    return 4 if not FULL else on_a_file // 5 if "://" in place else on_a_file


def run_and_kill(journal, place, lines, delay):
    """Returns how many of the lines were acknowledged."""
    reader, writer = os.pipe()

    def work():
        for line in lines:
            journal.ok(line)
            os.write(writer, b".")
        signal.pause()

    child = forked(work)
    os.close(writer)
    time.sleep(delay)
    os.kill(child, signal.SIGKILL)
    assert status_of(child) == -signal.SIGKILL
    # A server may still be carrying out the dead client's COMMIT.
    busy = "SELECT 1 FROM pg_stat_activity WHERE application_name = ?"
    while "://" in place and execute(SERVER, busy, f"killed-{os.getpid()}"):
        time.sleep(0.01)
    with os.fdopen(reader) as acknowledged:
        return len(acknowledged.read())


def marked(place):
    return f"{place}&application_name=killed-{os.getpid()}" if "://" in place else place


def timed(journal, lines):
    start = time.perf_counter()
    for line in lines:
        journal.ok(line)
    return time.perf_counter() - start


def test_kills_while_recording_correcting_and_importing_sheets(journal, new_place, monkeypatch):
    Path("script.txt").write_text("set odile luck=50\n" * 7)
    Path("party.csv").write_text("name,str,pow\nAda,40,50\nBo,50,60\nCy,60,70\n")
    lines, random, struck = [line for line, _ in COMMANDS], Random(9), set()
    place = new_place()
    for kill in range(kills(place, 400)):
        if kill % 20 == 0:  # a short campaign keeps each check quick
            monkeypatch.setenv("JOURNAL", marked(place := new_place()))
            journal.ok("record -", evening(10))
            timed(journal, lines)
            span = timed(journal, lines)
        before = rows(place)
        done = run_and_kill(journal, place, lines, random.uniform(0, span))
        after = rows(place)
        sizes = [size for _, size in COMMANDS]
        assert after[: len(before)] == before
        assert len(after) - len(before) in (sum(sizes[:done]), sum(sizes[: done + 1]))
        assert faults(place) == []
        struck.add(done)
        if after[-1].kind == "journal.added":
            journal.ok("undo 3")  # or the next import would meet the same names
        journal.ok("set odile luck=50")
    assert len(struck) >= (len(COMMANDS) - 2 if FULL else 1)


@pytest.mark.long
def test_kills_while_importing_a_whole_log(journal, new_place):
    journal.ok("record - -q", evening(300))
    journal.ok("export -o log.jsonl")
    whole, random = rows("campaign.journal"), Random(9)
    for _ in range(2):
        span = timed(journal, [f"-j '{(place := new_place())}' import log.jsonl"])
    for _ in range(kills(place, 100)):
        line = f"-j '{marked(place := new_place())}' import log.jsonl"
        done = run_and_kill(journal, place, [line], random.uniform(0, span * 1.5))
        if not done and not rows(place):
            journal.ok(line)  # what the kill left does not stand in the way
        assert rows(place) == whole
        assert faults(place) == []
