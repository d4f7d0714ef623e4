"""Single commands in a real terminal: questions, colour, wrapping and progress."""

import sys

import pytest

from campaign_journal.cli.terminal import Screen, columns
from campaign_journal.projections.page import Row


def test_further_dice_are_asked_for_by_their_meaning(campaign, terminal):
    gm = campaign()
    shell = terminal("san", "odile", "1/2d4", "--dice", "67")
    shell.sees("Sanity loss for Odile (2D4; Enter to roll):")
    shell.process.send("9\r")
    shell.sees("cannot show 9")
    shell.process.send("combat end\r")
    shell.sees("A die is still needed.")
    shell.process.send("1 4\r")
    shell.sees("INT test for Odile, 75")
    shell.process.send("90\r")
    assert shell.finish() == 0
    gm("expect odile san=55 insanity=none")
    assert "\x1b[" in shell.raw


def test_ctrl_c_at_a_question_writes_nothing(campaign, terminal):
    gm = campaign()
    shell = terminal("san", "odile", "1/1d6", "--dice", "67", NO_COLOR="1")
    shell.sees("Sanity loss for Odile")
    shell.process.sendintr()
    assert shell.finish() == 130
    gm("expect odile san=60")
    assert "\x1b" not in shell.raw


@pytest.mark.parametrize(
    ("answer", "status", "dead"), [("", 1, "no"), ("r", 0, "yes"), ("k", 0, "no")]
)
def test_a_correction_that_kills_is_confirmed_first(campaign, terminal, answer, status, dead):
    gm = campaign("coc", "damage odile 2 --label blow\nroll odile spot 27")
    shell = terminal("amend", "blow", "--", "damage", "odile", "20")
    shell.sees("Write this correction? (r/k/d; Enter cancels):")
    assert "in conflict" in shell.text
    shell.process.send(answer + "\r")
    assert shell.finish() == status
    gm(f"expect odile dead={dead}")


def test_a_correction_that_revives_is_confirmed_at_the_prompt(campaign, terminal):
    gm = campaign("coc", "damage odile 20")
    prompt = terminal("play").ready()
    prompt.enter("void last")
    assert "Write this correction?" in prompt.current
    prompt.enter("oui")
    gm("expect odile dead=no")
    assert "dead" not in prompt.below


def test_lines_wrap_between_words_at_80_columns(campaign, terminal):
    campaign()
    shell = terminal("note", "the lighthouse keeper " * 12)
    assert shell.finish() == 0
    assert shell.text.split().count("lighthouse") == 12
    assert len(shell.text.strip().split("\n")) >= 4


def test_wide_letters_count_for_two_columns():
    lines = list(Screen(colour=False, width=40).lines([Row("灯台 守の 日記 " * 12)]))
    assert max(map(columns, lines)) <= 40 < sum(map(len, lines))
    assert columns("灯台") == columns("cafe\u0301") == 4


def test_a_long_replay_shows_its_progress_then_clears_it(campaign, terminal):
    gm = campaign()
    with gm.console.scripting():
        gm("round\n" * 1000)
    anything_is_long = (
        "from campaign_journal.journal import replay; replay.LONG = 0;"
        "from campaign_journal.cli.main import main; main()"
    )
    shell = terminal("-c", anything_is_long, "check", program=sys.executable)
    assert shell.finish() == 0
    assert "Replaying [" in shell.raw
    assert "Replaying" not in shell.text
