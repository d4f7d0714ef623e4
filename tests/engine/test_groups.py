"""Revision 2: a group entry applies member by member, and the clock never runs back in silence."""

import pytest
from game_master import GameMaster

from campaign_journal.journal.coc.game import CallOfCthulhu
from campaign_journal.journal.torg.game import Torg

BODY = "str=50 con=60 siz=60 dex=50 app=50 int=60 pow=60 edu=60 age=25 luck=50 cash=9"
KNIGHT = "charisma=8 dexterity=8 mind=8 spirit=8 strength=8 reality=2"
STARTS = {
    "coc": f"add Ann {BODY}\nadd Bob {BODY} --label bob\nadd Orc {BODY} --npc",
    "torg": f"add Ann {KNIGHT}\nadd Bob {KNIGHT} --label bob\nadd Orc {KNIGHT} --npc\nact One",
}
# What comes first, then the entry. Bob is in the list that stands for WHO.
GROUPS = {
    "coc": """
        roll WHO listen
        roll WHO luck --lowest
        san WHO 1/1d3
        damage WHO 2
        damage all 2 ; rest WHO 2d
        sleep WHO
        tick WHO climb
        tick all climb ; develop WHO
        age WHO 1
        item WHO lamp
        pay WHO 2 --to orc
        weapon WHO revolver
        combat start WHO,orc --roll
        combat start orc ; combat join WHO
        combat start all,orc ; combat flee WHO
        chase start orc WHO
        chase start WHO orc
        set orc mov=1 ; add Dog con=50 mov=9 --npc ; chase start orc dog ; chase join WHO
        weapon orc revolver ; shoot orc WHO --shots 2 --dice 90,90
    """,
    "torg": """
        roll WHO find
        damage WHO 13
        damage all 13 ; heal WHO
        damage all 9 ; breathe WHO
        disconnect WHO
        xp WHO 5
        draw WHO
        item WHO lamp
        weapon WHO Club skill=melee damage=+2
        combat start WHO,orc
        combat start ; turn WHO --pool
        attack orc WHO unarmed --dn 1
        interact orc WHO taunt --effect stymied --dn 1
    """,
}


def start(system, lines=""):
    return GameMaster(f"init T --system {system}\n{STARTS[system]}\n{lines}")


def outcome(gm, label="group"):
    number = gm.campaign.entry(label)
    return next(one for one, _ in gm.campaign.play_back() if one.entry.number == number)


@pytest.mark.parametrize(
    ("mishap", "reason"),
    [
        ("insert --before group -- set bob dead=yes", "Bob is dead."),
        ("insert --before group -- away bob", "Bob is away from the table."),
        ("insert --before group -- retire bob", "Bob has retired."),
        ("void bob", "Bob is not in the story at this point."),
    ],
    ids=["dead", "away", "retired", "gone"],
)
@pytest.mark.parametrize(
    ("system", "lines"),
    [(key, one.strip()) for key, all_ in GROUPS.items() for one in all_.strip().splitlines()],
)
def test_one_drops_out_and_the_others_stand(system, lines, mishap, reason):
    gm = start(system, lines.replace(";", "\n").replace("WHO", "all") + " --label group")
    gm(mishap)
    now = outcome(gm)
    assert now.left_out == ("@bob",)
    assert now.status != "conflict"
    assert str(now.lines[-1].text) == f"Bob · takes no part · {reason}"
    assert not any(one.who == "@bob" for one in (*now.effects, *now.verdicts, *now.lines[:-1]))
    assert any("Ann" in str(line.text) for line in now.lines)
    assert "Ann" in gm("recap --all --gm")
    gm("undo")
    assert outcome(gm).left_out == ()


HEALING = "damage ann 13\ndamage bob 13 --label blow\nheal all --dice ann=18,bob=18 --label group"


def test_the_unhurt_drop_out_and_it_conflicts_only_when_nobody_is_left():
    gm = start("torg", HEALING)
    assert "Bob · takes no part · Bob has no wound to heal." in gm("void blow")
    gm("expect ann wounds=0\nexpect campaign conflicts=0")
    gm("void 6\nexpect campaign conflicts=1")
    gm("stand group\nexpect campaign conflicts=0")


def test_recording_is_as_strict_as_ever():
    gm = start("coc", "set bob dead=yes")
    gm.refuses("roll ann,bob listen", "Bob is dead")
    gm.refuses("insert --after last -- roll ann,bob listen", "Bob is dead")
    gm("roll ann listen 5")
    gm.refuses("amend last -- roll ann,bob listen", "Bob is dead")


def test_the_dead_may_still_be_named_where_they_could():
    gm = start("coc", "item bob lamp\nset bob,orc dead=yes\nitem bob lamp --lose\nitem bob,orc pin")
    gm("expect bob item:lamp=0 item:pin=1\nset ann,bob dead=no\nexpect bob dead=no")


@pytest.mark.parametrize(
    "absence",
    [
        "away bob",
        "note x\ninsert --before last -- away bob",
        "away bob\nback bob\nvoid last",
    ],
)
def test_someone_named_though_away_takes_part(absence):
    gm = start("torg", f"{absence}\nxp all,bob 5\nexpect bob xp=5")
    assert gm.campaign.story.now().read("bob", "xp") == 5


@pytest.mark.parametrize("correction", ["amend gone --who bob,orc", "void gone\nrestore gone"])
def test_mending_the_absence_does_not_undo_that(correction):
    start("torg", f"away bob --label gone\nxp all,bob 5\n{correction}\nexpect bob xp=5")


@pytest.mark.parametrize(
    ("before", "correction"),
    [
        ("note x --label x", "insert --after x -- away bob"),
        ("note x --label x", "insert --after x -- set bob away=yes"),
        ("away orc --label x", "amend x --who bob"),
        ("away bob\nback bob --label x", "void x"),
        ("away bob,orc\nback bob --label x", "amend x --who orc"),
        ("away bob --label x\nvoid x", "restore x"),
    ],
)
def test_any_correction_that_sends_someone_away_spares_them(before, correction):
    gm = start("coc", f"{before}\nsan all 0/1 90,90\n{correction}")
    gm("expect bob san=60\nexpect ann san=59")


def test_keeping_the_story_keeps_them_in():
    gm = start("coc", "san all 0/1 90,90\ninsert --keep-story --before last -- away bob")
    gm("expect bob san=59")


def test_what_was_spent_on_their_part_comes_back():
    gm = start("coc", "roll all listen 25,25 --label group\nluck bob\nluck ann")
    gm("insert --before group -- away bob")
    gm("expect bob luck=50\nexpect ann luck=45\nexpect campaign conflicts=0")
    gm = start("torg", "damage all 13 --label group\nsoak bob 18\npossibility bob 5\nsoak ann 18")
    gm("insert --before group -- away bob")
    gm("expect bob possibilities=3 wounds=0\nexpect ann possibilities=2 wounds=0")
    gm("expect campaign conflicts=0")


def test_the_fight_and_the_chase_go_on_without_them():
    gm = start(
        "coc",
        """combat start all,orc --ready bob --label group
        turn ann
        attack orc ann --dodge 90,90
        round
        combat end
        chase start all orc 50,50,50
        chase move ann
        chase end
        insert --before group -- set bob dead=yes""",
    )
    gm("expect campaign conflicts=0")
    assert str(outcome(gm).lines[-2].text) == "Order: Ann, Orc"


@pytest.mark.parametrize(
    "line", ["san all 1/1 --source rats", "combat start all,orc", "rest all 2d"]
)
def test_a_recap_is_that_of_a_table_without_them(line):
    right = start("coc", f"away bob\n{line}")
    mended = start("coc", f"{line}\ninsert --before last -- away bob")
    assert mended("recap --all") == right("recap --all")


@pytest.mark.parametrize("who", ["all", "ann,spy"])
def test_a_secret_member_who_drops_out_stays_unknown(who):
    gm = start("coc", f"add Spy {BODY} --secret\npay {who} 2 --label group")
    gm("insert --before group --secret -- set spy cash=0")
    assert outcome(gm).left_out == ("@spy",)
    assert "Spy" not in gm("recap --all")


CLOCK = "time 14 March 1925 16:00 --label day\ntime {} --label group\namend day -- time 14 April 1925 16:00"


@pytest.mark.parametrize(
    ("typed", "date", "notice"),
    [
        ("9am", "1925-04-15T09:00:00", "the next time that hour comes round"),
        ("9pm", "1925-04-14T21:00:00", "the next time that hour comes round"),
        ("20 March", "1925-04-14T16:00:00", "the clock stays"),
    ],
)
def test_the_clock_does_not_run_back(typed, date, notice):
    gm = start("coc", CLOCK.format(typed))
    assert gm.campaign.state.campaign["_date"] == date
    assert f"is already past: {notice}" in gm("log")


def recorded_by_the_first_revision(monkeypatch, system, lines):
    with monkeypatch.context() as then:
        for game in (CallOfCthulhu, Torg):
            then.setattr(game, "revision", 1)
        return start(system, lines)


def test_an_old_campaign_keeps_its_groups_until_it_upgrades(monkeypatch):
    gm = recorded_by_the_first_revision(monkeypatch, "torg", HEALING)
    gm("void blow\nexpect ann wounds=1\nexpect campaign conflicts=1")
    assert "Bob · takes no part" in gm("upgrade --dry-run")
    gm("expect ann wounds=1\nupgrade\nexpect ann wounds=0\nexpect campaign conflicts=0")


def test_an_upgrade_takes_nothing_from_someone_named_though_away(monkeypatch):
    lines = "xp all 1\ninsert --before last -- away bob\nxp all,bob 5"
    gm = recorded_by_the_first_revision(monkeypatch, "torg", lines)
    gm("expect bob xp=6\nupgrade\nexpect bob xp=5")


def test_an_old_campaign_keeps_its_clock_until_it_upgrades(monkeypatch):
    gm = recorded_by_the_first_revision(monkeypatch, "coc", CLOCK.format("9am"))
    assert gm.campaign.state.campaign["_date"] == "1925-03-15T09:00:00"
    assert "the clock runs back from" in gm("log")
    gm("upgrade")
    assert gm.campaign.state.campaign["_date"] == "1925-04-15T09:00:00"


def test_the_entry_can_still_be_amended_and_settled():
    gm = start("coc", "san all 0/1d4 20,20 --label group\ninsert --before group -- away bob")
    gm("amend group --source rats\ninsert --before group -- set ann san=19")
    gm("expect campaign owed=1\nsettle group --dice ann.loss=1\nexpect ann san=18")
    gm("amend group --dice ann.loss=2\nexpect ann san=17")
    assert outcome(gm).left_out == ("@bob",)


def test_an_exported_script_leaves_them_out():
    gm = start("coc", "add Ford build=5 mov=14 --npc")
    gm("chase start all orc --driving bob=ford --dice 50,50,50")
    gm("insert --before last -- set bob dead=yes")
    again = GameMaster(gm("export --format script"))
    again("expect ann zone=3\nexpect bob dead=yes")


def test_a_report_shows_them_even_if_no_sheet_changes(monkeypatch):
    gm = start("coc", "sleep all")
    assert "Bob · takes no part" in gm("insert --before last -- away bob")
    gm = start("coc", CLOCK.format("9am") + "\nundo")
    assert "is already past" in gm("redo")
    gm = recorded_by_the_first_revision(monkeypatch, "coc", CLOCK.format("9am"))
    assert "is already past" in gm("upgrade --dry-run")
