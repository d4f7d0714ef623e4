import pytest
from game_master import GameMaster
from torg_playbook import CAST


@pytest.fixture
def gm():
    """Two heroes and two threats at the start of an act. The engine rolls nothing unasked."""
    return GameMaster(CAST + "act One")


@pytest.fixture
def dealer():
    """The same before any act, with the engine dealing the cards."""
    return GameMaster(CAST + "option cards=engine")
