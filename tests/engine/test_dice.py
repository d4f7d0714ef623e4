from game_master import GameMaster

from campaign_journal.journal.recording.new_dice import ROLL


def stored(keeper):
    [event] = keeper.campaign.events(last=1)
    return [(die.name, die.shown, die.engine) for die in event.dice]


def test_a_total_or_its_faces(keeper):
    keeper("damage barnaby 2d3 5\ndamage barnaby 2d3 1+2\nexpect barnaby hp=5")
    for shown in ("1", "7", "4+1", "1+1+1", "-2"):
        keeper.refuses(f"damage odile 2d3 --dice={shown}", "cannot show")


def test_one_too_many_and_an_unknown_name(keeper):
    keeper.refuses("roll odile spot --dice 27,5", "one die too many")
    keeper.refuses("note x --dice 5", "one die too many")
    keeper.refuses("san odile 0/1 --dice chek=5", "Its dice are check, loss")


def test_a_named_die_that_is_not_needed_is_kept(keeper):
    keeper("san odile 0/1d6 --dice check=10,loss=4\nexpect odile san=60")
    keeper("amend last --dice loss=3\namend last --dice check=90\nexpect odile san=57 owed=0")


def test_an_idle_die_can_be_corrected(keeper):
    keeper("san odile 0/1d6 90,4\namend last --dice 10\namend last --dice loss=2")
    keeper("amend last --dice 90\nexpect odile san=58")


def test_the_engine_rolls_what_is_not_given_and_says_so(keeper):
    said = keeper("option dice=engine\nsan odile 0/1d3 90")
    [check, (name, shown, engine)] = stored(keeper)
    assert (check, name, engine) == (("check", "90", False), "loss", True)
    assert f"engine rolled: loss {shown}" in said
    assert "engine rolled" in keeper("why odile san")
    assert "engine rolled" in keeper("log")


def test_a_correction_rolls_for_its_own_entry_and_never_for_a_later_one(keeper):
    keeper("option dice=engine\nsan odile 0/1d3 10 --label one\nsan odile 0/1d3 60 --label two")
    keeper("amend one --dice check=90\nexpect campaign owed=1")
    assert [name for name, _, engine in stored(keeper) if engine] == ["loss"]
    keeper("settle two --roll\nexpect campaign owed=0")


def test_settle_only_adds(keeper):
    keeper("san odile 0/1d6 90")
    keeper.refuses("settle last --dice check=10,loss=1", "already on record")
    keeper("settle last --dice 5\nexpect odile san=55 owed=1\nsettle last --dice int=99")
    keeper.refuses("settle last --roll", "owes no die")


def test_one_owed_die_does_not_hold_up_the_group(keeper):
    said = keeper("san all 1/1d6 --dice barnaby=10")
    assert "odile.check=…" in said
    keeper("expect odile san=60 owed=1\nexpect barnaby san=49 owed=0")


def test_luck_waits_for_an_owed_die(keeper):
    keeper("roll odile spot 70\nroll odile climb")
    keeper.refuses("luck odile", "still owed")


def test_the_table_is_asked_by_meaning_once_it_has_given_a_die():
    keeper = GameMaster("init T --system coc\nadd Odile pow=60 int=75")
    asked, answers = [], iter(["5", "40", ROLL, "2", "3"])
    keeper.campaign.ask = lambda question: asked.append(str(question.meaning)) or next(answers)
    keeper("roll odile spot")
    assert not asked
    keeper("san odile 1/1d6 67")
    assert asked[:2] == ["Sanity loss for Odile", "INT test for Odile, 75"]
    assert [name for name, _, engine in stored(keeper) if engine] == ["hours"]


def test_dice_may_end_a_correction(keeper):
    keeper(
        "san odile 0/1d6 10\namend last 90\nsettle last 3\namend last loss=2\nexpect odile san=58"
    )
