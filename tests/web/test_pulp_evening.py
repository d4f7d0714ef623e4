"""Pulp's uses of Luck and the time between scenarios, with no command typed."""

from browsing import Screen, chromium


def test_a_player_halves_a_loss_and_the_game_master_lets_weeks_pass(table):
    table.shell("option pulp=yes \n damage barnaby 5")
    with chromium() as browser:
        gm = Screen(browser, table, table.host)
        camille = Screen(browser, table, table.seat("Camille", "odile").seat, phone=True)
        table.shell("san odile 1/1d8 90,6,20,3,4,7")
        camille.shows("#feed", "SAN 60 → 54")
        camille.press("Spend Luck")
        camille.press("Record")
        gm.shows(".card:has-text('Odile') .san", "57")

        gm.press("Downtime")
        gm.fill(span="2w")
        gm.press("Record")
        gm.shows(".card:has-text('Barnaby') .hp", "27")


def test_a_player_cheats_a_death_that_came_with_no_test(table, camille):
    table.shell("option pulp=yes \n roll odile spot 27 \n damage odile 30")
    camille.say("luck odile --survive --dice gain=3")
    table.shell("expect odile dead=no hp=4 luck=0")
