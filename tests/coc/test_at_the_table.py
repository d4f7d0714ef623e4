"""Defaults in mid-fight, and what a hurried line may leave out."""

import pytest

from campaign_journal.journal import coc


def answering(gm, *answers):
    """As at a terminal. Returns the list of the questions asked."""
    asked, left = [], list(answers)
    gm.console.interactive = True
    gm.console.ask = lambda question: (asked.append(question), left.pop(0))[1]
    return asked


def test_T11_bare_luck_buys_the_win_of_an_opposed_test(gm):
    told = gm("oppose brute pow ana pow 50,70")  # his regular success wins a tie of levels
    assert "40 points of Luck would win" in told
    assert "Ana wins" in gm("luck ana")
    gm("expect ana luck=10 last=hard")
    gm.refuses("luck ana", "nothing more to win")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("oppose brute pow ana pow 20,70", "the win takes 58"),
        ("oppose brute pow ana pow 10,70", "a critical cannot be bought"),
        ("attack brute ana --fight-back 20,70,2", "the win takes 60"),
        ("attack brute ana --dodge 90,70", "nothing more to win"),
        ("oppose ana pow brute pow 70", "still owed"),
    ],
)
def test_T11_or_it_refuses_and_no_hint_gives_another_price(gm, line, cause):
    assert "Luck would" not in gm(line)
    gm.refuses("luck ana", cause)


def test_T11_in_a_melee_and_from_a_success_that_loses(gm):
    gm("attack brute ana --fight-back 40,45,2\nluck ana --dice damage=3")
    gm("expect ana luck=30 hp=12\nexpect brute hp=9")


def test_T11_a_called_result_buys_the_win_too(gm):
    gm("oppose brute pow ana pow --result regular --other-result failure")
    gm("luck ana --dice opponent=65\nexpect ana luck=15 last=hard")


def test_T12_a_fumble_may_be_pushed(gm):
    gm("roll ana climb 100")
    gm.refuses("push ana", "fumble stands")
    assert "may push" in gm("option push-fumble=yes\nroll ana climb 100")
    gm("push ana 15\nexpect ana last=regular")


def test_T13_a_tie_goes_to_the_higher_roll(gm):
    assert "Brute wins" in gm("oppose ana pow brute pow 55,50")
    assert "Ana wins" in gm("option opposed-tie=roll\noppose ana pow brute pow 55,50")
    assert "No winner" in gm("oppose ana pow brute pow 50,50")


def test_F2_a_creature_fights_with_its_own_weapon(gm):
    gm("weapon brute claws damage=2d6\nweapon brute pin damage=1\nweapon brute revolver")
    gm("attack ana brute 90,20,5\nexpect ana hp=7")
    gm("attack brute bob --dodge 20,90,4\nexpect bob hp=8")
    assert "bare hands" in gm("attack ana brute --counter-with fists 90,20,1")
    assert "bare hands" in gm("attack brute bob --with fists --dodge 90,90")
    assert "bare hands" in gm("amend last --fight-back")


@pytest.mark.parametrize(
    ("goal", "before", "after"),
    [
        ("escape a hold", "set ana held=yes", "expect ana held=no\nexpect brute held=no"),
        ("s’échapper", "set ana held=yes", "expect ana held=no"),
        ("pin to the ground", "", "expect brute held=yes"),
        ("plaquer au sol", "", "expect brute held=yes"),
        ("trips him", "", "expect brute prone=yes"),
    ],
)
def test_F4_a_goal_in_other_words_and_without_quotes(gm, goal, before, after):
    gm(f"{before}\nmaneuver ana brute {goal} 20,90\n{after}")


def test_F4_a_goal_that_changes_nothing_says_so(gm):
    assert "the Keeper tells" in gm("maneuver ana brute snatch the idol 20,90")
    assert "no weapon" in gm("weapon brute claws damage=1d6\nmaneuver ana brute disarm 20,90")


def test_F4_S11_an_amendment_overrules_what_was_only_assumed(gm):
    gm("weapon brute knife\nmaneuver ana brute disarm 20,90")
    gm(
        "amend last -- maneuver ana brute hold --drops knife\nexpect brute held=yes dropped:knife=no"
    )
    gm("san bob 12/12 --monster bear 90,1,1\namend last --mundane\nexpect bob mythos=0")


def test_F6_a_shotgun_only_loses_damage(gm):
    gm("weapon ana shotgun\nset ana rifle=50\nshoot ana brute --distance 15 45,4")
    gm("expect brute hp=8")
    gm.refuses("shoot ana brute --distance 30 45,7", "1D6 cannot show")


def test_F7_point_blank_follows_from_dex_and_distance(gm):
    gm("weapon ana revolver")
    assert "1 bonus die" in gm("shoot ana brute --distance 7 80/90")
    assert "bonus" not in gm("shoot ana brute --distance 8 80")


def test_F10_only_a_fumble_misses_the_helpless(gm):
    told = gm("attack ana brute --unopposed --dice check=80,damage=2")
    assert "Luck" not in told
    gm("expect brute hp=10\nexpect ana ticks=0")
    gm("attack ana brute --unopposed 100\nexpect brute hp=10")


def test_F11_the_actor_is_whoever_s_turn_it_is_with_their_usual_weapon(gm):
    gm("weapon ana knife\nweapon bob revolver\nweapon bob derringer\ncombat start all,brute")
    assert "Ana · Knife · attacks Brute" in gm("attack brute 90,90")
    assert "Brute · bare hands · attacks Bob" in gm("attack bob --dodge 90,90")
    assert "Bob · .38 revolver · fires at Brute" in gm("shoot 90")  # the only foe
    gm.refuses("attack brute", "TARGET is missing")
    assert "Ana · bars the door" in gm("round\nturn bars the door")
    assert "Ana · Knife" in gm("attack ana brute 90,90")
    gm("shoot bob brute --with derringer 90")
    assert "Derringer" in gm("reload bob")


@pytest.mark.parametrize("line", ["attack bob xyzzy", "attack brutte", "turn brutte", "aim xyzzy"])
def test_F11_a_slip_of_a_name_is_not_taken_for_anything_else(gm, line):
    gm("combat start all,brute")
    gm.refuses(line, "No character is called")


def test_F11_a_correction_takes_no_actor_from_today(gm):
    gm("combat start all,brute")
    gm.refuses("insert --after last -- attack brute", "TARGET is missing")


def test_F11_a_terminal_asks_for_the_rest(gm):
    gm("combat start all,brute\nturn")
    gm.refuses("attack", "TARGET is missing")
    asked = answering(gm, "2", "fight", "hold", "bo")
    assert "Brute · bare hands · attacks Bob · Bob fights back" in gm("attack --dice 90,90")
    assert asked == [
        "Brute: against whom? (1=Ana, 2=Bob)",
        "Bob: which defence? (1=dodge, 2=fight back)",
    ]
    assert "Bob · hold · manoeuvre against Brute" in gm("maneuver --dice 90,90")


def test_F11_bare_luck_and_push_are_for_the_last_roll(gm):
    gm("roll ana climb 25\nroll bob climb 30\nluck\nexpect bob luck=40\nexpect ana luck=50")
    gm("roll all listen 10,90\npush 15\nexpect bob last=regular")
    gm("roll all listen 30,30")
    gm.refuses("luck", "WHO is missing")


def test_F11_lists_get_up_and_reload(gm):
    gm("weapon all revolver\nweapon ana shotgun\nset all ammo:revolver=1\nset ana ammo:shotgun=0")
    gm("reload all\nexpect all ammo:revolver=6\nexpect ana ammo:shotgun=2")
    gm("set ana,brute prone=yes\nget-up all,brute\nexpect ana,brute prone=no")


def test_F12_the_disarmed_do_not_fire_until_they_pick_it_up(gm):
    gm("weapon brute revolver\nmaneuver ana brute disarm 20,90\nexpect brute dropped:revolver=yes")
    gm.refuses("shoot brute ana 20", "pick-up brute")
    gm("pick-up brute\nshoot brute ana 90\ndrop brute")
    gm("pick-up ana revolver\nexpect ana ammo:revolver=5")
    gm.refuses("shoot brute ana 20", "nothing to shoot with")
    gm.refuses("pick-up bob", "No weapon has been dropped")


def test_F12_a_weapon_is_given_with_its_bullets_and_without_its_owner_s_score(gm):
    gm("weapon brute revolver score=90\nshoot brute bob 95\ngive brute ana revolver")
    assert "Firearms (Handgun) 50" in gm("shoot ana brute 90\nexpect ana ammo:revolver=4")
    gm("weapon brute claws damage=1d6")
    gm.refuses("give brute ana claws", "a part of Brute")


def test_F12_the_fallen_are_looted(gm):
    gm("weapon brute knife\nweapon brute bite damage=1\nadd Brute --like brute --count 2 cash=3")
    gm("item brute* key")
    gm.refuses("loot ana brute*", "would resist")
    gm("set brute-1 dead=yes\nset brute-2 unconscious=yes\nloot ana brute*")
    gm("expect ana cash=6 item:key=2 weapon:knife=1d4+2 item:knife=1 weapon:bite=")
    gm("expect brute-1 cash=0 weapon:knife= weapon:bite=1")


def test_C8_a_weapon_that_is_bought_is_a_weapon(gm):
    gm(
        "option dice=engine\ncreate Cy --age 25 --occupation doctor --buy revolver=15 --buy gun-oil=1"
    )
    gm("expect cy ammo:revolver=6 item:gun-oil=1 item:revolver=0")


@pytest.mark.parametrize(
    "seats",
    [
        "ana brute --driving brute=lorry,ana=ford --passengers bob=ford",
        "bob,ana brute --driving brute=lorry,ana=ford,bob=ford",
    ],
)
def test_P7_passengers_ride(gm, seats):
    gm("add Ford vehicle=yes mov=13 build=4\nadd Lorry vehicle=yes mov=13 build=6")
    gm(f"weapon bob revolver\nchase start {seats} 15,15")
    gm("expect ana,bob,brute actions=1\nchase move\nexpect ana,bob zone=4")
    gm.refuses("chase move bob", "passenger")
    gm(
        "shoot bob brute 90\nexpect bob actions=0\nchase leave ana --escaped\nexpect bob escaped=yes"
    )
    gm.refuses("chase join bob --passengers bob=ford", "Nobody drives Ford")


def test_W8_time_rouses_and_says_who_could_have_rested(gm):
    gm("damage bob 4\ndamage bob 4\ndamage bob 4\nset ana prone=yes")
    gm("time +2h\nexpect bob unconscious=yes\nexpect ana prone=no")
    gm("time +1h\nexpect bob unconscious=no hp=0")
    assert "rest bob 56d" in gm("time +8w\nexpect bob hp=0")


def test_W9_armour_may_be_dice(gm):
    gm("set bob armor=1D4+1\ndamage bob 5 --dice armor=2\nexpect bob hp=10 armor=1d4+1")
    assert "armour 1D4+1" in gm("sheet bob")
    gm.refuses("set bob armor+=1", "not a number")
    assert "1D4+1" in gm("set bob armor=2\nset bob armor+=1\nwhy bob armor")


@pytest.mark.parametrize(("option", "open_"), [("half", "no"), ("rest", "yes")])
def test_W10_a_major_wound_may_wait_for_a_week_s_rest(gm, option, open_):
    gm(f"option major-wound={option}\ndamage bob 6 20\nfirst-aid ana bob 10")
    gm(f"expect bob hp=7 major-wound={open_}\nrest bob 1w --dice con=50,gain=1")
    gm("expect bob major-wound=no")


def test_S2_a_plural_or_a_copy_is_the_same_kind(gm):
    gm("san ana 1/1 --monster goule 90")
    for name in ("goules", '"les Goules"', "goule-2"):
        gm(f"san ana 1/1 --monster {name} 90\nexpect ana san=59")
    gm("san ana 1/1 --monster goulet 90\nexpect ana san=58")


def test_S11_a_monster_is_of_the_mythos_unless_mundane(gm):
    gm("san ana 12/12 --monster ghoul 90,1,1\nexpect ana mythos=5")
    gm("san bob 12/12 --monster bear --mundane 90,1,1\nexpect bob mythos=0")


def test_the_user_s_own_words_are_taken(gm):
    gm("set ana idéologie=Athée\nexpect ana beliefs=Athée\nbook Tome difficulté=majeure")
    gm("add Louis bagarre=50\nexpect louis brawl=50")
    gm("set ana toc=88\ntick ana toc\ndevelop ana --dice toc=95,toc.gain=3,toc.san=7")
    gm("expect ana san=67\nset brute san-loss=1/1d6\nsan ana --monster brute 20\nexpect ana san=66")
    gm.refuses("roll ana psycho 30", "could be")
    gm("set ana psychology=40\nroll ana psycho 30\nexpect ana last=regular psycho=40")
    gm("set ana arch=30\nexpect ana archaeology=30")


def test_an_old_campaign_keeps_each_changed_rule_until_it_upgrades(monkeypatch):
    from game_master import GameMaster

    from campaign_journal.journal.coc.game import CallOfCthulhu

    with monkeypatch.context() as release:
        release.setattr(CallOfCthulhu, "revision", 1)
        old = GameMaster("init T --system coc")
    old("""
        add Ana str=50 con=60 siz=60 dex=70 pow=60 rifle=50
        add Brute str=50 con=90 siz=90 brawl=50 db=0 --npc
        weapon brute claws damage=5
        weapon ana shotgun
        attack ana brute 90,20,1
        attack ana brute --unopposed --dice check=80,damage=2
        shoot ana brute --distance 15 --dice check=45,damage=4
        shoot ana brute --distance 1 --dice check=90
        san ana 1/1 --monster goule 90
        san ana 1/1 --monster goules 90
        set ana prone=yes
        time +1h
        expect ana hp=11 san=58 prone=yes
        expect brute hp=18
    """)
    report = old("upgrade --dry-run")
    assert all(change in report for change in ("HP 11 → 7", "SAN 58 → 59", "HP 18 → 12"))
    old("expect ana hp=11\nupgrade\nexpect ana hp=7 san=59 prone=no\nexpect campaign owed=1")


@pytest.mark.parametrize(("kind", "more"), [(coc.GetUp, {}), (coc.Reload, {"weapon": "revolver"})])
def test_one_character_reads_as_a_string_as_in_the_first_release(gm, kind, more):
    assert kind(who="odile", **more).who == "odile"
    gm("weapon ana,bob revolver\nset ana prone=yes\nset bob prone=yes")
    state = gm.campaign.state
    ana, bob = state.find("ana").id, state.find("bob").id
    assert kind(who="ana", **more).resolve(state).who == ana
    assert kind(who="all", **more).resolve(state).who == (ana, bob)


def test_a_number_in_a_round_s_goal_is_not_its_count(gm):
    assert "Round 2" in gm("combat start all,brute\nround --for wave 2")
    assert "Round 5" in gm("round 3 --for wave 2")


@pytest.mark.parametrize(
    "goal", ["grab the key", "hold the door shut", "knock the door down", "saisir la clé"]
)
def test_F4_what_is_done_to_a_thing_changes_no_sheet(gm, goal):
    assert "the Keeper tells" in gm(f"maneuver ana brute {goal} 20,90")
    gm("expect brute held=no prone=no")
    assert goal in gm("recap")


@pytest.mark.parametrize(
    "goal", ["grab his arm", "hold her down", "hold the brute", "l’immobiliser"]
)
def test_F4_what_is_done_to_the_target_does(gm, goal):
    gm(f"maneuver ana brute {goal} 20,90\nexpect brute held=yes")


def test_F4_a_recap_tells_no_more_than_the_manoeuvre_did(gm):
    gm("weapon brute claws damage=1d6")
    assert "natural" in gm("maneuver ana brute disarm 20,90")
    told = gm("maneuver bob brute push into the vat 5,90\nrecap")
    assert "disarmed" not in told
    assert "into the vat" in told


def test_F2_an_investigator_fights_back_with_what_they_last_used(gm):
    gm("weapon ana crowbar damage=1d8")
    assert "bare hands" in gm("attack brute ana 90,20,1")
    gm("attack brute ana --counter-with crowbar --dice check=90,opponent=20,damage=1")
    assert "strikes back (crowbar)" in gm("attack brute ana --dice check=90,opponent=20,damage=1")
    assert "Ana dodges" in gm("amend last --dodge")
    assert "bare hands" in gm(
        "attack brute ana --counter-with fists --dice check=90,opponent=20,damage=1"
    )


def test_F11_dice_are_not_taken_for_a_target(gm):
    gm("add Thug --like brute\nweapon ana revolver\ncombat start all,brute,thug")
    gm.refuses("shoot 20,3", "TARGET is missing")


def test_F12_a_weapon_says_that_it_is_natural(gm):
    assert "natural" in gm("weapon brute pseudopod damage=1d6")
    assert "natural" in gm("weapon brute 'acid spit' score=50 damage=1d6 range=10")
    assert "natural" not in gm("weapon brute knife")
    gm("set brute dead=yes\nloot ana brute\nexpect ana weapon:acid-spit= weapon:pseudopod=")


def test_P6_a_wreck_names_those_aboard(gm):
    gm("add Ford vehicle=yes mov=8 build=1")
    gm("chase start ana brute --driving ana=ford --passengers bob=ford 15,50")
    aboard = [line for line in gm("damage ford 10").splitlines() if "aboard" in line]
    assert [line.split()[0] for line in aboard] == ["Ana", "Bob"]


def test_T5_a_loser_with_no_tick_to_lose_gets_no_line(gm):
    assert "Ana" not in map(str.strip, gm("oppose ana pow brute pow 55,50").splitlines())


def test_T8_a_luck_test_is_refused_as_such_whatever_the_price(gm):
    gm("set ana luck=20\nroll ana luck 90")
    gm.refuses("luck", "it is a Luck test")


def test_F11_an_amendment_does_not_arm_a_bare_handed_blow(gm):
    gm("weapon brute claws damage=1d6")
    blow = coc.Attack(who="brute", target="ana", defence="dodge")
    stored = coc.Attack.__base__.resolve(blow, gm.campaign.state)  # as 0.1.0 did, with no weapon
    amended = stored.but(bonus=1).replacing(stored).resolve(gm.campaign.state)
    assert (stored.weapon, amended.weapon) == ("", "unarmed")


def test_F11_a_copy_named_by_its_number_is_not_taken_for_a_die(gm):
    gm("add Thug --like brute --count 3\ncombat start all,thug*")
    assert "Bob · bare hands · attacks Thug 3" in gm("attack bob 3 --dice 90,90")
