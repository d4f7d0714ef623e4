from collections import Counter

import pytest
from torg_playbook import all_sixty_are_somewhere

from campaign_journal.journal.torg import deck


def hand(gm, who):
    return deck.held(gm.campaign.state.find(who), "hand")


def test_A1_a_scene_brings_each_hand_to_four(gm):
    gm("""
        card kaya alertness
        discard kaya
        draw tomas
        expect tomas hand=5 discards-due=0
        scene
        expect kaya hand=4
        expect tomas hand=5 discards-due=1
        expect brute hand=0
    """)
    assert "Tomas must discard 1 card" in gm("status")
    gm("discard tomas idea\nexpect tomas hand=4 discards-due=0")
    gm.refuses("draw brute", "not a hero")


def test_A1_cards_are_traded_one_for_one(gm):
    gm("trade kaya martyr tomas ?\nexpect all hand=4")
    assert "martyr" in hand(gm, "tomas")
    gm.refuses("card kaya martyr", "The only Martyr card is already in play")


def test_A1_the_absent_draw_nothing_and_the_dead_give_their_cards_back(gm):
    gm(
        "discard kaya\naway kaya\nset tomas dead=yes\nscene\nexpect kaya hand=3\nexpect tomas hand=0"
    )
    all_sixty_are_somewhere(gm.campaign.state)


@pytest.mark.parametrize(("line", "cards"), [("9 --approved", 5), ("8 --approved", 4), ("9", 4)])
def test_A2_an_approved_success_draws_a_card(gm, line, cards):
    gm(f"combat start\nroll kaya dodge {line}\nexpect kaya hand={cards} pool=0")


def test_A3_in_rounds_only_the_pool_is_played_or_traded(gm):
    gm.refuses("turn kaya --pool", "No combat")
    gm("combat start\nroll kaya dodge 11")
    for line in ("card kaya action", "card kaya rally", "trade kaya hero tomas hero"):
        gm.refuses(line, "no card in their pool")
    gm("turn kaya --pool action\nturn tomas --pool\nexpect all hand=3 pool=1")
    gm.refuses("card kaya action", "no card in their pool")  # it was not there for that test
    gm("roll kaya dodge 11")
    gm.refuses("card kaya adrenaline", "not in the pool")
    gm("trade kaya action tomas adrenaline\nroll kaya dodge 11\ncard kaya adrenaline")
    gm("expect kaya total=14 pool=0 hand=3")


@pytest.mark.parametrize(
    ("end", "left"), [("turn kaya", "pool=1"), ("round", "pool=1"), ("combat end", "hand=1")]
)
def test_A4_what_a_critical_moment_leaves_is_discarded(gm, end, left):
    gm("combat start\nturn kaya --pool hero\ncritical-moment kaya\nexpect kaya hand=0 pool=4")
    gm(f"roll kaya dodge 11\ncard kaya action\ncard kaya action\nexpect kaya total=17\n{end}")
    gm(f"expect kaya {left}")
    all_sixty_are_somewhere(gm.campaign.state)


def test_A4_once_an_act(gm):
    gm.refuses("critical-moment kaya", "Outside rounds")
    gm("combat start\ncritical-moment kaya\nscene\ncombat start")
    gm.refuses("critical-moment kaya", "in this act")
    gm("act\ncombat start\ncritical-moment kaya\nexpect kaya pool=4")


def test_A4_it_may_be_called_after_the_roll(gm):
    gm("combat start\nroll kaya dodge 3\ncritical-moment kaya\ncard kaya action\ncard kaya hero 5")
    gm("expect kaya total=15 hand=0 pool=2")
    assert "critical-moment" not in gm("status")
    assert "journal critical-moment tomas" in gm("roll tomas dodge 3\ncard tomas action --critical")


def test_A5_after_a_combat_pools_return_and_hands_discard_down(gm):
    gm("""
        combat start
        turn all --pool
        roll kaya dodge 15 --approved
        card tomas connection
        combat end
        expect kaya hand=5 pool=0 discards-due=1
        expect tomas hand=3 pool=0 discards-due=0
    """)


def test_A5_one_swap_for_each_scene(gm):
    gm("scene\ndiscard kaya romance --draw\nexpect kaya hand=4")
    gm.refuses("discard kaya --draw", "one Destiny card")


def test_A6_trap_a_cosm_card_is_not_in_the_hand(gm):
    gm("discard kaya --cosm\ndraw kaya --cosm\nexpect kaya hand=4 cosm=1")


def test_A6_one_for_each_act_played_at_any_time(gm):
    gm("""
        draw kaya Surge --cosm
        scene
        expect kaya cosm=2
        combat start
        card kaya surge
        card kaya "Dinosaur trouble"
        expect kaya cosm=0 hand=4
        draw tomas --cosm
        act
        expect all cosm=1
    """)
    gm.refuses("card kaya acton", "Did you mean Action")


def test_A7_the_deck():
    assert len(deck.DECK) == 60
    assert Counter(Counter(deck.DECK).values()) == {4: 8, 3: 1, 2: 7, 1: 11}


@pytest.mark.parametrize(
    ("card", "helps", "not_"),
    [
        ("action", ["dodge", "find", "strength"], []),
        ("adrénaline", ["dodge", "strength"], ["find", "taunt", "faith"]),
        ("willpower", ["find", "taunt", "faith"], ["dodge", "strength"]),
    ],
)
def test_A7_plus_three(gm, card, helps, not_):
    for skill in not_:
        gm(f"roll kaya {skill} --total 8")
        gm.refuses(f"card kaya {card}", "is for tests of")
    for skill in helps:
        gm(f"roll kaya {skill} --total 8\ncard kaya {card}\nexpect kaya total=11 last=standard")


def test_A7_supporter_is_for_another_hero(gm):
    gm("roll kaya dodge 11\nroll brute dodge 11")
    gm.refuses("card kaya supporter --on kaya", "another hero")
    gm.refuses("card kaya supporter --on brute", "another hero")
    gm.refuses("card tomas action --on kaya", "holder only")
    gm("card tomas supporter --on kaya\ncard tomas supporter")
    gm("expect kaya total=17 hand=4\nexpect tomas hand=2")


def test_A7_hero_and_drama_add_to_a_possibility(gm):
    gm("roll kaya dodge 2\npossibility kaya 3\ncard kaya hero 4\ncard kaya drama 15")
    gm("expect kaya total=22 possibilities=2 hand=2")
    gm.refuses("card kaya hero 4", "one Hero card")


def test_A7_coup_de_grace(gm):
    for line in ("roll kaya dodge 15", "attack kaya brute fire --damage 13 2"):
        gm(line)
        gm.refuses("card kaya coup 4", "attack that hits")
    gm("attack kaya brute fire --damage 13 11\ncard kaya coup 4\nexpect brute wounds=1")


def test_A7_glory_from_sixty(gm):
    gm("roll kaya dodge 59")
    gm.refuses("card kaya glory", "not 59")
    gm("roll kaya stealth 10+10+10+10+20\ncard kaya glory")
    gm("expect kaya possibilities=4 hand=4\nexpect tomas possibilities=4 hand=5")
    gm.refuses("card tomas glory --on kaya", "one Glory card")


def test_A7_second_chance_undoes_even_a_mishap(gm):
    gm("roll kaya dodge 1\ncard kaya second-chance 8\nexpect kaya total=9 mishap=no")
    gm("possibility kaya 2\nexpect kaya total=16")


@pytest.mark.parametrize(("shock", "left"), [(7, 2), (4, 0)])
def test_A7_second_wind(gm, shock, left):
    gm(f"set kaya shock={shock}\ncard kaya second-wind\nexpect kaya shock={left} hand=3")


def test_A7_no_more_copies_in_play_than_the_deck_holds(gm):
    gm("draw kaya rally\ndraw kaya flurry\ndraw tomas flurry")
    gm.refuses("draw tomas rally", "only Rally card")
    gm.refuses("draw tomas flurry", "All 2 Flurry cards")
    gm("discard kaya rally\ndraw tomas rally\nset kaya hand=60\nexpect kaya hand=54")
    gm.refuses("draw kaya", "All the cards")
    all_sixty_are_somewhere(gm.campaign.state)


def test_the_engine_deals_and_only_what_it_dealt_can_be_played(dealer):
    dealer("act --dice card=hero,card=idea,card=martyr,card=rally")
    assert hand(dealer, "kaya") == ["hero", "idea", "martyr", "rally"]
    assert set(hand(dealer, "tomas")) <= set(deck.CARDS) - {"idea", "martyr", "rally"}
    dealer.refuses("card kaya romance", "does not hold Romance")
    dealer.refuses("trade kaya ? tomas ?", "Say which card")
    assert "journal card kaya hero" in dealer("roll kaya dodge 2")
    assert "Hero, Idea, Martyr, Rally" in dealer("status")
    dealer("discard kaya\ncombat start\nturn kaya --pool")
    assert hand(dealer, "kaya") == ["martyr", "rally"]


def test_the_discards_are_shuffled_back_when_the_deck_runs_out(dealer):
    seen = []
    for _ in range(60):
        dealer("draw kaya")
        seen += hand(dealer, "kaya")
        dealer("discard kaya")
    assert sorted(seen) == deck.DECK
    assert "shuffled back" in dealer("draw kaya")
    all_sixty_are_somewhere(dealer.campaign.state)


def test_a_dealt_card_that_a_correction_takes_away_lies_face_down(dealer):
    dealer("draw kaya --dice card=martyr --label deal\ninsert --before deal -- draw tomas martyr")
    assert (hand(dealer, "kaya"), hand(dealer, "tomas")) == (["?"], ["martyr"])
    dealer("expect campaign conflicts=0 owed=0\nundo")
    assert hand(dealer, "kaya") == ["martyr"]


def test_A1_a_scene_takes_the_cards_of_its_own_game_only(dealer, journal):
    dealer("scene --dice kaya.card=romance\ncard kaya romance\nexpect kaya hand=3")
    journal.ok("init Salt --system coc")
    assert "card" not in journal.ok("scene --help")
    assert "takes no dice" in journal("scene --dice card=hero").err


def test_A1_several_heroes_draw_at_once(gm):
    gm("draw all\ndraw kaya,tomas --cosm\nexpect all hand=5 cosm=2")
    gm.refuses("draw all romance", "already in play")
