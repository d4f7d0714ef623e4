"""An evening of each game in real browsers: a game master and two phones, and no command typed."""

import pytest
from browsing import Screen, chromium
from serving import TORG, Served

PARTY = """\
Name,Player,STR,CON,SIZ,DEX,APP,INT,POW,EDU,Luck,Spot Hidden,Listen,Brawl
Odile Marchand,Camille,40,60,55,65,50,75,60,80,45,60,30,25
Barnaby Law,Sam,75,70,65,50,45,55,50,60,60,25,40,50
"""
GHOUL = "Marsh Ghoul\nSTR 80 CON 65 SIZ 65 DEX 90 POW 65\nHP 13\nBrawl 40%\nDodge 40%"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def sit(browser):
    """Opens a screen, which is closed before its table is."""
    screens = []

    def opened(*given, **how):
        screens.append(Screen(browser, *given, **how))
        return screens[-1]

    yield opened
    for screen in screens:
        screen.context.close()


@pytest.fixture
def empty_table(tmp_path):
    with Served(tmp_path / "campaign.journal") as served:
        yield served


@pytest.mark.long
def test_an_evening_of_cthulhu_from_an_empty_folder(empty_table, sit, tmp_path):
    table = empty_table
    gm = sit(table, table.host)
    gm.is_sound("start")
    gm("[name=title]").fill("The Salt House")
    gm.page.keyboard.press("Enter")
    gm.shows("#party", "Nobody is here yet")
    gm.is_sound("empty")

    gm.press("Bring in the party")
    (tmp_path / "party.csv").write_text(PARTY, "utf-8")
    with gm.answered():
        gm("[type=file]").set_input_files(tmp_path / "party.csv")
    gm.shows("#panel", "Odile Marchand")
    gm.is_sound("import")
    assert table.head == 1
    gm.press("Bring them in")
    gm.press("Characters")
    gm.press("From a file")
    gm("[name=_secret]").check()
    gm.fill(side="npc", text=GHOUL)
    gm.press("Bring them in")
    gm.press("Seats")
    gm.press("Give each player a seat")
    gm.is_sound("seats")
    camille, sam = (
        sit(table, table.table.seats.named(name), phone=True, dark=name == "Sam")
        for name in ("Camille", "Sam")
    )
    gm.shows(".seat:has-text('Sam')", "● Connected")
    gm.close_panel()
    gm.press("Start a session")
    gm.press("Record")
    gm.press("New scene")
    gm.fill(title="The cellar")
    gm.press("Record")
    camille.shows("h1", "The cellar")
    camille.is_sound("phone-sheet")

    # Four taps, then Luck.
    camille.press("Spot Hidden")
    camille.is_sound("phone-keypad")
    camille.throw(64)
    camille.shows("#panel", "60 chances in 100")
    camille.is_sound("phone-result")
    camille.press("Spend Luck")
    camille.press("Record")
    gm.shows(".card:has-text('Odile') .luck", "41")
    camille.close_panel()

    # A request outlives a half-typed die and a slip.
    gm.press("Sanity test")
    gm.fill(who="odile-marchand")
    gm.fill(who="barnaby-law", loss="0/1d4")
    gm.press("Ask on their phone")
    for phone in (camille, sam):
        phone.press("San", within="#requests")
    sam.panel.locator("[data-digit='1']").click()
    camille.throw(90, 3)
    sam.shows("#feed", "SAN 60 → 57")
    sam.throw(20)
    sam.shows(".refusal", "cannot show 120")
    sam.is_sound("phone-refusal")
    gm.shows("#requests", "Odile Marchand has answered")
    gm.is_sound("requests")
    sam.throw(12)

    gm.press("Start a fight")
    for who in ("odile-marchand", "barnaby-law", "marsh-ghoul"):
        gm.fill(who=who)
    gm.press("Record")
    sam.shows(".order .now", "Marsh Ghoul")
    gm.press("Marsh Ghoul", within="#party")
    gm.is_sound("character")
    gm.press("Attack")
    gm.fill(target="barnaby-law", defence="dodge")
    gm.is_sound("attack")
    gm.throw(30, 90, 2, 1)
    sam.shows(".own .hp", "10")
    sam.close_panel()
    sam("[data-tab=table]").last.click()
    assert "40" not in sam("#feed").inner_text()
    sam.is_sound("phone-table")
    gm.is_sound("fight")
    television = sit(table, table.seat("Television").seat, dark=True)
    television.is_sound("television")

    # The die was misread. By the rules Barnaby would not have got up again.
    table.shell("roll barnaby listen 12")
    gm.shows("#feed", "Listen 40")
    gm.press("attacks", within="#feed")
    gm.is_sound("entry")
    gm("[name=_now]").first.fill("1")
    gm.press("Correct the dice")
    gm.throw(99)
    gm.shows("#panel", "Barnaby Law is unconscious")
    gm.is_sound("consequences")
    gm.press("Keep the story")
    gm.is_sound("kept")
    gm.press("Agree")
    sam.shows(".own .hp", "6")
    assert table.gm.view()["waiting"]["troubles"] == []
    gm.press("Undo")
    sam.shows(".own .hp", "10")

    camille.close_panel()
    camille.press("SAN", within=".own")
    camille.shows("#panel", "rolled 90")
    camille.is_sound("phone-why")
    gm.press("Look back")
    with gm.answered():
        gm("[type=range]").fill("1")
    gm.shows("#panel .card:has-text('Odile') .san", "60")
    gm.is_sound("look-back")
    gm.close_panel()
    gm.press("Recaps")
    gm.is_sound("recaps")
    with gm.page.expect_download() as download:
        gm.panel.get_by_role("link", name="Download").first.click()
    assert "The cellar" in download.value.path().read_text("utf-8")


@pytest.mark.long
def test_an_evening_of_torg_in_french(tmp_path, sit):
    hands = (
        "discard kaya\n" * 2 + "discard tom\ndraw kaya adrenaline\ndraw kaya hero\ndraw tom glory"
    )
    with Served(tmp_path / "campaign.journal", TORG + hands) as table:
        gm = sit(table, table.host, language="fr", dark=True)
        ann, bo = (
            sit(table, table.seat(name, who).seat, phone=True, language="fr", dark=name == "Bo")
            for name, who in (("Ann", "kaya"), ("Bo", "tom"))
        )
        ann.is_sound("torg-sheet")
        assert "Gloire" not in ann("body").text_content()

        ann(".sheet summary").click()
        ann.press("Échanger")
        ann.fill(card="Héros", other="tom")
        ann.is_sound("torg-trade")
        ann.press("Inscrire")
        bo.press("Kaya", within="#requests")
        bo("[name=other_card]").fill("Gloire")
        bo.is_sound("torg-consent")
        bo.press("Valider")
        ann.shows(".own", "Gloire")
        bo.close_panel()

        ann.press("Observation")
        ann.throw(3)
        ann.is_sound("torg-result")
        ann.press("Possibilité")
        ann.throw("10+4")
        gm.shows(".card:has-text('Kaya') .possibilities", "2")
        ann.close_panel()

        gm.press("Début de combat")
        gm.fill(who="orc")
        gm.press("Inscrire")
        gm.press("Carte de Drame")
        gm.fill(first="villains")
        gm.is_sound("torg-drama")
        gm.press("Inscrire")
        gm.press("Orc", within="#party")
        gm.press("Attaquer")
        gm.fill(targets="tom", skill="unarmed-combat")
        gm("#panel summary").click()
        gm.fill(damage="14")
        gm.is_sound("torg-attack")
        gm.throw(12)
        bo.shows("#chances", "Encaisser")
        bo.is_sound("torg-wounded")
        gm.is_sound("torg-fight")
        bo.press("Encaisser", within="#chances")
        bo.throw(18)
        gm.shows(".card:has-text('Tom') .wounds b", "0")
        for screen in (gm, ann, bo):
            screen.context.close()


def test_the_keyboard_alone_will_do(table, sit):
    gm = sit(table, table.host)
    keys = gm.page.keyboard

    def enter(typed=""):
        keys.type(typed)
        with gm.answered():
            keys.press("Enter")

    for _ in range(30):
        keys.press("Tab")
        if gm(":focus").text_content() == "Odile":
            break
    enter()
    enter("spot")
    enter("27")
    gm.shows("#feed", "Odile · Spot Hidden 60 · rolled 27")
    assert gm(":focus").text_content() == "Odile"
    with gm.answered():
        keys.press("/")
    keys.type("san barn")
    gm.shows("#offers", "Barnaby")
    gm.is_sound("command")
    keys.press("Tab")
    for typed in ("1/1d4", "90", "2"):
        enter(typed)
    gm.shows("#feed", "SAN 48")


@pytest.mark.long
def test_a_phone_finds_the_table_again_and_its_roll_counts_once(table, camille, sit):
    phone = sit(table, camille.seat, phone=True)
    head = table.head
    phone.press("Spot Hidden")
    phone("[name=_die]").fill("27")
    table.stop()
    phone("#panel .primary").dblclick()
    phone("#offline").wait_for()
    table.shell("damage odile 2")
    urls = table.table.urls
    table.start(urls)
    phone.shows("#panel", "hard success")
    phone.shows(".own .hp", "9")
    phone("#offline").wait_for(state="hidden")
    assert table.head == head + 2


@pytest.mark.long
def test_a_phone_whose_stream_is_held_back_polls_and_one_that_is_revoked_is_told(
    table, camille, sit
):
    phone = sit(table, camille.seat, phone=True)
    phone.page.route("**/page/stream", lambda held: None)
    phone.page.reload()
    table.shell("damage odile 2")
    phone.shows(".own .hp", "9")
    table.table.seats.revoke("Camille")
    phone.shows("main", "Scan your seat’s QR code")
