"""What `sheet` prints comes back in."""

import pytest
from game_master import GameMaster

from campaign_journal.journal.importers.entering import enter
from campaign_journal.journal.importers.reading import read_sheets
from campaign_journal.journal.words import speaking

STORIES = {
    "coc": """
        add "Ida Vane" player=Sam occupation=Surveyor age=41 str=75 con=60 siz=65 dex=50 app=45 int=70 pow=50 edu=60
        set ida luck=58 climb=61 brawl=55 handgun=40 tide-lore=30 cash=18 item:rope=2
        weapon ida boathook skill=brawl damage=1d6 db=full
        weapon ida revolver skill=handgun damage=1d10 range=15 ammo=6 malfunction=98
        damage ida 3
        set ida san=41 phobias="still water" traits="Counts her paces: aloud." tick:climb=yes
    """,
    "torg": """
        add "Ida Vane" charisma=7 dexterity=10 mind=8 spirit=8 strength=7 --npc
        set ida armor=2 dodge=2 fire-combat=3 favored=fire-combat cash=120 item:flare=2
        weapon ida Carbine skill=fire-combat damage=13 ap=1 ammo=10
        weapon ida Sabre skill=melee-weapons damage=+3
        set ida shock=2
    """,
}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("system", STORIES)
def test_it_gives_the_same_sheet(system, language):
    first = GameMaster(f"init A --system {system} {STORIES[system]}")
    second = GameMaster(f"init B --system {system}")
    with speaking(language):
        printed = first("sheet ida")
    enter(second.campaign, read_sheets(printed.encode(), second.campaign.game))
    assert second("sheet ida") == first("sheet ida")
