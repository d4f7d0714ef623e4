"""What holds for an import of characters, whatever the format."""

import json
import re
import shutil
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def campaign(journal, tmp_path):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    journal.ok("init Test --system coc")
    return journal


def names(journal):
    return re.findall(r"^add (\S+|\".*?\") ", journal.ok("export --format script"), re.M)


def test_the_undo_that_it_offers_takes_it_all_back(campaign):
    campaign.ok("add Ada pow=50")
    told = campaign.ok("import party.csv book.txt foundry.json")
    campaign.ok(re.search("journal (undo .*)", told)[1])
    assert names(campaign) == ["Ada"]


def test_one_bad_file_and_nothing_is_written(campaign):
    done = campaign("import party.csv foundry.json foundry.json")
    assert done.err.startswith("foundry.json: Someone is already called Osric Vane.")
    assert names(campaign) == []


def test_a_dry_run_shows_what_it_read(campaign):
    assert "Spot Hidden 60" in campaign.ok("import party.csv --dry-run")
    assert names(campaign) == []


def test_imported_values_are_audited(campaign):
    campaign.ok("import party.csv")
    assert re.search(r"^ *2 +60", campaign.ok("why helene spot"), re.M)


def test_json_output(campaign):
    [osric] = json.loads(campaign.ok("--json import foundry.json --name Oz --npc"))["characters"]
    assert (osric["name"], osric["fields"]["npc"], osric["fields"]["hp"]) == ("Oz", True, 6)
    assert "Left out: The long pier" in osric["remarks"]


def test_a_script_may_import(campaign):
    campaign.ok("record -", "import party.csv\nexpect corvin latin=35 player=Alex\n")


def test_imported_sheets_survive_a_script_export(campaign):
    campaign.ok("import party.csv book.txt livre.txt foundry.json dholehouse.json")
    done = campaign("export --format script")
    assert (done.err, "#" in done.out) == ("", False)


@pytest.mark.parametrize(
    ("line", "stdin", "cause"),
    [
        ("import nowhere.json", "", "nowhere.json cannot be read"),
        ("import .", "", "cannot be read"),
        ("import -", "", "No character was found"),
        ("import -", "a shopping list", "No character was found"),
        ("import -", '{"name": "Ada"\n]', "broken at line 2, column 1"),
        ("import -", '// Ada\n{"name": "Ada"}', "broken at line 1, column 1"),
        ("import -", '{"weather": "wet"}', "no character that we know how to read"),
        ("import campaign.journal", "", "not text"),
        ("import party.csv --name Ada", "", "for one character, and there are 2"),
    ],
)
def test_refusals(campaign, line, stdin, cause):
    done = campaign(line, stdin)
    assert (done.status, cause in done.err) == (1, True), done
