"""Effects, powers on the sheet, perks and advancement."""

import pytest


@pytest.mark.parametrize(
    ("span", "within", "beyond"),
    [
        ("--rounds 3", "round 2", "round"),
        ("--minutes 10", "time +9min", "time +1min"),
        ("", "round 9", "scene"),
        ("--act", "scene", "act"),
        ("--concentrate --by kaya", "round 9", "drop kaya all"),
        ("--concentrate --by kaya", "time +5min", "damage kaya 40"),
        ("--name Might", "round", "effect tomas might --end"),
    ],
)
def test_V3_an_effect_ends_by_itself(gm, span, within, beyond):
    gm(f"combat start\neffect tomas strength+2 toughness+1 melee-1 {span}\n{within}")
    gm(f"expect tomas strength=12 toughness=13 melee=9\n{beyond}")
    gm("expect tomas strength=10 toughness=10 melee=10")


def test_V3_what_is_not_on_the_sheet_is_a_bonus(gm):
    gm("effect kaya find+2, tests-1, damage+3, defenses+1\nroll kaya find 20\nexpect kaya total=16")
    assert "damage 13" in gm("attack kaya brute fire --damage 10 11")
    assert "against 12" in gm("attack brute kaya fire --damage 1 2")


def test_V3_one_name_does_not_stack_and_nothing_goes_below_zero(gm):
    gm("effect kaya mind+1 --name Wit\neffect kaya mind+2 --name wit\neffect kaya charisma-9")
    gm("add Twin --like kaya\nexpect twin mind=8 charisma=7\nexpect kaya mind=10 charisma=0")
    gm("effect kaya all --end\nexpect kaya mind=8 charisma=7")
    gm.refuses("effect kaya strength", "not a change")
    gm.refuses("effect kaya mind+1 --rounds 2 --minutes 2", "one duration")


def test_V2_concentration_weighs_on_any_test_of_a_power_skill(gm):
    gm("set kaya conjuration=1\ncast kaya faith Ward 15 --concentrate\nroll kaya conjuration 12")
    gm("expect kaya total=8\ntask start Rite\ntask step kaya faith 12\nexpect kaya total=8")


@pytest.mark.parametrize("later", ["scene", "time +30d"])
def test_V2_a_held_power_lapses(gm, later):
    gm(f"cast kaya faith Ward 15 --concentrate\n{later}\nexpect kaya concentrating=0")


def test_V1_a_mishap_stymies_even_if_the_power_is_saved(gm):
    gm("option power-failure=rulebook\ncast kaya faith Ward --mishap 4 3\npossibility kaya 18")
    gm("expect kaya last=good stymied=very shock=0")


@pytest.mark.parametrize(("die", "strength"), [("9", 10), ("11", 11), ("18", 12), ("20+20+1", 12)])
def test_V4_a_power_gives_its_result_by_level(gm, die, strength):
    gm("power kaya Bless skill=faith dn=spirit standard=strength+1 good=strength+2 lasts=3")
    gm(f"combat start\ncast kaya faith ble {die} --on tomas\nexpect tomas strength={strength}")
    gm("round 3\nexpect tomas strength=10")


def test_V4_a_least_value_and_concentration(gm):
    gm("power kaya Ward skill=faith least=11 standard=armor+2 lasts=concentration")
    gm.refuses("cast kaya faith ward 15", "needs Faith 11")
    gm("set kaya faith=2\ncast kaya faith ward 15\nexpect kaya toughness=11 concentrating=1")
    gm("drop kaya ward\nexpect kaya toughness=9")


def test_V4_healing_once_a_scene(gm):
    gm(
        "power kaya Mend skill=faith --heals\nset tomas wounds=3 shock=11\ncast kaya faith mend 18 --on tomas"
    )
    gm("expect tomas wounds=1 shock=0 ko=no")
    gm.refuses("cast kaya faith mend 18 --on tomas", "in this scene")
    gm("scene\ncast kaya faith mend 11 --on tomas\nexpect tomas wounds=0")


def test_K3_perks_are_listed_and_may_change_numbers(gm):
    gm("set kaya perks+=Sniper\nset kaya perks+=Medic favored+=dodge\nset kaya perks-=sniper")
    gm("perk kaya Prodigy\nperk kaya Hide effect=toughness+2\nact")
    gm('expect kaya perks="Medic, Prodigy, Hide" possibilities=4 toughness=11 favored=dodge,fire')
    gm("perk kaya hide --lose\nexpect kaya toughness=9")


@pytest.mark.parametrize(
    ("perk", "lines", "told"),
    [
        ("Tenacious", "damage kaya 12\nsoak kaya 2\nreroll kaya 15", "soaks"),
        ("Indomptable", "defend kaya 2\nreroll kaya 17", "+4 to every defence"),
        ("Brawler", "attack kaya mook unarmed 11", "damage 9"),
        ("Whirlwind", "attack kaya mook,brute unarmed 11", "total 9"),
        ("Situational Awareness", "combat start", "1 in the pool"),
        ("Bolster", "combat start\ndrama --heroes fatigued\nbolster kaya", "shock 0/10"),
        ("Realm Runner", "scene --cosm aysle\nroll kaya find 1 --axiom tech=20", "keeps the link"),
        ("Realm Runner", "scene --cosm aysle\ndisconnect kaya\nreconnect kaya 11", "reconnects"),
    ],
)
def test_K3_the_perks_that_the_rules_know(gm, perk, lines, told):
    assert told in gm(f'perk kaya "{perk}"\n{lines}')


def test_K3_negation(gm):
    gm("set brute possibilities=1\nroll brute dodge 5\npossibility brute 15")
    gm.refuses("negate kaya brute", "Negation")
    gm("undo 2\nperk kaya negation\nroll brute dodge 5\npossibility brute 15\nnegate kaya brute")
    gm("expect brute total=4 possibilities=0\nexpect kaya possibilities=2")


@pytest.mark.parametrize(
    ("what", "cost", "expected"),
    [
        ("strength", 16, "strength=8 toughness=10"),
        ("dexterity --by 2", 42, "dexterity=11 dodge=13"),
        ("dodge", 3, "dodge=12"),
        ("find --by 2", 3, "find=10"),
        ("Sniper --perk", 5, "perks=Sniper"),
        ("Hide --effect armor+1 --cost 9", 9, "toughness=10"),
    ],
)
def test_K4_what_experience_buys(gm, what, cost, expected):
    gm.refuses(f"advance kaya {what}", f"this takes {cost}")
    gm(f"xp kaya 60\nadvance kaya {what}\nexpect kaya xp={60 - cost} {expected}")
    assert "60 earned, clearance beta" in gm("sheet kaya")


def test_K4_prices_rise_and_attributes_have_ceilings(gm):
    gm("set kaya perks=A,B,C xp=200 strength=11\neffect kaya strength+2\nadvance kaya D --perk")
    gm("expect kaya xp=193\nadvance kaya strength --by 2\nexpect kaya xp=143")
    gm.refuses("advance kaya strength", "stops at 13")
    gm("set kaya race=nain\nadvance kaya strength")


def test_a_rename_keeps_the_story_of_an_entry_that_owes_a_die(gm):
    gm("note Dawn --label start\ncast kaya faith Ward --on tomas")
    gm(
        "insert --keep-story --after start -- rename kaya Yolande\nexpect campaign owed=1 conflicts=0"
    )


@pytest.mark.parametrize(
    "named", ["find path", '"Find Path"', "path", "faith path", "faith find path"]
)
def test_V4_a_power_on_the_sheet_needs_no_skill(gm, named):
    gm('power kaya "Find Path" skill=faith standard=mind+1')
    gm(f"cast kaya {named} 15\nexpect kaya total=12 mind=9")


def test_V4_any_other_power_needs_one(gm):
    gm.refuses("cast kaya bless 15", "name its skill")
    gm.refuses("cast kaya faith 15", "name its skill")
    assert "“7 Seals”" in gm('cast kaya faith "7 Seals" 15')


def test_V4_a_figure_can_be_taken_off_and_a_lasting_result_ended(gm):
    gm("power kaya Bless skill=faith dn=20 standard=mind+1 good=mind+2 lasts=always")
    gm("power kaya Bless dn=none good=none\ncast kaya bless 18\nscene\nexpect kaya mind=9")
    gm("effect kaya bless --end\nexpect kaya mind=8")


def test_V3_the_end_of_its_last_effect_drops_a_power(gm):
    gm("effect kaya,tomas mind+1 --by kaya --name Wit\neffect kaya wit --end")
    gm("expect kaya concentrating=1\neffect tomas wit --end\nexpect kaya concentrating=0")


@pytest.mark.parametrize("ending", ["scene", "effect kaya hide --end", "effect kaya all --end"])
def test_K3_a_perk_outlasts_an_effect_of_its_name(gm, ending):
    gm("perk kaya Hide effect=toughness+2" + "\neffect kaya toughness+1 --name hide" * 2)
    gm(f"expect kaya toughness=12\n{ending}\nexpect kaya toughness=11")
    gm("set kaya perks-=hide\nexpect kaya toughness=9")


def test_V4_a_power_against_a_score_needs_its_target(gm):
    gm("power kaya Slow skill=faith dn=willpower standard=dexterity-2")
    gm.refuses("cast kaya slow 15", "--on")
