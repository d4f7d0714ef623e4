"""Copies, presence, possessions and money work the same in both games."""

import pytest
from game_master import GameMaster

SHEETS = {
    "coc": "str=50 con=50 siz=50 dex=50 pow=50 luck=50 brawl=40",
    "torg": "dexterity=8 mind=7 spirit=8 strength=9 dodge=1",
}
WEAPONS = {"coc": "skill=brawl damage=1d6", "torg": "skill=melee damage=+2"}
TESTS = {"coc": "dex", "torg": "dexterity"}


@pytest.fixture(params=SHEETS)
def system(request):
    return request.param


@pytest.fixture
def gm(system):
    return GameMaster(f"""
        init Test --system {system}
        add Odile {SHEETS[system]} cash=20
        add Barnaby {SHEETS[system]}
        add Thug {SHEETS[system]} --npc
    """)


def party(gm):
    return [who["name"] for who in gm.campaign.state.party]


def test_five_mooks_take_one_line_weapons_included(gm, system):
    gm(f"weapon thug Cosh {WEAPONS[system]}\nitem thug robe\nadd Cultist --like thug --count 5")
    gm("add Cultist armor=3 --like thug --count 2")
    for n in range(1, 8):
        gm(f"expect cultist-{n} npc=yes item:robe=1 armor={3 if n > 5 else 0}")
    gm("attack cultist-5 odile --with cosh")
    assert party(gm) == ["Odile", "Barnaby"]


def test_a_copy_has_a_life_of_its_own(gm):
    gm("add Cultist --like thug --count 2\ndamage cultist-1 40\nset thug armor=2")
    gm("expect cultist-2 dead=no armor=0")
    assert "No entry has changed it" in gm("why cultist-2 dead")


def test_a_copy_does_not_inherit_what_befell_its_model(gm, system):
    gm(f"roll thug {TESTS[system]} 5\ndamage thug 40\nset thug dead=yes\nadd Fresh --like thug")
    gm("expect fresh dead=no last=none")
    gm(f"expect fresh {'hp=10' if system == 'coc' else 'shock=0 ko=no'}")
    gm.refuses(f"{'luck' if system == 'coc' else 'possibility'} fresh", "has made no")


def test_a_copied_hero_has_a_hand_of_their_own_and_no_injury():
    gm = GameMaster(f"init Test --system torg\nadd Kaya {SHEETS['torg']}\nact")
    gm("draw kaya\ndamage kaya 29\ndefeat kaya 36 --injury dexterity\nadd Twin --like kaya")
    gm("expect twin hand=4 cosm=1 wounds=0 dexterity=8 dodge=9 max-wounds=3")


def test_a_correction_of_the_model_reaches_its_copies(gm, system):
    gm(f"add Cultist --like thug --count 2\namend 4 -- add Thug {SHEETS[system]} armor=4 --npc")
    gm("expect cultist-2 armor=4")


def test_all_leaves_out_the_absent_and_the_retired(gm):
    gm("away barnaby\nitem all lamp\nexpect odile item:lamp=1\nexpect barnaby item:lamp=0 away=yes")
    gm.refuses("away barnaby", "would change nothing")
    gm("back all\nretire odile")
    assert party(gm) == ["Barnaby"]
    assert "Odile" not in gm("status")
    gm("back odile\nexpect odile retired=no")
    gm.refuses("back odile", "would change nothing")


def test_items_are_gained_given_lost_and_audited(gm):
    gm('item odile "Oil Lamp" --count 3 --for "the shop"\ngive odile barnaby lamp --count 2')
    gm("item barnaby lamp --lose\nexpect all item:oil-lamp=1")
    gm.refuses("give odile barnaby lamp --count 2", "has 1 Oil Lamp, and this takes 2")
    gm.refuses("give odile odile lamp", "two different characters")
    gm.refuses("item odile rope --lose", "has no “rope”")
    assert "Oil Lamp" in gm("sheet barnaby")
    audit = gm("why odile item:lamp")
    assert "the shop" in audit
    assert "gives Oil Lamp ×2 to Barnaby" in audit


def test_a_gift_conflicts_once_the_thing_was_never_had(gm):
    gm("item odile lamp --label found\ngive odile barnaby lamp\nvoid found")
    gm("expect campaign conflicts=1\nexpect barnaby item:lamp=0")
    gm("stand --all\nexpect barnaby item:lamp=1\nexpect odile item:lamp=0")


def test_money_is_counted_to_the_cent(gm):
    gm("pay odile 0.10\npay odile 0,20\npay odile $4.70 --to barnaby\npay barnaby -10")
    gm("expect odile cash=15\nexpect barnaby cash=14.70")
    gm.refuses("pay odile 15.01", "has 15 in cash, and this takes 15.01")
    gm.refuses("pay odile lots", "not a sum of money")
    gm("pay odile 15\nexpect odile cash=0")


def test_nobody_pays_themselves(gm):
    gm.refuses("pay odile 5 --to odile", "two different characters")
    gm("pay all 5 --to barnaby\nexpect odile cash=15\nexpect barnaby cash=5")
