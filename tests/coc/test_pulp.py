import json
from pathlib import Path

import pytest
from game_master import ROOT, GameMaster

OWN = """
[archetypes.Daredevil]
core = "DEX|CON"
skills = ["Climb", "Jump", "Fighting"]

[talents."Owl eyes"]
bonus = ["Spot Hidden"]
"""
ARRAY = "str=90 con=80 siz=70 dex=60 app=60 int=50 pow=50 edu=40 luck=50"


@pytest.fixture
def pulp(gm):
    gm("option pulp=yes")
    return gm


def test_H1_heroes_have_twice_the_hit_points(pulp):
    pulp("expect ana hp=24 hero=yes\nexpect brute hp=12\nadd Cy con=55 siz=52\nexpect cy hp=21")
    pulp("add Boss con=50 siz=50 hero=yes --npc\nadd Kid con=50 siz=50 hero=no")
    pulp("expect boss max-hp=20\nexpect kid max-hp=10\noption pulp=no\nexpect ana hp=12 hero=no")


def test_H1_each_part_may_be_taken_or_left(gm):
    gm("option pulp=yes pulp-wounds=no\nexpect ana hp=12\nsan ana 2/2 90\nluck ana --halve")
    gm("option pulp=no pulp-wounds=yes\nexpect ana hp=24\nsan ana 2/2 90")
    gm.refuses("luck ana --halve", "option pulp-luck=yes")


@pytest.mark.parametrize(
    ("blows", "sheet"),
    [
        ("damage ana 12 20", "hp=12 major-wound=no prone=no unconscious=no"),
        ("damage ana 12 90", "hp=12 unconscious=yes"),
        ("damage ana 24", "dead=yes"),
        ("set ana hp=12\ndamage ana 12", "hp=0 dying=yes"),
        ("set ana hp=5\ndamage ana 11", "hp=0 dying=no unconscious=yes"),
    ],
)
def test_H2_a_hero_s_wounds(pulp, blows, sheet):
    pulp(f"{blows}\nexpect ana {sheet} owed=0")


def test_H3_a_hero_s_healing(pulp):
    pulp(
        "damage ana 11\ndamage ana 9\nset bob medicine=50\nfirst-aid bob ana 20,3\nexpect ana hp=7"
    )
    pulp("medicine bob ana 5\nexpect ana hp=11\nrest ana 3d\nexpect ana hp=17")


def test_H4_luck_comes_back_with_each_session(pulp):
    pulp("session start --dice 51,7,50,7\nexpect ana luck=67\nexpect bob luck=62")
    assert "Luck 50 → 67" in pulp("note Dawn\nrecap")
    pulp("set ana luck=95\naway bob\nsession start --dice 10,10\nexpect ana luck=99")
    pulp("roll ana climb 25\nluck ana\ndevelop ana\nexpect campaign owed=0")


def test_H5_ten_luck_cancels_a_fumble_or_a_malfunction(pulp):
    pulp("attack ana brute 100,90\nluck ana --cancel\nexpect ana luck=40 last=failure")
    assert "--cancel" in pulp("weapon ana revolver\nshoot ana brute 100")
    pulp("luck --cancel\nexpect ana luck=30 jammed:revolver=no ammo:revolver=5")
    pulp("roll ana climb 100")
    pulp.refuses("luck ana --cancel", "no melee fumble")


def test_H6_a_halved_loss_takes_the_tally_and_the_madness_with_it(pulp):
    assert "for 16 Luck" in pulp("san ana 8/8 90,20,3,3,3\nexpect ana insanity=temporary")
    pulp("luck ana --halve\nexpect ana san=56 san-today=4 insanity=none luck=34")
    pulp.refuses("luck ana --halve", "no longer holds")
    pulp("undo\nexpect ana san=52 insanity=temporary luck=50")
    pulp.refuses("luck bob --halve", "no loss")
    pulp("set bob luck=5\nsan bob 3/3 90")
    pulp.refuses("luck bob --halve", "this takes 6")


def test_H7_twenty_luck_heals(pulp):
    pulp.refuses("rally ana 4", "not hurt")
    pulp("damage ana 9\nrally ana 4\nluck ana --heal --dice 2\nexpect ana hp=21 luck=10")
    pulp.refuses("rally ana 4", "this takes 20")
    assert "rally" not in pulp("damage bob 11")
    assert "rally bob" in pulp("damage bob 1")


@pytest.mark.parametrize(
    "death",
    ["damage ana 30", "set ana hp=0 dying=yes\ncon ana 90", "set ana hp=0 dying=yes\ntime +1h"],
)
def test_H8_all_their_luck_cheats_death(pulp, death):
    pulp(f"{death}\nexpect ana dead=yes\nluck ana --survive --dice gain=3")
    pulp(
        "expect ana dead=no dying=no hp=4 luck=0 unconscious=yes\nscene\nexpect ana unconscious=no"
    )


def test_H8_it_takes_thirty(pulp):
    assert "--survive" not in pulp("set ana luck=29\ndamage ana 30")
    pulp.refuses("luck ana --survive", "this takes 30")


def test_H9_villains_lieutenants_and_mooks(pulp):
    pulp("set brute role=villain\nadd Aide pow=55 role=lieutenant --npc")
    pulp("expect brute luck=85\nexpect aide luck=27\nadd Goon con=50 siz=50 role=mook --npc")
    pulp("damage goon 4\nexpect goon unconscious=no\ndamage goon 1\nexpect goon unconscious=yes")
    assert "penalty" not in pulp("maneuver ana brute knock out 20,90")
    pulp("expect brute unconscious=yes hp=11")


def test_H10_a_villain_attacks_again_and_hides_behind_a_mook(pulp):
    pulp("set brute role=villain\nadd Goon role=mook --npc\ncombat start brute,bob")
    pulp.refuses("press brute", "has not attacked")
    assert "Next: Brute" in pulp("attack 90,90\npress brute\nexpect brute luck=75")
    pulp("damage brute 5")
    pulp.refuses("luck brute --shield bob", "no mook")
    pulp("luck brute --shield goon\nexpect brute hp=12 luck=0\nexpect goon unconscious=yes")


def test_H11_creation(pulp):
    pulp("create Cy --age 70 --occupation doctor medicine=120 --dice 9,9,9,9,9,9,9,9,12")
    pulp("expect cy luck=90 str=45 app=45 edu=75 mov=7 hp=24 medicine=120 owed=0")
    pulp(f"age cy 10\nexpect cy str=45 mov=7\ncreate Di --age 30 --occupation doctor {ARRAY}")
    pulp("option pulp-creation=no")
    pulp.refuses(f"create Ed --age 30 --occupation doctor {ARRAY}", "not 460")


def test_H12_H13_an_archetype_and_a_talent_from_the_keeper_s_file(pulp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cthulhu.toml").write_text(OWN, "utf-8")
    pulp(
        "create Cy --age 30 --occupation doctor --archetype dare climb+=60 --dice 9,9,9,6,9,9,9,9,9"
    )
    pulp("expect cy dex=95 archetype=Daredevil archetype-points=40 personal-points=150")
    pulp("points cy brawl+=50\nexpect cy brawl=75 archetype-points=0")
    pulp.refuses("create Di --age 30 --occupation doctor --archetype mystic", "No archetype")
    pulp('talent cy owl\nroll cy spot 20/90\nexpect cy talents="Owl eyes" tick:spot=yes')
    pulp("roll cy spot 80/90\npush cy 70/90")  # still one bonus die


def test_H11_H12_the_interview_asks_for_an_archetype_and_no_toll_of_age(
    pulp, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("cthulhu.toml").write_text(OWN, "utf-8")
    asked, answers = [], ["Cy", "70", "doctor", "dare", "1", "climb+=100"]
    pulp("option dice=engine")
    pulp.console.interactive = True
    pulp.console.ask = lambda question: (
        asked.append(question),
        "".join(answers[len(asked) - 1 :][:1]),
    )[1]
    pulp("create\nexpect cy archetype=Daredevil climb=120 archetype-points=0 hero=yes")
    assert not [question for question in asked if "Age takes" in question]


def test_H13_what_talents_do_and_how_many(pulp):
    pulp("talent ana Mend healing=3 luck=1d4\ntalent ana Nerve price=10\naway bob")
    pulp.refuses("talent ana Third", "2 talents at most")
    pulp("damage ana 9\nrest ana 2d\ntalent ana nerve --use\nexpect ana hp=21 luck=40")
    pulp("session start --dice 10,1,4\nexpect ana luck=50")
    pulp("talent ana mend --lose\nexpect ana talents=Nerve\noption talents=1")
    pulp.refuses("talent ana Mend", "1 talent at most")


def test_H1_an_import_recognises_a_hero(gm, tmp_path):
    (tmp_path / "party.csv").write_text("name,con,siz,hp\nCy,50,60,22\nDi,50,60,11\n", "utf-8")
    assert gm.run(["import", str(tmp_path / "party.csv")]).count("Pulp hero") == 1
    gm("expect cy hero=yes max-hp=22\nexpect di hero=no\nset cy con=60\nexpect cy max-hp=24")
    system = {
        "characteristics": {"con": {"value": 50}, "siz": {"value": 50}},
        "flags": {"mythosHardened": True},
        "sanityLossEvents": [{"type": "Corpses", "immunity": True}],
    }
    items = [{"type": "talent", "name": "Nerve"}, {"type": "archetype", "name": "Rover"}]
    actor = {"name": "Ed", "type": "character", "system": system, "items": items}
    (tmp_path / "ed.json").write_text(json.dumps(actor), "utf-8")
    gm.run(["import", str(tmp_path / "ed.json")])
    gm("expect ed hero=yes hp=20 talents=Nerve archetype=Rover hardened=yes immune=Corpses")


def test_the_example_gives_every_die_and_plays_pulp():
    gm = GameMaster((ROOT / "examples" / "zeppelin.txt").read_text("utf-8"))
    gm("expect campaign owed=0 conflicts=0")
    assert not any(die.engine for event in gm.campaign.events() for die in event.dice)
    rules = {effect.rule for record in gm.campaign.index.records() for effect in record.effects}
    assert rules >= {"H1", "H4", "H5", "H6", "H7", "H8", "H9", "H10", "H12", "H13", "X7", "F12"}


def test_F11_a_bare_spend_is_for_whoever_it_serves(pulp):
    pulp("add Baron --like brute role=villain luck=70\nadd Mook --like brute role=mook")
    pulp("combat start all,baron,mook\nattack baron bob --dodge 100,90")
    pulp("luck --cancel\nexpect baron luck=60\npress\nexpect baron luck=50")
    pulp("attack ana baron --dodge 40,90,2\nluck --shield mook\nexpect baron luck=0 hp=12")
    pulp("damage bob 10\nluck --heal --dice gain=2\nrally 3\nexpect bob hp=19 luck=10")
    pulp("san ana 4/4 90\nroll bob listen 90\nchance --moitié\nexpect ana san=58")
    pulp.refuses("luck --halve", "already been spent")


def test_H4_nothing_promises_a_check_for_luck(pulp):
    pulp("session start\nroll ana climb 25\nluck\ndamage ana 3\nrally ana 1")
    assert "May improve" not in pulp("recap")
    assert "development check" not in pulp("option luck-recovery=always\nexperience ana")
    assert "development check" in pulp("option pulp-luck=no\nexperience ana")
