"""Plain dice, several rounds at once, and copies as a group."""

import pytest
from game_master import GameMaster

from commands import SYSTEMS


@pytest.fixture(params=SYSTEMS)
def gm(request):
    return GameMaster(f"init T --system {request.param}\noption dice=table\nadd Ana cash=9")


def test_dice_are_thrown_and_corrected_like_any_other(gm):
    assert "2D6+1 · rolled 3+4 · total 8" in gm("dice 2d6+1 3+4")
    gm("amend last --dice 12")
    assert "total 13" in gm("log")
    assert "1D100 · total 42" in gm("dés d% 42")
    gm.refuses("dice 2d6 13", "from 2 to 12")
    gm.refuses("dice 7", "holds no die")
    gm("dice 1d4\nexpect campaign owed=1")


def test_several_rounds_pass_at_once(gm):
    gm("round\nround 5\nexpect campaign round=6")
    gm.refuses("round 0", "1")


def test_copies_are_a_group_without_their_model_or_their_dead(gm):
    gm("add Thug --npc\nadd Thug --like thug --count 3\nset thug-2 dead=yes\nset thug* cash=4")
    assert [gm.read(who, "cash") for who in ("thug", "thug-1", "thug-2", "thug-3")] == [0, 4, 0, 4]
    gm("set all,thu* cash=1\nexpect ana,thug-3 cash=1")
    gm.refuses("rename thug* Bob", "is a group")
    gm.refuses("set ghoul* cash=1", "No character")
