"""The game master's last word on a recap, with no command typed."""

from browsing import Screen, chromium


def test_an_entry_is_reworded_and_a_correction_warns(table):
    table.shell("roll odile spot 27 --for 'searching the cellar' \n note Dawn")
    with chromium() as browser:
        gm = Screen(browser, table, table.host)
        gm.press("searching the cellar", within="#feed")
        gm.press("In your own words")
        gm.fill(text="Odile knew where to look.")
        gm.press("Record")
        gm.shows("body", "In place of: Odile searched the cellar.")
        assert "Odile knew where to look." in table.shell("recap")

        gm.press("searching the cellar", within="#feed")
        gm("input[name=_now]").fill("90")
        gm.press("Correct the dice")
        gm("button[value=agree]").click()
        gm.shows("body", "cover has changed")
