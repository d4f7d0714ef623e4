"""A campaign that is copied, renamed, replaced or restored, even while it is open."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from storage import FULL, OPENING, Terminal, copy, evening, faults, move, rows, when_free

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.common import Note
from campaign_journal.journal.errors import Moved, Replaced, Uncertain
from campaign_journal.journal.store.sqlite import SQLiteFile


def notes(place):
    with Campaign.open(place) as campaign:
        return [event.action.text for event in campaign.events() if isinstance(event.action, Note)]


def crash(file, *statements):
    """Another process runs these and dies, with none of SQLite's tidying up."""
    program = (
        "import os, sqlite3, sys; file = sqlite3.connect(sys.argv[1], isolation_level=None);"
        " [file.execute(one).fetchall() for one in sys.argv[2:]]; os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", program, str(file), *statements], check=True)


def inserting(some_rows):
    values = (f"('campaign', {row.number}, '{row.kind}', x'{row.data.hex()}')" for row in some_rows)
    return [f"INSERT INTO events VALUES {one}" for one in values]


@pytest.mark.parametrize("slip", ["import {}", "recap -o {}", "record {}"])
def test_naming_the_campaign_as_a_file_loses_no_entry(journal, file, slip):
    journal.ok("record -", OPENING)
    with Terminal(file) as prompt:
        prompt("note one")
        prompt(slip.format(file.name))
        journal.ok("status")
        assert "two" in prompt("note two")
        journal.ok("note other")
        prompt("quit")
    assert notes(file) == ["one", "two", "other"]


def test_a_copy_taken_at_the_prompt_holds_the_evening(journal, file):
    journal.ok("record -", OPENING)
    with Terminal(file) as prompt:
        prompt("note one\nwhy odile luck\nnote two")
        assert list(Path().glob("*.journal*")) == [Path(file.name)]
        assert notes(shutil.copyfile(file, "copy")) == ["one", "two"]


def test_the_prompt_notices_a_rename_and_goes_on_once_it_is_back(journal, file):
    journal.ok("record -", OPENING)
    with Terminal(file) as prompt:
        prompt("note one")
        when_free(file.rename, "elsewhere")
        assert "moved, renamed or deleted" in prompt("note refused")
        assert not file.exists()
        Path("elsewhere").rename(file)
        prompt("note two")
    assert notes(file) == ["one", "two"]


def test_the_prompt_rescues_what_an_older_copy_lacks(journal, file):
    journal.ok("record -", OPENING)
    with Terminal(file) as prompt:
        shutil.copyfile(file, "older")
        prompt("note one")
        shutil.copyfile("older", file)
        told = prompt("note meant for the other")
        [rescued] = Path().glob("campaign-rescued-*.journal")
        assert ("lacks entry 5" in told, rescued.name in told) == (True, True)
        prompt("note two")
    assert (notes(rescued), notes(file)) == (["one"], ["two"])


def test_the_prompt_outlasts_a_copy_that_is_half_written(journal, file):
    journal.ok("record -", OPENING)
    with Terminal(file) as prompt:
        older = file.read_bytes()
        prompt("note one")
        file.write_bytes(older[:5000])
        assert "damaged" in prompt("note refused")
        file.write_bytes(older)
        assert "is saved in" in prompt("note refused")
    assert [notes(one) for one in Path().glob("*-rescued-*")] == [["one"]]


def test_copying_renaming_and_replacing_between_entries(journal, place, new_place):
    journal.ok("record -", OPENING)
    random, acknowledged, met = Random(12), [], set()
    campaign = Campaign.open(place)

    def note():
        campaign.record(Note(text=(text := str(random.random()))))
        acknowledged.append(text)

    for turn in range((40 if "://" in place else 200) if FULL else 5):
        note()
        fault = ("copy", "rename", "replace", "older", "rival")[turn % 5]
        met.add(fault)
        copy(place, other := new_place())
        assert notes(other) == acknowledged
        if fault == "rename":
            move(place, other)
            with pytest.raises(Moved, match="moved, renamed or deleted"):
                note()
        elif fault in ("older", "rival"):
            shared = list(acknowledged)
            for _ in range(random.randint(1, 3)):
                note()
            if fault == "rival":  # it has gone its own way, as far or further
                for _ in range(len(acknowledged) - len(shared) + random.randint(0, 1)):
                    journal.ok(f"-j '{other}' note rival")
                    shared.append("rival")
        if fault != "copy":
            move(other, place)
        if fault in ("older", "rival"):
            with pytest.raises(Replaced, match="is saved in"):
                note()
            [rescued] = Path().glob("*-rescued-*")
            assert notes(rescued) == acknowledged
            rescued.unlink()
            campaign.close()
            campaign, acknowledged = Campaign.open(place), shared
        note()
        assert notes(place) == acknowledged
    campaign.close()
    assert (len(met), faults(place)) == (5, [])


def test_a_copy_put_in_place_while_a_die_is_awaited_is_not_written_to(journal, place, new_place):
    journal.ok("record -", OPENING)
    copy(place, other := new_place())
    journal.ok(f"-j '{other}' note theirs")
    journal.ok("note ours")

    def record_meanwhile():
        with campaign.batch():
            campaign.record(Note(text="next"))
            move(other, place)

    with Campaign.open(place) as campaign, pytest.raises(Replaced):
        record_meanwhile()
    assert (notes(place), faults(place)) == (["theirs"], [])


def test_a_file_that_loses_its_name_during_the_commit_acknowledges_nothing(
    journal, file, monkeypatch
):
    journal.ok("record -", OPENING)
    shutil.copyfile(file, "synced")
    stat = Path.stat

    def put(*arguments, put=SQLiteFile._put):
        put(*arguments)
        monkeypatch.setattr(Path, "stat", lambda path, **more: stat(Path("synced")))

    monkeypatch.setattr(SQLiteFile, "_put", put)
    with Campaign.open(file) as campaign, pytest.raises(Uncertain, match="moved or replaced"):
        campaign.record(Note(text="doubtful"))
    monkeypatch.setattr(Path, "stat", stat)


def test_a_backup_is_restored_after_a_kill(journal, file):
    journal.ok("record -", OPENING)
    journal.ok("backup b.journal")
    with Terminal(file) as prompt:
        prompt("\n".join(f"note {n}" for n in range(200 if FULL else 20)))
    assert len(notes(shutil.copyfile(file, "as-killed"))) == (200 if FULL else 20)
    shutil.copyfile("b.journal", file)
    assert (len(rows(file)), faults(file)) == (4, [])


@pytest.fixture
def long_and_short(journal, file):
    """The rows of a long campaign, of which the file holds the first 4 and `b.journal` too."""
    journal.ok("record -", OPENING)
    shutil.copyfile(file, "b.journal")
    shutil.copyfile(file, "long")
    journal.ok("-j long record - -q", evening(200).removeprefix(OPENING))
    return rows("long")


def test_a_wal_left_by_release_0_1_0_is_folded_in(journal, file, long_and_short):
    crash(file, "PRAGMA journal_mode = WAL", *inserting(long_and_short[4:40]))
    assert Path(f"{file}-wal").stat().st_size
    journal.ok("status")
    assert list(Path().glob("campaign*")) == [Path(file.name)]
    assert rows(shutil.copyfile(file, "copy")) == long_and_short[:40]


def test_a_campaign_that_release_0_1_0_has_open_is_still_one_whole_file(journal, file):
    journal.ok("record -", OPENING)
    with closing(sqlite3.connect(file)) as old:
        old.execute("PRAGMA journal_mode = WAL")
        old.execute("SELECT * FROM tally").fetchall()
        journal.ok("note beside")
        assert notes(shutil.copyfile(file, "copy")) == ["beside"]


@pytest.mark.parametrize("ending", ["-wal", "-journal"])
def test_what_a_crash_left_never_damages_a_restored_backup(journal, file, long_and_short, ending):
    shutil.copyfile("long", file)
    spill = ["PRAGMA cache_size = 1", "BEGIN"]
    mode = ["PRAGMA journal_mode = WAL"] if ending == "-wal" else spill
    crash(
        file, *mode, "UPDATE tally SET head = head", "UPDATE checkpoints SET data = zeroblob(99999)"
    )
    left = Path(f"{file}{ending}")
    assert left.stat().st_size
    shutil.copyfile("b.journal", file)
    assert f"{left.name} was left by a crash" in journal("status").err
    left.unlink()
    assert (len(rows(file)), faults(file)) == (4, [])


def test_a_commit_waits_for_the_drive(journal, file):
    journal.ok("record -", OPENING)
    with SQLiteFile(file)._writing() as writer:
        asked = ("journal_mode", "synchronous", "fullfsync")
        assert [writer.execute(f"PRAGMA {one}").fetchone()[0] for one in asked] == ["delete", 3, 1]


def test_processes_write_at_once_on_any_system(journal, file):
    journal.ok("record -", OPENING)
    with Terminal(file) as one, Terminal(file) as other:
        one("status"), other("status")
        print("set odile cash+=1\n" * 20, file=one.process.stdin, flush=True)
        other("set odile cash+=1\n" * 20)
        one("status")
    journal.ok("expect odile cash=40")
    assert faults(file) == []


@pytest.mark.parametrize("ending", ["-wal", "-journal"])
def test_what_a_crash_left_takes_nothing_from_a_newer_copy(journal, file, ending):
    journal.ok("record -", OPENING)
    shutil.copyfile(file, "newer")
    for text in "abc":
        journal.ok(f"-j newer note {text}")
    if ending == "-wal":
        crash(file, "PRAGMA journal_mode = WAL", *inserting(rows("newer")[-3:-2]))
    else:
        fill = "INSERT INTO checkpoints VALUES (999, zeroblob(99999))"
        crash(file, "PRAGMA cache_size = 1", "BEGIN", *inserting(rows("newer")[-3:-2]), fill)
    left = Path(f"{file}{ending}")
    shutil.copyfile("newer", file)
    assert f"{left.name} was left by a crash" in journal("status").err
    left.unlink()
    assert notes(file) == ["a", "b", "c"]


def test_the_prompt_rescues_from_a_copy_older_than_its_opening(journal, file):
    journal.ok("record -", OPENING)
    shutil.copyfile(file, "older")
    journal.ok("record -", "note one\nnote two\nnote three")
    with Terminal(file) as prompt:
        prompt("note four")
        shutil.copyfile("older", file)
        assert "is saved in" in prompt("note meant for the other")
    [rescued] = Path().glob("campaign-rescued-*.journal")
    assert (notes(rescued), notes(file)) == (["one", "two", "three", "four"], [])


def test_each_replacement_has_its_own_rescue(journal, file):
    journal.ok("record -", OPENING)
    shutil.copyfile(file, "older")
    campaign = Campaign.open(file)
    for text in "ab":
        campaign.record(Note(text=text))
        shutil.copyfile(file, "good")
        shutil.copyfile("older", file)
        with pytest.raises(Replaced):
            campaign.refresh()
        shutil.copyfile("good", file)
    assert sorted(map(notes, Path().glob("*-rescued-*"))) == [["a"], ["a", "b"]]


def test_a_backup_that_was_renamed_is_never_thinned_out(journal):
    journal.ok("record -", OPENING + "\nsession start\nsession end")
    [first] = Path("campaign-backups").iterdir()
    kept = first.rename(first.with_stem(f"{first.stem} before the fire"))
    for _ in range(11):
        journal.ok("record -", "session start\nsession end")
    assert (kept.exists(), len(list(kept.parent.iterdir()))) == (True, 11)
