"""`--keep-story`: the figure is mended, and the evenings that were played are left standing."""

import json
import re
from functools import partial
from random import Random

import pytest
from coc_playbook import CthulhuMachine
from game_master import ROOT, GameMaster
from keeping import as_played, keeps_the_story
from machine import sheets, shrink_the_batches
from storage import FULL
from torg_playbook import DealtTorgMachine, TorgMachine, all_sixty_are_somewhere

from campaign_journal.cli.files.retelling import Retelling
from campaign_journal.journal.recording.recorder import KEEP

EXAMPLES = ("salt-marsh", "glass-harbour", "le-phare", "zeppelin")
GOOD_AND_BAD = {"1d100": ("2", "99"), "1d20": ("19", "2")}


def corrections(campaign):
    """Each test die turned good and turned bad, and the void of each entry."""
    for outcome, state in campaign.play_back():
        entry = outcome.entry
        tests = {(one.who, one.die) for one in outcome.verdicts}
        for die in outcome.dice:
            if (die.who, die.name) in tests:
                name = ".".join(filter(None, (state.spell(die.who), die.name)))
                turn = sum(
                    one.name == die.name and one.who == die.who
                    for one in outcome.dice[: outcome.dice.index(die) + 1]
                )
                for shown in GOOD_AND_BAD["1d100" if "100" in die.expression else "1d20"]:
                    number = die.rider or entry.number
                    yield number, partial(campaign.amend, number, dice=f"{name}.{turn}={shown}")
        for one in (entry, *entry.riders):
            if one.number > 1 and not one.void:
                yield one.number, partial(campaign.void, one.number)


def how_many_hold(campaign, chosen):
    """Each correction is made on the story as it stands, and held to the promise."""
    before, held = as_played(campaign), 0
    for number, correct in chosen:
        with campaign.batch(dry_run=True):
            try:
                receipt = keeps_the_story(
                    campaign, before, partial(correct, keep_story=True), number
                )
            except Exception as error:
                error.add_note(repr(correct))
                raise
            if receipt is None:
                assert campaign.action_at(number).verb in ("add", "create")
            else:
                held += bool(receipt.held)
    return held


@pytest.mark.parametrize("example", EXAMPLES)
def test_it_leaves_nothing_to_do_in_the_examples(example):
    campaign = GameMaster((ROOT / "examples" / f"{example}.txt").read_text("utf-8")).campaign
    every = list(corrections(campaign))
    assert how_many_hold(campaign, every if FULL else Random(14).sample(every, 20))


@pytest.mark.parametrize("seed", range(20 if FULL else 2))
@pytest.mark.parametrize("machine", [CthulhuMachine, TorgMachine, DealtTorgMachine])
@pytest.mark.long(quick=2)
def test_it_leaves_nothing_to_do_in_random_stories(machine, seed, monkeypatch):
    shrink_the_batches(monkeypatch)
    run, random = machine(), Random(seed)
    run.begin(random)
    while run.gm.head < 60:
        run.act(random)
    for _ in range(6):  # each on top of the others
        run.keep_the_story(random)
        run.the_story_is_the_models()
        run.undo(1)
        run.the_story_is_the_models()
        run.redo(1)
        random.choice([run.amend_a_die, run.void_or_restore, run.replace_an_entry])(random)
    assert run.kept >= 3
    run.the_index_follows()
    run.teardown()


@pytest.fixture
def felled(keeper):
    """Entry 6 is a scratch, after which Odile plays on."""
    keeper("damage odile 1 --label blow\nroll odile spot 27\ntime +2h\nroll odile climb 90")
    return keeper


def test_a_blow_that_would_have_felled_leaves_them_hurt_and_standing(felled):
    told = felled("amend blow --keep-story -- damage odile 8 --dice con=99")
    felled("expect odile hp=3 unconscious=no major-wound=yes\nexpect campaign conflicts=0 owed=0")
    assert (
        "Held by 10, so that the story stands:\n    6  Odile · left standing · unconscious yes → no"
        in told
    )
    assert "held by 10 · left standing · unconscious yes → no" in felled("why odile unconscious")
    felled("undo\nexpect odile hp=10 major-wound=no")


def test_nobody_dies_who_lived(felled):
    felled("amend blow --keep-story -- damage odile 30\nexpect odile hp=1 dead=no dying=no")


def test_nobody_lives_who_died(keeper):
    keeper("damage odile 30\nvoid last --keep-story\nexpect odile dead=yes")
    assert "held by 7 · falls all the same · dead no → yes" in keeper("why odile dead")


def test_a_later_test_keeps_its_result_and_the_figure_still_moves(keeper):
    keeper("san odile 0/4 20\nsan odile 0/1 58")
    assert "Odile · SAN 60 · judged as at the table" in keeper(
        "amend 6 --keep-story --dice check=90"
    )
    keeper("expect odile san=56")
    assert [one.level for one in keeper.campaign.index.records(numbers=[7])[0].verdicts] == [
        "regular"
    ]


def test_a_tie_is_still_broken_as_it_was(keeper):
    keeper("set odile listen=60 --label score\nset barnaby listen=55")
    keeper("oppose odile listen barnaby listen 40,40\namend score listen=50 --keep-story")
    keeper("expect odile listen=50")
    assert "Odile wins" in keeper("log")


def test_each_target_of_an_attack_is_still_hit_or_missed():
    gm = GameMaster(TorgMachine.playbook.setup)
    gm("set bo dodge=20 --label score\nattack ada cy,bo --with gun 14")
    hurt = [gm.read(who, "shock") for who in ("cy", "bo")]
    assert hurt[0] > hurt[1] == 0
    gm("amend score dodge=1 --keep-story\nexpect bo dodge=9")
    assert [gm.read(who, "shock") for who in ("cy", "bo")] == hurt


def test_a_card_that_is_no_longer_in_hand_is_not_doubled():
    gm = GameMaster(TorgMachine.playbook.setup)
    gm("discard ada\ndiscard ada\ndiscard ada\ndiscard ada\ndraw ada hero --label drawn")
    gm("roll ada dodge 5\ncard ada hero 12")
    assert "let stand" in gm("void drawn --keep-story")
    gm("expect ada hand=0\nexpect campaign conflicts=0")
    all_sixty_are_somewhere(gm.campaign.state)


@pytest.mark.parametrize(
    "correction",
    [
        "amend blow --keep-story -- damage odile 30",
        "insert --keep-story --before 9 -- set odile luck=5",
        "insert --keep-story --before 7 -- set odile spot=5",
        "damage odile 30\nvoid last --keep-story",
    ],
)
def test_a_script_gives_what_is_held_as_rulings(felled, correction):
    felled(f"roll odile listen 50\nluck odile\n{correction}")
    script = Retelling(felled.campaign.story)
    again = GameMaster("\n".join(script))
    assert sheets(again.campaign.state) == sheets(felled.campaign.state)
    [caveat] = script.caveats
    assert "is given with `set`" in str(caveat)


def test_a_cost_is_held_no_higher_than_it_takes(keeper):
    keeper("note before\nroll odile climb 70\nluck odile")
    told = keeper("insert --keep-story --before 6 -- set odile luck=5")
    assert "7  Odile · Luck 5 → 40" in told
    keeper("expect odile luck=0\nexpect campaign conflicts=0")


def test_the_corrected_entry_gets_the_dice_that_it_now_needs(keeper):
    keeper("san odile 0/1d4 20\namend last --keep-story --dice check=90\nexpect campaign owed=0")
    assert 56 <= keeper.read("odile", "san") <= 59


def test_where_nothing_later_changes_it_is_a_plain_correction(felled):
    plain, kept = (
        felled(f"amend blow {flag} --dry-run -- damage odile 2") for flag in ("", "--keep-story")
    )
    assert kept == plain
    assert felled.campaign.amend("blow", goal="a nail", keep_story=True).event.action.held == ()


def test_a_character_whom_later_entries_need_cannot_be_removed(felled):
    felled.refuses(
        "void 3 --keep-story", "Entry 6 cannot stay as it was played: Odile is not in the story"
    )
    felled("void 4 --keep-story")


def level(gm, number):
    return gm.campaign.index.records(numbers=[number])[0].verdicts[0].level


def test_a_test_that_is_amended_is_no_longer_judged_as_at_the_table(keeper):
    keeper("set odile listen=70\nroll odile listen 50\nvoid 6 --keep-story")
    assert level(keeper, 7) == "regular"
    for change, told in [("--skill pow", "POW 60"), ("51", "Listen 20"), ("--hard", "Listen 20")]:
        assert f"now  Odile · {told}" in keeper(f"amend 7 {change} --dry-run")
    keeper("amend 7 --for eavesdropping")
    assert level(keeper, 7) == "regular"
    keeper("restore 6")
    assert "held" not in keeper("log")


def test_a_plain_correction_of_a_held_entry_follows_the_rules(keeper):
    keeper("damage odile 13\nvoid 6 --keep-story\nrestore 6\namend 6 --amount 1")
    keeper("expect odile hp=10 dead=no\namend 6 --amount 13 --keep-story\nexpect odile dead=no")
    assert "held by 10 · left standing" in keeper("amend 6 --amount 14")
    keeper("expect odile dead=yes")


def test_a_push_recalls_its_roll_from_the_story_as_it_was_known(keeper):
    keeper("roll odile listen 30\nroll odile climb 90\npush odile 10")
    assert "8  Odile · what it follows on from still counts" in keeper("void 7 --keep-story")
    stored = keeper.campaign.story.log.get(9).action.model_dump(mode="json", exclude_defaults=True)
    assert stored == {"entries": [7], "held": [{"entry": 8, "recalls": ["@odile"]}]}
    keeper("amend 6 31\nexpect campaign conflicts=0\nexpect odile tick:climb=yes")
    keeper("restore 7")
    assert "held" not in keeper("log")


@pytest.mark.parametrize(
    ("story", "correction", "named", "after"),
    [
        ("damage odile 3\nfirst-aid barnaby odile 5", "void 6", "7  let stand", "odile hp=11"),
        (
            "san odile,barnaby 0/1 90,90",
            "insert --before 6 away barnaby",
            "6  Barnaby still takes part",
            "barnaby san=49 away=yes",
        ),
        (
            "weapon odile Gaff skill=brawl damage=1d8\nattack odile barnaby --with gaff --dodge 5,90,2",
            "amend 6 damage=1d6",
            "7  Odile · Gaff, as at the table",
            "odile weapon:gaff=1d6",
        ),
    ],
)
def test_what_is_held_is_named_and_held_no_longer_than_needed(
    keeper, story, correction, named, after
):
    keeper(story)
    verb, _, rest = correction.partition(" ")
    assert named in keeper(f"{verb} --keep-story {rest}")
    keeper(f"expect {after}\nexpect campaign conflicts=0 owed=0")


GRAVE = [
    "amend blow {} --amount 30 --for 'a falling beam'",
    "amend blow {} -- set odile hp-=11 dead=yes",
    "insert --before blow {} -- damage odile 30 --secret",
    "amend 9 {} 5",
    "void 9 {}",
]


@pytest.mark.parametrize("line", GRAVE)
@pytest.mark.parametrize("way", ["after a dry run", "by the hint", "retyped"])
def test_every_way_to_keep_the_story_ends_the_same(felled, line, way):
    felled("push odile 10\n" + line.format("--keep-story"))
    kept = felled("sheet odile")
    felled("undo")
    told = felled(line.format("--dry-run" if way == "after a dry run" else ""))
    [hint] = re.findall("stay as played: journal (.*)", told)
    felled(line.format("--keep-story") if way == "retyped" else hint)
    felled("expect campaign conflicts=0 owed=0")
    assert felled("sheet odile") == kept


def test_a_correction_is_not_kept_twice_nor_once_play_has_gone_on(felled):
    felled("amend blow --amount 30\namend blow --keep-story")
    felled.refuses("amend blow --keep-story", "would change nothing in entry 6")
    felled("undo\nnote a funeral")
    felled.refuses("amend blow --amount 30 --keep-story", "Entry 10 made that correction")


def test_a_die_may_be_amended_to_what_it_was(felled):
    assert "No sheet changes" in felled("amend 7 27 --keep-story")


def test_a_second_blow_like_the_first_is_inserted_too(felled):
    felled("insert --before blow -- damage odile 5")
    felled("insert --before blow --keep-story -- damage odile 5\nexpect odile hp=1")


def test_the_hint_for_a_group_test_amends_their_own_die(keeper):
    keeper("san all 0/1 20,90")
    for line in ("luck barnaby", "push barnaby"):
        keeper.refuses(line, "amend 6 --dice barnaby.check=…")


def test_a_dry_run_suggests_no_step_on_an_entry_that_is_sound(keeper):
    keeper("roll odile climb 90\npush odile 10")
    told = keeper("amend 6 5 --dry-run")
    assert "Entry 7 is in conflict" in told
    assert "void 7" not in told


def test_a_character_cannot_come_in_twice(felled):
    felled("add Dora con=50 siz=50\ndamage dora 1")
    line = "insert --before blow {} -- add Dora con=50 siz=50"
    felled.refuses(line.format("--keep-story"), "Someone is already called Dora")
    felled.refuses("amend 3 --keep-story --name Dora", "Entry 10 cannot stay")
    felled(
        line.format("") + "\nvoid 10 --keep-story\nexpect dora hp=9\nexpect campaign conflicts=0"
    )


def test_what_a_later_correction_makes_needless_is_no_longer_held(felled):
    felled("amend blow --keep-story -- damage odile 30\namend blow -- damage odile 2")
    felled("expect odile hp=9")
    assert "held" not in felled("log")


@pytest.mark.parametrize(
    ("answer", "hp", "conflicts"), [(True, 0, 2), (KEEP, 1, 0), (False, 10, 0)]
)
def test_a_grave_correction_offers_the_choice(felled, answer, hp, conflicts):
    felled.campaign.confirm = lambda receipt: answer
    felled(
        f"amend blow -- damage odile 30\nexpect odile hp={hp}\nexpect campaign conflicts={conflicts}"
    )


def test_the_choice_is_data_too(journal):
    for line in ("init T --system coc", "add Ana con=50 siz=50", "damage ana 1", "roll ana spot 9"):
        journal.ok(line)

    def tried(line):
        data = json.loads(journal.ok(f"--json {line}"))
        return data["cause"], [one["answer"] for one in data["choices"]], data["held"]

    cause = "Ana would be dead after entry 3, so 1 later entry could not have happened."
    assert tried("amend 3 --dry-run --amount 12") == (cause, ["rules", "keep", "cancel"], [])
    assert tried("amend 3 --dry-run --amount 2") == (None, [], [])
    assert tried("void 2 --dry-run")[1] == ["rules", "cancel"]
    held = [{"entry": 3, "text": "Ana · left standing · dead yes → no · HP 0 → 1"}]
    assert tried("amend 3 --keep-story --amount 12") == (None, [], held)


def test_a_report_leads_with_the_cause(journal):
    journal.ok(f"record -q '{(ROOT / 'examples' / 'salt-marsh.txt').as_posix()}'")
    line = "amend 139 --dice collector-2.check=7 --dry-run"
    _, cause, *rest = journal.ok(line).splitlines()
    assert re.match(
        r" +Ines would be dying after entry 139, so \d+ later entries could not have happened\.",
        cause,
    )
    assert not any("in conflict" in one or "Now known" in one for one in rest)
    assert "are in conflict · Ines is unconscious" in journal.ok(f"{line} --details")


def test_a_blow_that_would_kill_outright_keeps_the_wound_that_was_played(keeper):
    keeper("""
        damage odile 2d10 --dice damage=6,con=10 --label blow
        roll odile spot 27
        amend blow --dice damage=16 --keep-story
        expect odile hp=1 dead=no major-wound=yes prone=yes
    """)


def test_a_newcomer_gets_the_die_that_a_later_entry_now_needs(keeper):
    keeper("""
        option pulp=yes dice=engine
        session start --label later
        insert --before later --keep-story -- add Edda con=50 siz=50 pow=50 luck=30
        expect campaign conflicts=0 owed=0
    """)
    assert keeper.read("edda", "luck") > 30
