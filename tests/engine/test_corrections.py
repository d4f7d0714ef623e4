import pytest
from game_master import GameMaster

from campaign_journal.journal.common import Note
from campaign_journal.journal.history.corrections import Insert


def test_amending_a_roll_that_luck_was_spent_on(keeper):
    keeper("roll odile spot 70 --label cellar\nluck odile --label spent")
    keeper("amend cellar --dice 75\nexpect odile luck=35 last=failure")
    keeper("amend cellar --dice 65\nexpect odile luck=35 last=regular tick:spot=no")
    assert "it passed without" in keeper("amend cellar --dice 50")
    keeper("expect odile tick:spot=yes")
    assert "a fumble stands" in keeper("amend cellar --dice 100")
    keeper("expect odile luck=45 last=fumble\nexpect campaign conflicts=1")


def test_voiding_a_roll_that_luck_was_spent_on(keeper):
    keeper("roll odile spot 70 --label cellar\nluck odile")
    keeper("void cellar\nexpect odile luck=45 last=none\nexpect campaign conflicts=0")
    assert "idle" in keeper("log --kind luck")
    keeper("restore cellar\nexpect odile luck=35 last=regular")


def test_a_rider_is_amended_voided_and_inserted(keeper):
    keeper("roll odile spot 70 --label cellar\nluck odile 3 --label spent\nroll odile climb 90")
    keeper("amend spent -- luck odile\nexpect odile luck=35")
    keeper.refuses("amend spent -- note x", "cannot take the place")
    keeper("void spent\nexpect odile luck=45")
    keeper("insert --after cellar -- luck odile 11\nexpect odile luck=34 last=failure")


def test_a_rider_makes_no_new_conflict(keeper):
    keeper("roll odile spot 70 --label cellar\npush odile 10")
    keeper.refuses("insert --after cellar -- luck odile", "in conflict")


def test_a_rider_whose_entry_becomes_something_else_conflicts_alone(keeper):
    keeper("roll odile spot 70 --label cellar\nluck odile --label spent")
    keeper("amend cellar -- damage odile 2\nexpect odile hp=9 luck=45\nexpect campaign conflicts=1")
    keeper.refuses("stand spent", "cannot stand")


def test_voiding_an_add_is_one_paragraph(keeper):
    keeper("roll odile spot 10\n" * 200 + "damage barnaby 1")
    said = keeper("void 3")
    assert said.count("Odile is not in the story") == 1
    assert "191 more" in said
    assert len(said.splitlines()) < 8
    keeper("expect campaign conflicts=200\nexpect barnaby hp=12")
    keeper.refuses("stand --all", "cannot stand")
    keeper("restore 3\nexpect campaign conflicts=0\nexpect odile ticks=1")


def test_voiding_a_session_start(keeper):
    keeper("damage odile 1\nsession end\nsession start --label two\ndamage odile 2\nsession end")
    keeper("void two\nexpect campaign session=1 conflicts=0\nexpect odile hp=8")
    assert "HP 8/11" in keeper("log --session 1")
    keeper("void 5\nexpect campaign session=0 conflicts=0")


def test_amending_a_sanity_check_to_the_other_side_of_its_loss(keeper):
    keeper("san odile 1d4/1d10 10,3 --label sight")
    assert "settle 6 --dice loss=" in keeper("amend sight --dice check=90")
    keeper("expect odile san=60 owed=1\nsettle sight --dice 4\nexpect odile san=56 owed=0")
    keeper("amend sight --dice check=10\nexpect odile san=57 owed=0")


def test_inserting_a_roll_between_a_roll_and_its_push(keeper):
    keeper("roll odile climb 70\npush odile 20 --label again")
    keeper("insert --before again -- roll odile spot 90")
    keeper("expect odile tick:climb=yes tick:spot=no last=regular\nexpect campaign conflicts=0")


def test_a_push_of_a_voided_roll_cannot_stand(keeper):
    keeper(
        "roll odile spot 90\nroll odile climb 70 --label wall\npush odile 20 --label again\nvoid wall"
    )
    keeper("expect campaign conflicts=1\nexpect odile ticks=0")
    keeper.refuses("stand again", "cannot stand")


def test_undoing_a_correction_of_an_inserted_entry(keeper):
    keeper("damage odile 1\ninsert --before 6 -- damage odile 2 --label bite")
    keeper("amend bite -- damage odile 4\nexpect odile hp=6\nundo\nexpect odile hp=8")
    keeper("undo\nexpect odile hp=10\nredo 2\nexpect odile hp=6")


def test_an_insertion_sees_those_typed_before_it(keeper):
    keeper("note m --label m\nnote z\ninsert --after m -- add Dora con=50 siz=50")
    keeper("insert --after m -- damage dora 1\nexpect dora hp=9")


def test_insertions_stored_by_0_1_0_keep_their_order(keeper):
    keeper("note m --label m")
    for text in "on":
        inserted = Insert(side="after", entry=keeper.campaign.entry("m"), action=Note(text=text))
        keeper.campaign.write(lambda decision, one=inserted: decision.event(one), {})
    keeper("insert --after m -- note p")
    assert [
        one.entry.action.text for one, _ in keeper.campaign.play_back() if one.entry.number > 5
    ] == list("mnop")


def test_insertions_at_one_place_come_in_the_order_typed(keeper):
    keeper("note m --label m\nnote z\ninsert --after m -- note n\ninsert --after last -- note o")
    keeper("insert --after m -- note p")
    keeper(
        "insert --before m -- note a\ninsert --before m -- note c --label c\ninsert --before c -- note b"
    )
    notes = [
        line.split(" · ")[1] for line in keeper("log --kind note").splitlines() if "Note" in line
    ]
    assert notes == list("abcmnopz")


def test_names_are_resolved_at_the_entrys_place(keeper):
    keeper("note early --label early\nadd Clara con=50 siz=50\ndamage all 1\naway clara")
    keeper.refuses("insert --after early -- damage clara 1", "No character")
    keeper("insert --after early -- add Dora con=50 siz=50\nexpect dora hp=10\nexpect clara hp=9")


def test_identity_survives_a_rename_and_an_amended_add(keeper):
    keeper('damage odile 2\nrename odile "Marie Roux"\ndamage roux 1')
    keeper.refuses("damage odile 1", "No character")
    keeper("amend 3 -- add Odette con=80 siz=80\nexpect marie hp=13\nexpect campaign conflicts=0")
    assert keeper("sheet marie --at 6").startswith("Odette")
    keeper.refuses("rename marie barnaby", "already called")


def test_the_wrong_character_keeps_the_dice_that_were_thrown(keeper):
    keeper("roll odile listen 35\namend last -- roll barnaby listen")
    keeper("expect barnaby last=regular owed=0\nexpect odile last=none")


def test_a_house_rule_applies_from_its_place(keeper):
    keeper("roll odile spot --bonus 1 10\nroll odile climb --bonus 1 10")
    keeper(
        "insert --before last -- option tick-with-bonus=yes\nexpect odile tick:spot=no tick:climb=yes"
    )


def test_stand_waives_the_refusal(keeper):
    keeper("damage odile 2 --label bite\nroll odile spot 10\nroll odile climb 10")
    keeper.refuses("stand last", "not in conflict")
    keeper(
        "amend bite -- damage odile 12\nexpect odile ticks=0\nstand --all\nexpect odile ticks=2 dead=yes"
    )
    keeper("undo\nexpect campaign conflicts=2")


def test_the_ripple_says_what_was_what_is_and_what_to_do(keeper):
    keeper("san odile 0/1d6 90,1 --label first\nroll odile spot 5\nsan odile 0/1 57")
    said = keeper("amend first --dice loss=4 --why misread")
    assert "SAN 59 → 55" in said
    assert "1 later entry comes out differently" in said
    assert "Spot Hidden" not in said


def test_a_dry_run_gives_the_same_report_and_writes_nothing(keeper):
    keeper("damage odile 2\nroll odile spot 10")
    tried = keeper("amend 6 --dry-run -- damage odile 12")
    assert keeper.head == 7
    keeper("expect odile dead=no")
    assert keeper("amend 6 -- damage odile 12").startswith(tried.partition("\n    →")[0])


@pytest.mark.parametrize(
    ("line", "asks"),
    [
        ("amend 6 -- damage odile 12", True),
        ("amend 6 -- damage odile 3", False),
        ("void 7", False),
        ("void 3", True),
    ],
)
def test_a_grave_correction_is_confirmed_first(keeper, line, asks):
    keeper("damage odile 2\nnote x")
    keeper.campaign.confirm = lambda receipt: False
    keeper(line)
    assert keeper.head == (7 if asks else 8)


def test_every_other_command_mentions_what_waits(keeper):
    keeper("roll odile spot")
    for line in ("note x", "sheet odile", "why odile hp", "log", "diff 3"):
        assert "1 entry owes dice" in keeper(line).splitlines()[-1]
    assert "settle 6 --dice check=…" in keeper("status")


def test_secrecy_is_inherited_until_revealed(keeper):
    keeper("roll odile spot 70 --secret --label hidden\nluck odile\namend hidden --dice 69")
    assert [record.secret for record in keeper.campaign.index.records(last=2)] == [True, True]
    keeper("reveal hidden")
    assert [record.secret for record in keeper.campaign.index.records(last=2)] == [False, False]
    keeper.refuses("reveal hidden", "not secret")


def test_a_called_result_takes_the_place_of_the_die(keeper):
    keeper(
        "roll odile spot 70\namend last -- roll odile spot --result hard\nexpect odile last=hard"
    )
    keeper("undo\nexpect odile last=failure")
    keeper("amend last -- roll odile climb\nexpect odile last=failure owed=0")


def test_a_later_test_is_not_news_for_starting_from_another_total():
    table = GameMaster(
        "init T --system torg\nadd Kaya mind=8\nroll kaya mind 12\nroll kaya mind 15"
    )
    assert "differently" not in table("amend 3 --dice 17")
