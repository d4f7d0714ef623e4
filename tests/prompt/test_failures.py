"""Whatever goes wrong, the prompt says so and carries on, and nothing acknowledged is lost."""

import signal
import sqlite3
import sys
from contextlib import closing

import pytest
from cut_line import line_to
from game_master import GameMaster
from storage import OPENING, new_schema

from campaign_journal.cli.console import Console
from campaign_journal.cli.prompt.evening import Evening
from campaign_journal.commands import dispatch


@pytest.fixture
def sitting(campaign, tmp_path):
    campaign()
    one = Evening(Console(str(tmp_path / "campaign.journal")))
    yield one
    one.close()


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("rol odile spot", "Did you mean roll"),
        ("roll odile", "an example: roll --help"),
        ("odile juggling", "of your own: set odile juggling=…"),
        ("odile spot 101", "cannot show 101"),
        ('scene "The cellar', "never closed"),
        ("play", "already the prompt"),
        ("init Other --system coc", "already"),
        ("record missing.txt", "missing.txt"),
        ("note " + "x" * 30_000, "20000 characters at most"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_is_explained_without_the_programs_name(sitting, capsys, line, saying):
    head = sitting.campaign.entry("last")
    assert not sitting.run(line)
    printed = capsys.readouterr().out
    assert saying in printed
    assert "journal " not in printed.replace(".journal", "")
    assert sitting.run("odile spot 27")
    assert sitting.campaign.entry("last") == head + 1


@pytest.mark.parametrize("line", ["help roll", "roll --help", "aide jet", "session start -h"])
def test_help_shows_commands_as_they_are_typed_at_the_prompt(sitting, capsys, line):
    assert sitting.run(line)
    printed = capsys.readouterr().out
    assert "Example:" in printed
    assert "journal " not in printed


def test_help_lists_the_commands_of_this_game_only(sitting, capsys):
    sitting.run("help")
    words = capsys.readouterr().out.split()
    assert {"san", "amend", "recap", "quit"} <= set(words)
    assert "soak" not in words


def test_a_server_that_goes_away_is_reported_once_and_found_again(capsys, monkeypatch):
    monkeypatch.setattr("campaign_journal.journal.store.postgres.RECONNECTING", 0.2)
    with new_schema() as server, line_to(server) as line:
        gm = GameMaster(OPENING, server)
        with closing(gm.console), closing(Evening(Console(line.url))) as sitting:
            line.down = True
            assert sitting.has_news()
            sitting.catch_up()
            assert not sitting.has_news()
            assert capsys.readouterr().out.count("cannot be reached") == 1
            assert not sitting.run("damage odile 1")
            assert capsys.readouterr().out.count("cannot be reached") == 1
            gm("note Recorded meanwhile")
            line.down = False
            assert sitting.run("damage odile 2")
            assert "Recorded meanwhile" in capsys.readouterr().out
            assert not sitting.unreachable
            assert sitting.state.read("odile", "hp") == gm.read("odile", "hp") == 9


def test_a_locked_file_costs_one_entry_and_not_the_evening(sitting, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("campaign_journal.journal.store.sqlite.PATIENCE", 1)
    with closing(sqlite3.connect(tmp_path / "campaign.journal")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert not sitting.run("damage odile 1")
    assert "campaign.journal" in capsys.readouterr().out
    assert sitting.run("damage odile 2")
    assert sitting.state.read("odile", "hp") == 9


def test_ctrl_c_just_after_the_write_still_shows_the_entry(sitting, capsys, monkeypatch):
    with monkeypatch.context() as late:
        late.setattr(Console, "receipt", lambda *_: signal.raise_signal(signal.SIGINT))
        assert not sitting.run("damage odile 3")
    printed = capsys.readouterr().out
    assert "Interrupted." in printed
    assert "Odile · 3 damage" in printed


def test_a_fault_of_our_own_does_not_end_the_evening(sitting, capsys, monkeypatch):
    with monkeypatch.context() as fault:
        fault.setattr(dispatch, "run", lambda *_: {}["lost"])
        assert not sitting.run("status")
    assert "This failed unexpectedly: KeyError('lost')" in capsys.readouterr().out
    assert sitting.run("status")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux: prlimit")
def test_a_disk_that_takes_no_more_writes(campaign, terminal):
    import resource

    gm = campaign()
    prompt = terminal("play").ready()
    _, most = resource.prlimit(prompt.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(prompt.process.pid, resource.RLIMIT_FSIZE, (0, most))
    refusal = prompt.enter("damage odile 1")
    assert "campaign.journal" in refusal
    assert "unexpectedly" not in refusal
    resource.prlimit(prompt.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert "HP 9/11" in prompt.enter("damage odile 2")
    gm("expect odile hp=9")


@pytest.mark.parametrize("ending", ["kill -9", "closed terminal"])
@pytest.mark.long(quick=1)
def test_what_was_acknowledged_outlives_the_prompt(campaign, terminal, journal, tmp_path, ending):
    campaign().console.close()
    prompt = terminal("play").ready()
    prompt.enter("damage odile 3")
    prompt.enter("damage odile 1d6")
    if ending == "kill -9":
        prompt.process.kill(signal.SIGKILL)
    else:
        prompt.process.ptyproc.fileobj.close()
    prompt.process.wait()
    if ending == "closed terminal":
        assert not list(tmp_path.glob("*-wal"))
    journal.ok("expect odile hp=8")
    journal.ok("check")


def test_with_no_campaign_it_says_how_to_start_one(journal, tmp_path):
    done = journal("play")
    assert done.status == 1
    assert "journal init TITLE --system" in done.err
    assert not list(tmp_path.iterdir())


def test_from_a_pipe_each_line_is_recorded_and_a_failure_sets_the_status(campaign, journal):
    gm = campaign()
    done = journal("play", stdin="odile damage 1\nnobody spot\nodile damage 2\n")
    assert done.status == 1
    assert "\x1b" not in done.out
    gm("expect odile hp=8")
