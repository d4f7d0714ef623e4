"""The script, the CSV of effects, and `-o`."""

import csv
import io
import json
from pathlib import Path

import pytest
from game_master import GameMaster
from hypothesis import example, given, settings
from hypothesis import strategies as st
from systems import WINDOWS, posix

from campaign_journal.journal.common import Item, Note, Scene
from campaign_journal.projections.export import cell


def again(gm):
    return GameMaster(gm("export --format script"))


def test_the_script_tells_the_corrected_story(keeper):
    keeper("""
        roll odile climb 90 --label wall
        damage barnaby 3
        void last
        amend wall --dice 35
        luck odile
        insert --before wall -- note "it is wet"
    """)
    assert keeper("export --format script").splitlines()[-3:] == [
        'note "it is wet"',
        "roll odile climb --dice check=35 --label wall",
        "luck odile 5 --on check",
    ]
    again(keeper)("expect odile luck=40\nexpect barnaby hp=13")


TEXT = st.text(st.sampled_from("-#'\"\\$` \n\r\t\x1b\u2028=’«é") | st.characters(codec="utf-8"))


@settings(max_examples=60)
@given(TEXT.map(lambda text: text.strip()[:100].strip()).filter(bool))
@example("--secret")
@example('-5 degrees\nand "falling", it\'s $HOME')
@example("--help")
@example("--")
def test_any_text_records_again_as_it_was(text):
    gm = GameMaster("init Test --system coc\nadd Ada pow=50")
    gm.campaign.record(Note(text=text), goal=text)
    gm.campaign.record(Scene(title=text, place=text))
    gm.campaign.record(Item(who=("ada",), name=text))
    told = [[(e.action, e.goal) for e in one.campaign.events()] for one in (gm, again(gm))]
    assert told[0] == told[1]


def test_a_conflict_is_a_comment_and_is_reported(keeper, capsys):
    keeper("roll odile climb 90\npush odile --dice 10\namend 6 --dice 20")
    assert "# In conflict, so without effect: push odile" in keeper("export --format script")
    assert "In conflict, and left as comments: 7." in capsys.readouterr().err
    again(keeper)("expect campaign conflicts=0")


def test_an_entry_let_stand_makes_it_unfaithful(keeper):
    keeper("item odile lamp\ngive odile barnaby lamp\nvoid 6\nstand 7")
    script = keeper("export --format script")
    assert "# Let stand against the rules, and left as comments: 7." in script
    assert "# The script is not faithful: it gives another sheet for Barnaby." in script


def test_an_owed_die_stays_owed(keeper):
    keeper("""
        option dice=engine
        san odile 0/1d4 --dice 55
        insert --before last -- set odile san=50
        expect campaign owed=1
    """)
    again(keeper)("expect campaign owed=1\nexpect odile san=50")
    assert "# Dice are owed, in the script too: 7." in keeper("export --format script")


def test_effects_as_csv(keeper):
    keeper("""
        roll odile climb 35 --for "the wall"
        luck odile
        note "=SUM(A1)" --about odile --secret
    """)
    rows = list(csv.DictReader(io.StringIO(keeper("export --format csv"))))
    [spent] = (row for row in rows if row["command"] == "luck" and row["field"] == "luck")
    assert list(spent.values()) == [
        *("7", "1", "luck", "Odile", "luck", "45", "40", "-5", "T8", "the wall", "no")
    ]
    assert (rows[-1]["text"], rows[-1]["secret"]) == ("'=SUM(A1)", "yes")


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        *((start + "1", f"'{start}1") for start in ("=", "+", "-", "@", "\t", " =")),
        ("a;=1", "a;'=1"),
        ("a\r=1", "a\n'=1"),
        ("1+1=2", "1+1=2"),
        (-5, -5),
    ],
)
def test_no_cell_is_a_formula(text, safe):
    assert cell(text) == safe


@pytest.fixture
def campaign(journal):
    journal.ok("init Marée --system coc")
    return journal


def test_the_name_of_the_file_picks_the_format(campaign):
    for name, start in {"a.csv": "\ufeffentry,", "a.txt": "init Marée", "a": '{"format"'}.items():
        campaign.ok(f"export -o {name}")
        assert Path(name).read_text("utf-8").startswith(start)


def test_json_output(campaign):
    data = json.loads(campaign.ok("--json export --format script"))
    assert (data["text"], data["lost"]) == ("init Marée --system coc\n", [])


@pytest.mark.parametrize(
    "name",
    [
        "campaign.journal",
        pytest.param("link", marks=posix("symbolic links")),
        "campaign.journal-wal",
        "other",
    ],
)
def test_it_never_writes_over_a_campaign(campaign, name):
    if name == "link":
        Path("link").symlink_to("campaign.journal")
    campaign.ok("-j other init Other --system coc")
    assert "holds a campaign" in campaign(f"export -o {name}").err
    campaign.ok("check")
    campaign.ok("-j other check")


@pytest.mark.parametrize("name", ["nowhere/a.jsonl", ".", "campaign.journal/a", "a" * 300])
def test_a_file_that_cannot_be_written(campaign, name):
    assert "cannot be written" in campaign(f"export -o {name}").err
    assert [path.name for path in Path().iterdir()] == ["campaign.journal"]


@pytest.mark.skipif(not WINDOWS, reason="needs Windows: a file that cannot be replaced")
def test_a_file_that_is_open_elsewhere_is_left_as_it_was(campaign):
    earlier = Path("a.csv")
    earlier.write_bytes(b"earlier")
    with earlier.open("rb"):
        assert "cannot be written" in campaign("export -o a.csv").err
    assert earlier.read_bytes() == b"earlier"
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "campaign.journal"]


def test_with_no_campaign_an_earlier_export_is_left_alone(journal):
    Path("a.jsonl").write_text("earlier", "utf-8")
    assert "no campaign" in journal("export -o a.jsonl").err
    assert Path("a.jsonl").read_text("utf-8") == "earlier"
