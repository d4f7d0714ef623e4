import pytest


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("fatigued", "shock=5"),
        ("inspiration", "shock=1"),
        ("stymied", "shock=3 stymied=yes"),
        ("flurry", "shock=3 stymied=no"),
        ("setback", "shock=3"),
        ("surge", "shock=3"),
    ],
)
def test_N1_an_effect_falls_on_one_side(gm, effect, expected):
    gm(f"set kaya,brute,mook shock=3\ncombat start brute\ndrama --heroes {effect}")
    gm(f"expect kaya {expected}\nexpect brute shock=3 stymied=no\nround\ndrama --villains {effect}")
    gm(f"expect brute {expected}\nexpect mook shock=3 stymied=no")


def test_N1_fatigue_can_knock_out(gm):
    gm("set mook shock=5\ncombat start\ndrama --villains fatigued\nexpect mook ko=yes")


def test_N1_up_lasts_for_the_round(gm):
    gm("combat start\ndrama --heroes up\nroll kaya dodge 5,6\nexpect kaya total=11")
    gm.refuses("roll brute dodge 5,6", "too many")
    gm("round")
    gm.refuses("roll kaya dodge 5,6", "too many")


def test_N1_the_confused_play_no_pool_card(gm):
    gm("combat start\nturn kaya --pool\nround\ndrama --heroes confused")
    gm.refuses("card kaya second-wind", "confused")
    gm("card kaya 'Ill omen'\nround\ncard kaya second-wind\nexpect kaya pool=0 cosm=0")


def test_N1_approved_actions_need_no_flag(gm):
    gm.refuses("drama --approved attack", "combat start")
    gm("""
        combat start
        drama --first villains --approved taunt,defend
        attack kaya brute fire --damage 1 11
        expect kaya hand=4
        interact kaya brute taunt 11 --effect stymied
        expect kaya hand=5
        defend tomas 15
        attack brute tomas melee --damage 1 2
        attack brute tomas melee --damage 1 2
        expect tomas hand=5
        round
        interact kaya brute taunt 11 --effect stymied
        expect kaya hand=5
    """)


def test_a_combat_starts_and_ends_once(gm):
    gm.refuses("combat end", "No combat")
    gm("combat start\nround\nexpect campaign round=2")
    gm.refuses("combat start", "already under way")
    gm("combat end\nexpect campaign round=0")


def test_N2_each_passed_test_takes_a_step(gm):
    gm.refuses("task step kaya dodge 15", "No dramatic task")
    gm(
        "task start Pumps\ntask step tomas dodge 15\ntask step kaya dodge 2\nexpect campaign steps=1"
    )
    gm("possibility kaya 2\n" + "round\n" * 4 + "task step kaya dodge 15")
    assert "1 round left" in gm("status")
    gm("task step tomas dodge 15\nround\nexpect campaign steps=4 task-result=success")


def test_N2_time_runs_out_after_five_rounds(gm):
    gm("task start Pumps\n" + "round\n" * 4 + "expect campaign task=Pumps task-result=none")
    assert "time has run out" in gm("round")
    gm("expect campaign task-result=failure")


def test_N3_the_disconnected_spend_nothing_until_they_reconnect(gm):
    gm("damage kaya 9\ndisconnect kaya")
    gm.refuses("soak kaya 15", "disconnected")
    gm("reconnect kaya 9\nexpect kaya disconnected=yes")
    for line in ("possibility kaya 5", "card kaya hero 5", "card kaya drama 5"):
        gm.refuses(line, "disconnected")
    gm("card kaya action\nexpect kaya disconnected=no\nroll kaya dodge 3\npossibility kaya 3")
    gm.refuses("reconnect kaya 15", "not disconnected")


@pytest.mark.parametrize(
    ("option", "die", "expected"),
    [
        ("always", 11, "shock=0 stymied=no"),
        ("always", 9, "shock=2 stymied=very"),
        ("rulebook", 9, "shock=2 stymied=no"),
        ("rulebook", 1, "shock=2 stymied=very"),
    ],
)
def test_V1_a_failed_power(gm, option, die, expected):
    gm(f"option power-failure={option}\ncast kaya faith Ward {die}\nexpect kaya {expected}")


@pytest.mark.parametrize("rescue", ["possibility kaya 2", "card kaya willpower"])
def test_V1_its_shock_can_knock_out_unless_the_test_is_saved(gm, rescue):
    gm(f"set kaya shock=8\ncast kaya faith Ward 9\nexpect kaya ko=yes\n{rescue}")
    gm("expect kaya ko=no shock=8 stymied=no")


def test_V2_each_power_held_weighs_on_powers_only(gm):
    gm("""
        set kaya kinesis=1
        cast kaya faith Ward 11 --concentrate
        cast kaya kinesis Lift 15 --concentrate
        expect kaya total=10 concentrating=2
        roll kaya dodge 11
        expect kaya total=11
        cast kaya faith Light 16 --concentrate
        expect kaya total=9 concentrating=2
        drop kaya lift
        expect kaya concentrating=1
    """)
    gm.refuses("drop kaya lift", "not concentrating")
    gm("drop kaya all\nexpect kaya concentrating=0")


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("damage kaya 3", 1),
        ("damage kaya 8 16", 1),
        ("damage kaya 8 15", 0),
        ("damage kaya 14 16", 0),
        ("damage kaya 40", 0),
        ("interact brute kaya taunt 15,16 --effect vulnerable", 1),
        ("interact brute kaya taunt 15,15 --effect vulnerable", 0),
        ("interact brute kaya taunt 2 --effect vulnerable", 1),
    ],
)
def test_V2_what_breaks_concentration(gm, line, held):
    gm(f"cast kaya faith Ward 11 --concentrate\n{line}\nexpect kaya concentrating={held} owed=0")


def test_V2_willpower_is_tested_if_they_have_it(gm):
    gm(
        "cast tomas faith Ward 11 --concentrate\ndamage tomas 9 11\nexpect tomas total=10 concentrating=1"
    )


def test_V2_a_possibility_or_a_full_soak_keeps_the_power(gm):
    gm("cast kaya faith Ward 11 --concentrate\ndamage kaya 9 8\npossibility kaya 2")
    gm("expect kaya concentrating=1\ndamage kaya 9 8\nsoak kaya 11\nexpect kaya concentrating=1")
