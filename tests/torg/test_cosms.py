import pytest


@pytest.fixture
def gm(gm):
    gm("""
        set kaya home="Core Earth"
        set tomas home=terre-vivante
        weapon kaya Rifle skill=fire-combat damage=13 tech=22
        weapon kaya Laser skill=fire-combat damage=14 tech=25
        weapon kaya Spear skill=melee damage=+2 tech=5
    """)
    return gm


def test_Z1_a_cosm_holds_until_another_is_named(gm):
    assert "Living Land · dominant zone · Magic 1, Social 7, Spirit 24, Tech 6" in gm(
        "scene --cosm living"
    )
    gm("scene Next\nact Two\nexpect campaign cosms=living-land zone=dominant")
    gm("scene --zone pure\nexpect campaign cosms=living-land zone=pure\nscene --cosm none")
    assert "Living Land" not in gm("status")


def test_Z1_a_mixed_zone_takes_the_higher_of_each_axiom(gm):
    assert "mixed zone · Magic 24, Social 23, Spirit 18, Tech 23" in gm(
        "act --cosm aysle,core-earth"
    )
    gm.refuses("scene --cosm aysle --zone mixed", "two cosms")
    gm.refuses("scene --cosm aysle,orrorsh --zone pure", "two cosms")
    gm.refuses("scene --cosm orrosh", "Orrorsh")


def test_Z1_axioms_can_be_changed_and_a_cosm_made_up(gm):
    gm("axioms pan-pacifica spirit=10\naxioms Akasha magic=4 social=27 spirit=6 tech=29")
    assert "Social 27, Spirit 10, Tech 29" in gm("scene --cosm akasha,pan")
    gm.refuses("axioms Marketplace tech=24", "no cosm")


@pytest.mark.parametrize(
    ("cosm", "weapon", "highest"),
    [
        ("living-land", "spear", 0),
        ("living-land", "rifle", 1),
        ("cyberpapacy", "laser", 1),
        ("living-land", "laser", 4),
        ("living-land,core-earth", "rifle", 0),
        ("none", "laser", 0),
    ],
)
def test_Z2_the_faces_that_disconnect(gm, cosm, weapon, highest):
    gm(f"scene --cosm {cosm}")
    for face in (1, 2, 4, 5):
        gm(f"attack kaya brute --with {weapon} {face} --dn 30")
        assert gm.read("kaya", "disconnected") == (face <= highest)
        gm("undo")


def test_Z2_a_possibility_saves_the_action_and_not_the_link(gm):
    gm("scene --cosm living-land\nattack kaya brute --with laser 3\npossibility kaya 2,1")
    gm("expect kaya disconnected=yes last=good possibilities=2\nroll kaya dodge 3")
    gm.refuses("possibility kaya 5", "disconnected")


@pytest.mark.parametrize(
    "line",
    [
        "roll kaya science 1 --axiom tech=21",
        "cast kaya faith Ward 1",
        "power kaya Ward skill=faith spirit=9\ncast kaya faith ward 1",
        "perk kaya Sleek effect=dodge+1 cosm=aysle\nroll kaya dodge 1",
    ],
)
def test_Z2_tools_powers_and_perks_contradict_too(gm, line):
    gm(f"axioms tharkold tech=20\nscene --cosm tharkold\n{line}\nexpect kaya disconnected=yes")


def test_Z3_what_is_above_the_zone_stops_working(gm):
    gm("armor kaya Vest bonus=2 tech=22\nperk kaya Plated effect=toughness+1 tech=24")
    gm("scene --cosm living-land\ndisconnect kaya")
    gm.refuses("attack kaya brute --with rifle 15", "Rifle does not work here")
    gm.refuses("cast kaya faith Ward 15 --axiom spirit=25", "does not work here")
    assert "against toughness 7" in gm("damage kaya 1")
    gm("attack kaya brute --with spear 2\nreconnect kaya 20+5")
    assert "against toughness 10" in gm("damage kaya 1")


@pytest.mark.parametrize(
    ("place", "total"), [("aysle,orrorsh", 10), ("aysle", 6), ("aysle --zone pure", 2)]
)
def test_Z4_the_zone_weighs_on_reconnection(gm, place, total):
    gm(f"scene --cosm {place}\ndisconnect kaya\nreconnect kaya 11\nexpect kaya total={total}")


def test_Z4_a_1_reconnects_for_an_add(gm):
    gm("disconnect tomas\nreconnect tomas 1\nexpect tomas disconnected=yes reality=12")
    gm("scene --cosm aysle\nreconnect tomas 1\nexpect tomas disconnected=no reality=11")


@pytest.mark.parametrize(("face", "cut_off"), [(4, "yes"), (5, "no"), (20, "no")])
def test_Z5_a_surge_tests_whoever_carries_a_contradiction(gm, face, cut_off):
    gm(f"scene --cosm living-land\ncombat start\ndrama --heroes surge --dice kaya={face}")
    gm(f"expect kaya disconnected={cut_off}\nexpect campaign owed=0")


def test_Z6_the_nile_empire(gm):
    gm("scene --cosm nile\nexpect kaya hand=5 discards-due=0\nroll kaya dodge 5")
    gm("possibility kaya 12\npossibility kaya 15\nexpect kaya total=18 possibilities=1")
    gm.refuses("possibility kaya 19", "already spent")
    gm("amend last --dice 11\nexpect kaya total=15\nscene --cosm aysle\nexpect kaya discards-due=1")


def test_Z6_the_living_land(gm):
    gm("scene --cosm living-land\ncombat start\ndrama --approved attack")
    assert "damage 10+3 = 13" in gm("attack tomas brute unarmed --all-out 11,3")
    assert "rolled 9, Up 8" in gm("damage kaya 29\ndefeat kaya 9,8")


@pytest.mark.parametrize(("die", "left"), [("11", 2), ("18", 1), ("20+16", 0)])
def test_Z6_orrorsh_weakens_a_soak(gm, die, left):
    gm(f"scene --cosm orrorsh\ndamage kaya 19\nsoak kaya {die}\nexpect kaya wounds={left} shock=0")


def test_Z6_corruption(gm):
    gm.refuses("corruption kaya 2", "Orrorsh")
    gm("scene --cosm orrorsh\ncorruption kaya 15\ncorruption kaya 2\nexpect kaya charisma=6")


def test_Z6_aysle(gm):
    gm("set kaya conjuration=1\nscene --cosm aysle\ncast kaya conjuration Bolt 11 --shock 3")
    gm("expect kaya total=13 shock=3")
    gm.refuses("cast kaya faith Ward 11 --shock 1", "magic only")
    assert "enchanted" in gm("cast kaya conjuration Bolt 20+20+20+1")


def test_Z6_the_cyberpapacy(gm):
    gm("set kaya conjuration=1\nscene --cosm cyberpapacy\ncast kaya conjuration Bolt 1,4")
    gm("expect kaya shock=6 disconnected=no\ncast kaya faith Ward 1\nexpect kaya disconnected=yes")


def test_Z6_pan_pacifica(gm):
    gm.refuses("breathe kaya --wound", "Pan-Pacifica")
    gm("scene --cosm pan\nset kaya shock=7\nbreathe kaya --wound\nexpect kaya shock=0 wounds=1")
    gm("effect kaya hand-size+1 --act\nscene\nexpect kaya hand=5\nact\nexpect kaya discards-due=1")


def test_Z6_tharkold(gm):
    gm("scene --cosm tharkold\nset kaya shock=3\nattack kaya brute fire --damage 17 11")
    gm("expect kaya shock=2\ninteract kaya brute intimidation 11 --effect stymied --approved")
    gm("expect kaya hand=6 discards-due=1\ndiscard kaya\nexpect kaya hand=5 discards-due=0")


def test_Z6_core_earth(gm):
    gm.refuses("combat start --outmatched", "Core Earth")
    gm("scene --cosm core-earth\ncombat start --outmatched\nexpect kaya hand=3 pool=1")
    assert "Glory" in gm("critical-moment kaya --glory")


def test_Z1_a_forgotten_cosm_is_amended_in(gm):
    gm("scene Jungle --label in\nattack kaya brute --with rifle 1\namend in --cosm living-land")
    gm("expect kaya disconnected=yes\namend in --cosm core-earth\nexpect kaya disconnected=no")


def test_Z5_a_power_counts_in_a_surge_as_it_does_in_a_test(gm):
    gm("set kaya home=aysle\npower kaya Bless skill=faith\nscene --cosm tharkold\ncombat start")
    gm("drama --heroes surge --dice surge=1\nexpect kaya disconnected=yes")


def test_Z2_a_home_that_is_no_cosm_is_pointed_out(gm):
    assert "no known cosm: Core Earth?" in gm("set kaya home=cor-erth")
    assert "no known cosm: Aysle?" in gm("add Ylva home=aisle")
    assert "no known" not in gm("set kaya home=Chicago\nscene --cosm aysle\nset kaya home=nile")
    assert "no known cosm" in gm("set kaya home=Chicago")
