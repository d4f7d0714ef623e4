"""The backup that the end of a session keeps."""

import json
from pathlib import Path

from game_master import GameMaster
from storage import OPENING, faults, rows

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.common import EndSession

FOLDER = Path("campaign-backups")
ANOTHER = "session start\nsession end\n"


def kept():
    return sorted(len(rows(file)) for file in FOLDER.glob("*.journal"))


def test_the_end_of_a_session_keeps_a_backup_and_says_where(journal, file):
    journal.ok("record -", OPENING)
    told = journal.ok("session end")
    [backup] = FOLDER.iterdir()
    assert f"A checked backup is in {backup.as_posix()}." in told
    assert (rows(backup), faults(backup)) == (rows(file), [])
    assert "backup" not in journal.ok("note later")
    journal.ok("session start")
    assert len(rows(json.loads(journal.ok("--json session end"))["backup"])) == 8


def test_a_script_keeps_one_with_all_of_its_entries(journal):
    told = journal.ok("record - -q", OPENING + "session end\n" + ANOTHER + "note after")
    assert (kept(), told.count("A checked backup")) == ([8], 1)


def test_nothing_is_kept_of_what_is_not_written(journal):
    journal.ok("record -", OPENING)
    journal.ok("session end --dry-run")
    journal.ok("record - --dry-run", "session end")
    assert journal("record -", "session end\nroll nobody spot").status == 1
    assert not FOLDER.exists()


def test_the_last_ten_stay_and_so_does_one_that_was_played_on(journal):
    journal.ok("record -", OPENING + "session end")
    [first] = FOLDER.iterdir()
    journal.ok(f"-j '{first}' note 'only here'")
    (FOLDER / "mine.txt").touch()
    for _ in range(12):
        journal.ok("record -", ANOTHER)
    assert kept() == [6, *range(11, 31, 2)]
    assert (FOLDER / "mine.txt").exists()


def test_a_session_played_again_after_a_restore_gets_its_own(journal, file):
    journal.ok("record -", OPENING)
    before = file.read_bytes()
    for note in ("first", "second"):
        file.write_bytes(before)
        journal.ok("record -", f"note {note}\nsession end")
    assert kept() == [6, 6]


def test_it_can_be_turned_off_and_on(journal):
    journal.ok("record -", OPENING + "option backups=no\nsession end")
    assert not FOLDER.exists()
    journal.ok("record -", "règle sauvegardes=oui\n" + ANOTHER)
    assert kept() == [9]


def test_a_backup_that_fails_does_not_fail_the_entry(journal, file):
    journal.ok("record -", OPENING)
    FOLDER.touch()
    assert "It is recorded, but no backup was kept" in journal.ok("session end")
    assert len(rows(file)) == 5


def test_a_program_gets_it_too_and_a_server_does_not(journal, place):
    journal.ok("record -", OPENING)
    with Campaign.open(place) as campaign:
        campaign.record(EndSession())
    backup = campaign.session_backup
    assert backup is None if "://" in place else rows(backup) == rows(place)


def test_to_start_a_session_keeps_one_if_that_ends_another(journal):
    journal.ok("record -", OPENING)
    assert "session-1-entry-5.journal" in journal.ok("session start")
    assert "session-2-entry-7.journal" in journal.ok("record -", "session start\nnote after")
    journal.ok("session end")
    assert "backup" not in journal.ok("session start")
    assert kept() == [5, 7, 8]


def test_only_the_write_that_kept_one_tells_of_it(journal, file):
    journal.ok("record -", OPENING)
    gm = GameMaster(location=file)
    assert "backup" in gm("session end")
    assert "backup" not in gm("status \n note tried --dry-run \n note later")
    assert gm.campaign.session_backup is None
    gm.console.close()
