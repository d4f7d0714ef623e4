import subprocess
import sys

PROGRAM = """
from campaign_journal.journal.rules.events import ACTIONS, Rider
from campaign_journal.journal.torg import GAME

at_once = set(ACTIONS)
GAME.load_actions("torg")
later = [ACTIONS[kind] for kind in ACTIONS.keys() - at_once]
assert later
assert not [one for one in later if issubclass(one, Rider)]
"""


def test_chapters_load_on_demand_but_riders_at_once():
    subprocess.run([sys.executable, "-c", PROGRAM], check=True)
