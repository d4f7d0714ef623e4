"""A misspelt key, a value of the wrong type and a renamed input each fail."""

import re
import subprocess
import sys

import pytest
from declared import Undeclared
from game_master import ROOT

from campaign_journal.journal.coc import Roll
from campaign_journal.journal.coc.keys import ARM, RUNNER
from campaign_journal.journal.rules.events import ACTIONS
from campaign_journal.journal.rules.game import load_game
from campaign_journal.projections.recap.witness import Beat


def play(keeper, monkeypatch, body):
    """Play a rule that seems to come from outside the tests."""
    rule = {}
    source = f"def apply(self, table):\n who = table.character(self.who[0])\n {body}"
    exec(compile(source, "rule.py", "exec"), rule)
    monkeypatch.setattr(Roll, "apply", rule["apply"])
    keeper("roll odile spot")


@pytest.mark.parametrize("key", ["uncosncious", "_runer", "_wepon:knife", "amo:knife"])
@pytest.mark.parametrize(
    "use",
    ["who[{}]", "who.get({})", "{} in who", "table.set(who, {}, 1)", "table.change(who, {}, 1)"],
)
def test_a_rule_may_not_use_an_undeclared_key(keeper, monkeypatch, use, key):
    with pytest.raises(Undeclared, match=key):
        play(keeper, monkeypatch, use.format(repr(key)))


def test_a_skill_of_the_users_own_needs_no_declaration(keeper):
    keeper("set odile juggling=30")
    assert keeper.read("odile", "juggling") == 30


def test_outside_the_tests_a_game_may_keep_undeclared_keys():
    program = """
from campaign_journal.journal.coc import Roll
from game_master import GameMaster
Roll.apply = lambda self, table: table.change(table.campaign, "_embers", 2)
gm = GameMaster("init T --system coc\\nadd Odile\\nroll odile spot")
print(gm.campaign.state.campaign["_embers"])
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT / "tests", capture_output=True, text=True
    )
    assert done.stdout.strip() == "2", done.stderr


def test_a_key_is_a_plain_string_when_the_rules_run():
    assert [(type(key), key) for key in (RUNNER, ARM + "axe")] == [
        (str, "_runner"),
        (str, "_weapon:axe"),
    ]


def test_a_recap_fails_on_an_input_that_the_action_lacks():
    beat = Beat(1, "", Roll(who=("@odile",), skills=("climb",), lowest=True))
    assert beat.input("lowest") is True
    assert beat.input("lowest", "push") is None
    with pytest.raises(AttributeError):
        beat.input("least")


def test_each_input_that_a_recap_names_belongs_to_an_action():
    for system in ("coc", "torg"):
        load_game(system).load_actions(system)
    known = {name for action in ACTIONS.values() for name in (*action.model_fields, *vars(action))}
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("projections/**/*.py"))
    named = set(re.findall(r"""\.(?:given|input)\(["'](\w+)""", source))
    assert "lowest" in named
    assert named <= known
