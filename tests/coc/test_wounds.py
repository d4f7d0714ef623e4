import pytest

DYING = "damage barnaby 6\ndamage barnaby 7"
STABILISED = f"{DYING}\nfirst-aid odile barnaby 10"


@pytest.mark.parametrize(
    ("damage", "then"),
    [
        (6, "hp=7 major-wound=no prone=no"),
        (7, "hp=6 major-wound=yes prone=yes"),
        (13, "hp=0 dying=yes dead=no"),
        (14, "hp=0 dead=yes"),
    ],
)
def test_W1_one_blow(keeper, damage, then):
    keeper(f"damage barnaby {damage} --dice con=10\nexpect barnaby {then}")


def test_W1_half_of_an_even_maximum_asks_for_con(keeper):
    keeper("add Ada con=60 siz=60\ndamage ada 5\nexpect ada major-wound=no owed=0")
    keeper("undo\ndamage ada 6\nexpect ada major-wound=yes owed=1")


def test_W1_after_armour(keeper):
    keeper("set barnaby armor=2\ndamage barnaby 2\nexpect barnaby hp=13")
    keeper("damage barnaby 2d6 4+4\nexpect barnaby hp=7 major-wound=no")
    keeper("damage barnaby 2 --ignore-armor\nexpect barnaby hp=5")


def test_W1_death_at_the_maximum(keeper):
    keeper("option instant-death=at-max\ndamage odile 10 10\ndamage barnaby 13")
    keeper("expect odile dead=no\nexpect barnaby dead=yes")


@pytest.mark.parametrize(("con", "out"), [(70, "no"), (71, "yes")])
def test_W2_a_major_wound(keeper, con, out):
    keeper(f"damage barnaby 7 {con}\nexpect barnaby prone=yes unconscious={out} last=none")


def test_W2_getting_up(keeper):
    keeper("damage barnaby 7 71")
    keeper.refuses("get-up barnaby", "unconscious")
    keeper("wake barnaby\nget-up barnaby\nexpect barnaby prone=no unconscious=no")


def test_W3_at_zero_with_no_major_wound(keeper):
    keeper("damage barnaby 6\ndamage barnaby 6\nexpect barnaby hp=1 unconscious=no")
    keeper("damage barnaby 6\ntime +2h\nexpect barnaby hp=0 unconscious=yes dying=no dead=no")
    keeper("wake barnaby\nexpect barnaby unconscious=no")
    keeper("undo\nrest barnaby 1d\nexpect barnaby hp=1 unconscious=no")


def test_W3_at_zero_with_an_old_major_wound(keeper):
    keeper(
        "damage barnaby 7 10\ntime +2d\ndamage barnaby 6\nexpect barnaby dying=yes unconscious=yes"
    )
    keeper.refuses("wake barnaby", "dying")


def test_W3_undo_takes_back_all_of_a_blow(keeper):
    keeper(f"{DYING}\nundo\nexpect barnaby hp=7 major-wound=no dying=no unconscious=no prone=no")


def test_W4_a_con_test_each_round(keeper):
    keeper.refuses("con barnaby 10", "not dying")
    keeper(DYING)
    assert "con barnaby" in keeper("round")
    assert "CON test is due" in keeper("status")
    keeper("con barnaby 70\nexpect barnaby dead=no")
    assert "due" not in keeper("status")
    keeper("con barnaby 71\nexpect barnaby dead=yes dying=no")
    keeper("luck barnaby\nexpect barnaby dead=no dying=yes luck=59")


def test_W4_an_hour_without_first_aid(keeper):
    keeper(f"{DYING}\ntime +59min\nexpect barnaby dead=no\ntime +1min\nexpect barnaby dead=yes")


def test_W5_once_for_each_injury_within_the_hour(keeper):
    keeper("damage barnaby 4\ntime +59min\nfirst-aid odile barnaby 31\nexpect barnaby hp=9")
    keeper("first-aid odile barnaby 30\nexpect barnaby hp=10")
    keeper.refuses("first-aid odile barnaby 10", "once for each injury")
    keeper("damage barnaby 2\ntime +1h")
    keeper.refuses("first-aid odile barnaby 10", "last hour")


def test_W5_it_rouses(keeper):
    keeper("damage barnaby 9 90\nfirst-aid odile barnaby 10\nexpect barnaby hp=5 unconscious=no")


def test_W5_stabilised(keeper):
    keeper(f"{STABILISED}\nround\ntime +59min\nexpect barnaby hp=1 stabilised=yes dying=yes")
    assert "due" not in keeper("status")
    assert "con barnaby" in keeper("time +1min")
    keeper("con barnaby 71\nexpect barnaby hp=0 stabilised=no dying=yes dead=no")
    keeper("con barnaby 71\nexpect barnaby dead=yes")


def test_W6_once_for_each_injury_and_hard_after_a_day(keeper):
    keeper("set odile medicine=60\ndamage barnaby 6\ntime +23h59min")
    keeper("medicine odile barnaby 60,3\nexpect barnaby hp=10")
    keeper.refuses("medicine odile barnaby 10,1", "once for each injury")
    keeper("undo\ntime +1min\nmedicine odile barnaby 31\nexpect barnaby hp=7")
    keeper("medicine odile barnaby 30,2\nexpect barnaby hp=9")


def test_W6_it_ends_dying_once_stabilised(keeper):
    keeper(f"set odile medicine=60\n{DYING}")
    keeper.refuses("medicine odile barnaby 10,2", "first aid")
    keeper("first-aid odile barnaby 10\nmedicine odile barnaby 10,2")
    keeper("expect barnaby hp=3 dying=no stabilised=no major-wound=yes")


def test_W7_a_point_a_day_up_to_the_maximum(keeper):
    keeper(
        "damage barnaby 5\nrest barnaby 3d\nexpect barnaby hp=11\nrest barnaby 1w\nexpect barnaby hp=13"
    )


@pytest.mark.parametrize(
    ("dice", "then"),
    [
        ("71", "hp=3 major-wound=yes"),
        ("70,3", "hp=6 major-wound=yes"),
        ("15,3", "hp=6 major-wound=yes"),
        ("14,1+1", "hp=5 major-wound=no"),
        ("--bonus 1 80/60,2", "hp=5 major-wound=yes"),
        ("--penalty 1 80/60", "hp=3"),
    ],
)
def test_W7_a_con_test_each_week(keeper, dice, then):
    keeper("damage barnaby 10 10\nrest barnaby 6d\nexpect barnaby hp=3 owed=0")
    keeper(f"rest barnaby 1d {dice}\nexpect barnaby {then} owed=0")


def test_W7_the_wound_clears_at_half_and_the_days_left_count(keeper):
    keeper("damage barnaby 9 10\nrest barnaby 9d 50,3\nexpect barnaby hp=9 major-wound=no")
