from itertools import product

import pytest

from campaign_journal.journal.torg import GAME, dice

CHART = {1: -10, 2: -8, 3: -6, 4: -6, 5: -4, 6: -4, 7: -2, 8: -2, 9: -1, 10: -1, 11: 0, 12: 0}
CHART |= {13: 1, 14: 1, 15: 2, 16: 3, 17: 4, 18: 5, 19: 6, 20: 7, 21: 8, 25: 8, 26: 9, 30: 9}
CHART |= {31: 10, 60: 15, 61: 16}


@pytest.mark.parametrize(
    ("skill", "die", "total"),
    [
        ("dodge", "10+20+4", 21),
        ("dodge", "34", 21),
        ("dexterity", "20+1", 17),
        ("stealth", "10+20", 18),
        ("stealth", "30", 18),
        ("stealth", "10+10+1", 17),
    ],
)
def test_R1_the_die_explodes(gm, skill, die, total):
    gm(f"roll kaya {skill} {die}\nexpect kaya total={total}")


def test_R1_trap_an_unskilled_20_is_not_rolled_again(gm):
    gm("roll kaya stealth 20\nexpect kaya total=16 owed=0")
    gm.refuses("roll kaya stealth 20+7", "only a 10")


@pytest.mark.parametrize("die", ["0", "10", "20", "30", "10+10", "5+5", "10+21", "10+", "x"])
def test_R1_what_a_skilled_die_cannot_show(gm, die):
    gm.refuses(f"roll kaya dodge --dice {die}", "cannot show")


def test_R1_a_die_outlives_a_correction_of_the_skill_if_it_can(gm):
    gm("roll kaya stealth 13 --label a\nroll kaya stealth 20")
    gm("insert --before a -- set kaya stealth=1\nexpect kaya total=11 owed=1")


def test_R2_the_chart():
    assert {die: dice.bonus(die) for die in CHART} == CHART
    for wanted in range(-12, 30):
        assert dice.die_for(wanted) == next(d for d in range(1, 200) if dice.bonus(d) >= wanted)


def test_R2_modifiers_are_added(gm):
    gm("roll kaya dodge 15 --mod -4\nexpect kaya total=9")


@pytest.mark.parametrize(
    ("total", "level"),
    [
        (9, "failure"),
        (10, "standard"),
        (14, "standard"),
        (15, "good"),
        (19, "good"),
        (20, "outstanding"),
    ],
)
def test_R3_levels(gm, total, level):
    gm(f"roll kaya dodge --total {total}\nexpect kaya total={total} last={level}")
    gm(f"roll kaya dodge --total {total + 4} --dn 14\nexpect kaya last={level}")


def test_R4_trap_a_1_fails_whatever_the_total(gm):
    gm("set kaya fire-combat=11\nroll kaya fire-combat 1")
    gm("expect kaya total=10 last=failure mishap=yes")
    for line in ("possibility kaya 15", "reroll kaya 15", "card kaya hero 15", "card kaya action"):
        gm.refuses(line, "mishap on a 1")
    gm("roll kaya fire-combat 2\nexpect kaya last=standard mishap=no")


def test_R4_only_the_first_face_counts(gm):
    gm("roll kaya dodge 10+1\nexpect kaya last=standard mishap=no")


def test_R4_a_wider_range(gm):
    gm("""
        roll kaya dodge 5 --mishap 4 --dn 2
        expect kaya last=good mishap=no
        roll kaya dodge 4 --mishap 4 --dn 2
        expect kaya last=failure mishap=yes
        card kaya action
        expect kaya last=failure
        possibility kaya 3
        expect kaya total=15 last=outstanding mishap=yes
    """)


def test_R5_the_second_result_stands(gm):
    gm("roll kaya fire-combat 15\nreroll kaya 3\nexpect kaya total=6 last=failure")
    gm.refuses("reroll kaya 19", "second result stands")
    gm("roll kaya fire-combat 2 --mishap 2\nreroll kaya 11\nexpect kaya last=standard mishap=no")
    gm("roll kaya fire-combat 2\nreroll kaya 1\nexpect kaya mishap=yes")


def test_R5_only_a_favoured_skill(gm):
    gm("roll kaya dodge 3")
    gm.refuses("reroll kaya 19", "not favoured")


@pytest.mark.parametrize(
    ("die", "total"), [("1", 16), ("9", 16), ("11", 17), ("10+1", 17), ("20+3", 21)]
)
def test_R6_a_possibility_adds_ten_at_least(gm, die, total):
    gm(f"roll kaya dodge 8\npossibility kaya {die}\nexpect kaya total={total} possibilities=2")
    gm.refuses("possibility kaya 12", "already spent")


def test_R6_an_unskilled_possibility_stops_on_20(gm):
    gm("roll kaya stealth 4\npossibility kaya 20\nexpect kaya total=17")


def test_R6_each_act_gives_three_whatever_was_left(gm):
    gm("""
        set kaya possibilities=7
        set tomas possibilities=0 possibilities-per-act=5
        set brute possibilities=1
        scene
        expect kaya possibilities=7
        act
        expect kaya possibilities=3
        expect tomas possibilities=5
        expect brute possibilities=1
    """)


def test_R6_trap_no_possibility_reads_back_as_none(gm):
    gm("add Spent dexterity=8 possibilities=0\nexpect spent possibilities=0\nroll spent dodge 5")
    gm.refuses("possibility spent 5", "no Possibility left")
    assert "Possibilities 0" in gm("sheet spent")


def test_R6_it_must_be_affordable_both_then_and_now(gm):
    gm("roll kaya dodge 5\nset kaya possibilities=0")
    gm.refuses("possibility kaya 5", "no Possibility left")
    gm("roll kaya dodge 5\nset kaya possibilities=3")
    gm.refuses("possibility kaya 5", "no Possibility left")


def test_R6_a_called_total_needs_its_die(gm):
    gm("roll kaya fire-combat --total 10")
    gm.refuses("possibility kaya 8", "number is needed")
    gm("possibility kaya 8,5\nexpect kaya total=17")


def test_a_riders_die_is_never_taken_for_a_called_total(gm):
    gm("roll kaya fire-combat --total 4\nreroll kaya 15\nexpect kaya total=14 owed=0")
    gm("attack brute kaya melee --damage 14 --total 10\nsoak kaya 11")
    gm("expect kaya wounds=0 owed=0\nexpect brute total=10")


def test_a_possibility_does_not_go_past_a_test_that_is_owed(gm):
    gm("roll kaya dodge 5\nroll kaya dodge")
    gm.refuses("possibility kaya 5", "settle 9")


def test_R7_up_has_no_floor_and_no_mishap(gm):
    gm("""
        roll kaya dodge --up 17,1
        expect kaya total=16 mishap=no
        roll kaya dodge --up --dice die=5,up=10+20+11
        expect kaya total=24
        roll kaya dodge --up 1,19
        expect kaya last=failure mishap=yes
        roll kaya dodge --up 1
        card kaya second-chance 5,6
        expect kaya total=11 owed=0
    """)


@pytest.mark.parametrize(
    ("state", "total"),
    [
        ("wounds=1", 10),
        ("wounds=3", 8),
        ("max-wounds=5 wounds=4", 8),
        ("stymied=yes", 9),
        ("stymied=very wounds=2", 5),
        ("vulnerable=very", 11),
    ],
)
def test_R8_penalties(gm, state, total):
    gm(f"set kaya {state}\nroll kaya dodge 11\nexpect kaya total={total}")


def test_R8_each_extra_action_is_minus_two(gm):
    gm("roll kaya dodge 11 --actions 3\nexpect kaya total=7")


@pytest.mark.parametrize(("state", "total"), [("no", 12), ("yes", 14), ("very", 16)])
def test_R8_a_vulnerable_target(gm, state, total):
    gm(f"set brute vulnerable={state}\nattack kaya brute fire --damage 1 --dn 20 11")
    gm(f"expect kaya total={total}")


@pytest.mark.parametrize("end", ["turn kaya", "scene", "act"])
def test_R8_conditions_end_with_their_turn_or_the_scene(gm, end):
    gm("combat start\nturn kaya\nset kaya stymied=very vulnerable=yes\nturn tomas\nround")
    gm(f"expect kaya stymied=very vulnerable=yes\n{end}\nexpect kaya stymied=no vulnerable=no")


def test_R8_what_a_turn_brings_on_itself_lasts_through_the_next(gm):
    gm("""
        combat start
        cast kaya faith Ward 2
        turn kaya
        round
        expect kaya stymied=very
        turn kaya
        expect kaya stymied=no
    """)


def test_a_group_test_passes_over_the_knocked_out(gm):
    gm("roll all find --dice tomas=15,kaya=3\nexpect kaya total=2\nexpect tomas total=11")
    gm("set kaya ko=yes\nroll all find 16\nexpect tomas total=12")
    gm.refuses("roll kaya,tomas find 3,4", "knocked out")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("dodge 8 --dn 16", "7 short. A Possibility (3 left) saves it 100% of"),
        ("dodge 8 --dn 17", "8 short. A Possibility (3 left) saves it 55% of"),
        ("dodge 2 --dn 19", "16 short. A Possibility (3 left) saves it 13% of"),
        ("stealth 2 --dn 18", "17 short. A Possibility (3 left) saves it 1.96% of"),
        ("dodge 2 --dn 90", "under 0.01%"),
        ("fire-combat 8 --dn 12", "A reroll passes 55% of"),
        ("dodge 8 --dn 12", "A +3 card would be enough"),
        ("dodge 3 --dn 2 --mishap 3", "not from the mishap"),
    ],
)
def test_a_failure_says_what_would_help(gm, line, advice):
    assert advice in gm(f"roll kaya {line}")


def test_nothing_is_offered_that_would_be_refused(gm):
    assert "→" not in gm("roll kaya fire-combat 1")
    assert "+3 card" not in gm("roll kaya dodge 8 --dn 13")
    assert (
        "journal possibility"
        not in gm("roll kaya dodge 2 --dn 30\npossibility kaya 2").split("on 10")[1]
    )


def chains(again, depth=5):
    """Each run of faces with its chance, but for those too long to matter."""
    for length in range(depth):
        for start in product(again, repeat=length):
            for last in set(range(1, 21)) - set(again):
                yield (*start, last), 20.0 ** -(length + 1)


@pytest.mark.parametrize(
    "test", ["dodge", "stealth --dn 14", "dodge --up --dn 15", "stealth --mishap 4 --dn 1 --mod -2"]
)
def test_the_odds_agree_with_a_count_of_the_faces(gm, test):
    gm(f"roll kaya {test} --dice die=5,up=5")
    *_, (outcome, _) = gm.campaign.play_back()
    [verdict] = outcome.verdicts
    again = (10,) if "stealth" in test else (10, 20)
    ups = list(chains(again)) if "--up" in test else [((), 1)]
    counted = dict.fromkeys([*dice.LEVELS, "mishap"], 0)
    for (faces, chance), (up, more) in product(chains(again), ups):
        total = verdict.score + verdict.modifier + dice.bonus(sum(faces + up))
        level = dice.LEVELS[dice.level_of(total - verdict.difficulty)]
        counted["mishap" if faces[0] <= (4 if "mishap" in test else 1) else level] += chance * more
    assert GAME.odds(verdict) == pytest.approx(counted, abs=1e-4)
