import pytest
from game_master import GameMaster
from systems import WINDOWS
from terminal import Terminal

INVESTIGATOR = "str=40 con=60 siz=55 dex=65 app=50 int=75 pow=60 edu=80 luck=45"
GAMES = {
    "coc": f"""
        add Odile {INVESTIGATOR} spot-hidden=60 climb=30 handgun=55
        add Barnaby {INVESTIGATOR} listen=40
        add Cultist str=60 con=50 siz=70 dex=50 brawl=40 --npc
        weapon odile revolver skill=handgun damage=1d10 range=15 ammo=6
        session start --label opening
        """,
    "torg": """
        add Kaya charisma=7 dexterity=9 mind=8 spirit=9 strength=7 armor=2 dodge=2 fire-combat=3 reality=2
        add Brute charisma=5 dexterity=7 mind=5 spirit=8 strength=10 dodge=1 max-wounds=2 --npc
        weapon kaya carbine skill=fire-combat damage=13
        session start
        """,
}


def opening(system, language="en"):
    return f'init "The Salt House" --system {system} --lang {language}\n{GAMES[system]}'


@pytest.fixture
def table():
    """`table("coc", "more lines")`: a campaign in memory."""
    return lambda system="coc", more="", language="en": GameMaster(opening(system, language) + more)


@pytest.fixture
def campaign(tmp_path):
    """The same in `campaign.journal`. What it returns stands for another terminal."""
    opened = []

    def start(system="coc", more="", language="en"):
        location = str(tmp_path / "campaign.journal")
        opened.append(GameMaster(opening(system, language) + more, location))
        return opened[-1]

    yield start
    for gm in opened:
        gm.console.close()


@pytest.fixture
def terminal(tmp_path):
    if WINDOWS:
        pytest.skip("needs POSIX: a pseudo-terminal")
    opened = []

    def start(*arguments, **settings):
        opened.append(Terminal(tmp_path, *arguments, **settings))
        return opened[-1]

    yield start
    for one in opened:
        one.process.close(force=True)
