import os
import signal
from pathlib import Path

from game_master import GameMaster
from storage import OPENING, evening, faults, forked, rows, status_of, tamper
from systems import posix


def test_a_backup_is_a_campaign_in_one_file(journal, place):
    journal.ok("record -", evening(40))
    Path("safe").mkdir()
    assert "40 entries copied to safe/copy.journal" in journal.ok("backup safe/copy.journal")
    assert os.listdir("safe") == ["copy.journal"]  # noqa: PTH208
    assert rows("safe/copy.journal") == rows(place)
    journal.ok("-j safe/copy.journal note 'it goes on'")
    assert faults("safe/copy.journal") == []


def test_a_backup_holds_what_an_open_campaign_has_recorded(journal, place):
    gm = GameMaster(OPENING, place)
    journal.ok("backup copy.journal")
    gm.console.close()
    assert len(rows("copy.journal")) == 4


def test_a_backup_while_another_process_records(journal, place):
    journal.ok("record -", OPENING)

    def scribe():
        while True:
            journal.ok("record -", "note one\nnote two\n")

    child = forked(scribe)
    try:
        sizes = set()
        while len(sizes) < 4:
            least = len(rows(place))
            journal.ok("backup copy.journal")
            copied = rows("copy.journal")
            assert len(copied) >= least
            assert len(copied) % 2 == 0
            assert copied == rows(place)[: len(copied)]
            sizes.add(len(copied))
            Path("copy.journal").unlink()
            assert os.waitpid(child, os.WNOHANG) == (0, 0)
    finally:
        os.kill(child, signal.SIGKILL)
        status_of(child)


@posix("symbolic links")
def test_a_backup_never_overwrites(journal):
    journal.ok("record -", OPENING)
    Path("precious").write_text("keep")
    Path("dangling").symlink_to("nowhere")
    for name in ("precious", "campaign.journal", "dangling", "."):
        done = journal(f"backup {name}")
        assert (done.status, "never overwrites" in done.err) == (1, True)
    assert Path("precious").read_text() == "keep"
    assert "lost/copy cannot be written" in journal("backup lost/copy").err


def test_a_backup_of_a_damaged_log_is_not_kept(journal, place):
    journal.ok("record -", OPENING)
    tamper(place, "UPDATE events SET topic = 'x' WHERE originator_version = 3")
    Path("safe").mkdir()
    assert "Entry 3 is not as it was written" in journal("backup safe/copy.journal").err
    assert list(Path("safe").iterdir()) == []
