"""One thing of an entry is amended, and the rest of it stays."""

import pytest
from game_master import GameMaster


def command(gm, entry):
    return " ".join(gm.campaign.action_at(entry).command(gm.campaign.state))


@pytest.mark.parametrize(
    ("entry", "change", "after"),
    [
        ("add Cy str=50 brawl=40", "brawl=50", "add Cy str=50 fighting-brawl=50"),
        ("add Cy str=50 conduite=40", "con=60 FOR=55", "add Cy drive-auto=40 con=60 str=55"),
        ("add Cy str=50 brawl=40 --npc", "--without brawl,npc", "add Cy str=50"),
        ("add Cy str=50", "--name Cyril Vane --player Sam", "add Cyril Vane str=50 --player Sam"),
        ("set odile luck+=5 hp=3", "luck+=7", "set odile hp=3 luck+=7"),
        ("option dice=engine", "dice=table", "option dice=table"),
        ("roll odile spot 27", "--hard", "roll odile spot-hidden --hard"),
        ("roll odile spot 27 --hard", "--extrême", "roll odile spot-hidden --extreme"),
        ("roll odile spot 27 --hard", "--sans majeur", "roll odile spot-hidden"),
        ("roll odile spot 27", "--qui barnaby --skill listen", "roll barnaby listen"),
        ("damage odile 2", "--amount 3 --ignore-armor", "damage odile 3 --ignore-armor"),
        ("note It ends in March --tag clue", "It ends in May", "note It ends in May --tag clue"),
        ("note a --tag clue", "Odile has the key", "note Odile has the key --tag clue"),
        (
            "note a --tag clue",
            "--text 'time stood still' --tag lead",
            "note time stood still --tag lead",
        ),
        ("note a --tag clue", "Scène de crime", "note Scène de crime --tag clue"),
        ("note a", "roll call at 6 --tag clue", "note roll call at 6 --tag clue"),
        ("note a", '3 men said "never" — twice', 'note 3 men said "never" — twice'),
        ("note a --tag clue", "note b", "note b"),
        ("note a", "-- scene Cellar", "scene Cellar"),
        ("scene Cellar", "Time to go", "scene Time to go"),
        ("scene Cellar --place Inn", "--place The Quay", "scene Cellar --place The Quay"),
        ("spell Undertow mp=6 san=1d4", "pm=7", "spell Undertow san=1d4 mp=7"),
    ],
)
def test_one_input_changes(keeper, entry, change, after):
    keeper(f"{entry}\namend 6 {change}")
    assert command(keeper, 6) == after


def test_a_flag_comes_with_its_dice_and_the_others_are_kept(keeper):
    keeper("weapon odile club damage=1d6\nattack odile barnaby 20,90,2 --dodge")
    keeper("amend 7 --with club damage=5\nexpect barnaby hp=8\nexpect campaign owed=0")


def test_a_rider_is_amended_in_its_place(keeper):
    keeper("roll odile climb 40\nluck odile\nroll odile spot 27\namend 7 --points 25")
    keeper("expect odile luck=20")


def test_a_figure_of_a_torg_weapon():
    gm = GameMaster(
        "init T --system torg\nadd Ann dexterity=8\nweapon ann Gun skill=fire damage=13 ap=1"
    )
    gm("amend 3 dommages=14")
    assert command(gm, 3) == "weapon ann Gun skill=fire-combat damage=14 ap=1"


@pytest.mark.parametrize("how", ['--for ""', "--without for", "--sans pour"])
def test_a_goal_is_taken_off(keeper, how):
    keeper(f"roll odile spot 27 --for 'the key'\namend 6 {how}")
    assert "the key" not in keeper("log\nrecap")
    assert "the key" in keeper("undo")


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ("--secert", "Did you mean --secret?"),
        ("--dodge", "There is no option --dodge"),
        ("rol odile spot", "There is no command “rol”"),
        ("--without extreme", "Choose from hard, for"),
        ("--skill juggling", "has no skill"),
        ("", "Nothing to amend"),
    ],
)
def test_a_mistake_is_named(keeper, change, saying):
    keeper("roll odile spot 27 --hard")
    keeper.refuses(f"amend 6 {change}", saying)


def test_a_report_shows_only_what_changed(keeper):
    keeper("san all 1/1d4 --dice odile=20,barnaby=90,barnaby.loss=3\nsleep all")
    told = keeper("amend 6 --dice barnaby.check=9")
    assert "Odile" not in told
    assert "differently" not in told


def test_why_shows_only_their_own_dice_of_a_group(keeper):
    keeper("damage odile 2\ndamage barnaby 7 --dice con=10")
    keeper("rest all 1w --dice barnaby.con=20,barnaby.gain=2")
    assert "thrown" not in keeper("why odile hp")
    assert "con 20, gain 2" in keeper("why barnaby hp")
