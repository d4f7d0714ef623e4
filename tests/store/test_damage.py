"""Damage is named by `check`, is never misread, and leaves the rest to `export`."""

import json
import sqlite3
import zlib
from pathlib import Path
from random import Random

import psycopg
import pytest
from storage import FULL, evening, execute, faults, rows, tamper

QUESTIONS = ("status", "sheet odile --at 6", "why odile luck", "log", "log --kind note", "recap")


def ask(journal):
    return [journal(line) for line in QUESTIONS]


def never_misread(journal, right):
    for line, done, answer in zip(QUESTIONS, ask(journal), right, strict=True):
        assert done == answer or (done.status, done.out) == (1, ""), line


def exported(journal):
    lines = map(json.loads, journal("export").out.splitlines())
    return [line["number"] for line in lines if "number" in line]


@pytest.fixture
def right(journal, place):
    """The answers of a sound campaign of 42 entries, whose entry 41 corrects entry 5."""
    journal.ok("record -", evening(40) + "\namend 5 --dice 99\nnote last")
    return ask(journal)


def test_the_database_refuses_to_change_or_delete_an_event(journal, place, right):
    before = rows(place)
    replace = "INSERT OR REPLACE INTO events SELECT * FROM events WHERE originator_version = 2"
    for statement in (
        "UPDATE events SET topic = 'x' WHERE originator_version = 2",
        "DELETE FROM events WHERE originator_version = 42",
        "DELETE FROM events",
        "TRUNCATE events" if "://" in place else replace,
    ):
        with pytest.raises((sqlite3.Error, psycopg.Error), match="never changed or deleted"):
            execute(place, statement)
    assert rows(place) == before


@pytest.mark.parametrize("entry", [1, 20, 41, 42])
def test_a_deleted_row(journal, place, right, entry):
    tamper(place, "DELETE FROM events WHERE originator_version = ?", entry)
    done = journal("check")
    assert (done.status, done.out.count(f"Entry {entry} is missing")) == (1, 1)
    never_misread(journal, right)
    assert exported(journal) == [n for n in range(1, 43) if n != entry]


def test_nothing_is_recorded_over_a_lost_end(journal, place, right):
    tamper(place, "DELETE FROM events WHERE originator_version > 39")
    assert "Entries 40 to 42 are missing" in journal("note more").err


@pytest.mark.parametrize(
    ("entry", "column", "old", "new"),
    [
        (1, "state", b"coc", b"cod"),
        (5, "state", b'"shown":"1"', b'"shown":"7"'),
        (41, "state", b'"shown":"99"', b'"shown":"19"'),
        (41, "topic", "amended", "amendee"),
        (42, "state", b"last", b"l\xffst"),
    ],
)
@pytest.mark.long(quick=2)
def test_an_altered_event(journal, place, right, entry, column, old, new):
    where = f"WHERE originator_version = {entry}"
    [[value]] = execute(place, f"SELECT {column} FROM events {where}")
    assert old in value
    tamper(place, f"UPDATE events SET {column} = ? {where}", value.replace(old, new))
    assert faults(place) == [f"Entry {entry} is not as it was written."]
    never_misread(journal, right)
    execute(place, "DELETE FROM checkpoints")
    never_misread(journal, right)
    assert exported(journal) == [n for n in range(1, 43) if n != entry]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE checkpoints SET data = 'spoilt'",
        "UPDATE checkpoints SET data = NULL",
        "UPDATE index_entries SET record = 'spoilt' WHERE position < 99999999",
        "UPDATE index_entries SET record = (SELECT record FROM index_entries ORDER BY position LIMIT 1)",
        "DELETE FROM index_entries WHERE position = (SELECT max(position) FROM index_entries)",
        "DELETE FROM index_effects WHERE field = 'luck' AND position > 333333333",
        "UPDATE index_effects SET field = 'nose' WHERE field = 'note' AND position > 333333333",
        "DELETE FROM index_effects",
        "DELETE FROM index_totals",
    ],
)
@pytest.mark.long(quick=2)
def test_a_spoilt_cache_is_named_and_never_believed(journal, place, right, statement):
    execute(place, statement)
    done = journal("check")
    assert (done.status, "check --rebuild" in done.out) == (1, True)
    assert ask(journal) == right
    journal.ok("check --rebuild")
    assert ask(journal) == right
    assert faults(place) == []


@pytest.mark.parametrize("table", ["checkpoints", "index_stamp", "index_entries", "index_totals"])
@pytest.mark.long(quick=1)
def test_a_cache_can_be_dropped(journal, place, right, table):
    execute(place, f"DROP TABLE {table}")
    assert ask(journal) == right
    assert faults(place) == []


@pytest.mark.parametrize("mark", [16, 32])
def test_check_replays_every_checkpoint(journal, place, right, mark):
    """As if the rules had a fault: the checkpoint reads well, and is wrong."""
    [[data]] = execute(place, "SELECT data FROM checkpoints WHERE mark = ?", mark)
    forged = zlib.compress(zlib.decompress(data).replace(b'"dex":65', b'"dex":66'))
    execute(place, "UPDATE checkpoints SET data = ? WHERE mark = ?", forged, mark)
    assert faults(place) == [f"The checkpoint at entry {mark} is spoilt."]


def test_a_checkpoint_from_before_a_correction_is_neither_used_nor_a_fault(journal, place, right):
    [[data]] = execute(place, "SELECT data FROM checkpoints WHERE mark = 32")
    journal.ok("amend 2 -- add Odile dex=20 pow=60 luck=45 spot-hidden=60")
    execute(place, "UPDATE checkpoints SET data = ? WHERE mark = 32", data)
    assert faults(place) == []
    journal.ok("expect odile dex=20")


@pytest.mark.parametrize("share", [0.3, 0.55, 0.9])
@pytest.mark.long(quick=1)
def test_a_truncated_file(journal, file, share):
    journal.ok("record - -q", evening(400))
    whole = rows(file)
    left = file.read_bytes()[: int(file.stat().st_size * share) // 4096 * 4096]
    file.write_bytes(left + b"half a page")
    intact = [row.number for row in whole if row.data in left]
    for line in (*QUESTIONS, "note more", "backup copy"):
        assert "damaged or cut short" in journal(line).err
    done = journal("check")
    assert (done.status, "cut short" in done.out) == (1, True)
    assert f"Entries {intact[-1] + 1} to 400 are missing" in done.out
    assert exported(journal) == intact
    journal("export -o saved.jsonl")
    journal.ok("-j new.journal import saved.jsonl --salvage")
    assert faults("new.journal") == []


def test_a_page_of_zeros_costs_only_its_own_entries(journal, file):
    journal.ok("record - -q", evening(400))
    whole, data = rows(file), bytearray(file.read_bytes())
    start = data.index(whole[200].data) // 4096 * 4096
    data[start : start + 4096] = bytes(4096)
    file.write_bytes(data)
    assert "are missing" in journal("check").out
    assert exported(journal) == [row.number for row in whole if row.data in data]


def test_a_flipped_bit_anywhere_in_the_file(journal, file):
    journal.ok("record -", evening(40) + "\namend 5 --dice 99\nnote last")
    right, whole, data, random = ask(journal), rows(file), file.read_bytes(), Random(9)
    in_use = [at for at, byte in enumerate(data) if byte]
    for at in random.sample(in_use, 200 if FULL else 4):
        flipped = bytearray(data)
        flipped[at] ^= 1 << random.randrange(8)
        for stale in Path().glob("*.journal-*"):
            stale.unlink()
        file.write_bytes(flipped)
        spoilt = [row.number for row in whole if row.data not in flipped]
        checked = journal("check")
        never_misread(journal, right)
        if spoilt or any(done.status for done in ask(journal)):
            assert checked.status == 1, at
        saved = exported(journal)
        assert saved == sorted(set(saved)), at
        if spoilt:  # a bit of SQLite's own bookkeeping can cost more
            assert len(saved) == len(whole) - 1, at


def test_the_index_follows_an_undo_of_an_entry_and_of_an_earlier_ones_correction(journal):
    journal.ok("record -", evening(4) + "note aside\namend 4 --dice 90")
    assert "rolled 90" in journal.ok("log")
    journal.ok("undo 2")
    assert "rolled 90" not in journal.ok("log")
    assert faults("campaign.journal") == []
