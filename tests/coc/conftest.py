import pytest
from game_master import GameMaster


@pytest.fixture
def gm():
    """Two investigators of 12 HP and 60 SAN, and a foe. The engine rolls nothing unasked."""
    return GameMaster(
        """
        init T --system coc
        option dice=table
        add Ana str=50 con=60 siz=60 dex=70 int=60 pow=60 edu=60 luck=50 brawl=50 handgun=50
        add Bob str=50 con=60 siz=60 dex=50 int=60 pow=60 edu=60 luck=50
        add Brute str=50 con=60 siz=60 dex=60 pow=85 brawl=50 --npc
        """
    )
