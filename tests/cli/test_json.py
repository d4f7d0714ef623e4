"""What programs read: codes, failures, advice, and the models of reports."""

import json
import re
import subprocess
import sys

import jsonschema
import pytest
from game_master import ROOT

from campaign_journal.journal import errors
from campaign_journal.projections import answer, data
from campaign_journal.projections.coc import lists

PARTY = """
init Marsh --system coc
add "Dr Anne-Marie Vidal" luck=45 spot-hidden=60
add "Anne Roux" luck=45
"""
FAILURES = {
    "undo 99": "refused",
    "con vidal": "forbidden",
    "push nobody": "unknown-name",
    "push anne": "ambiguous-name",
    "roll vidal spot 500": "bad-dice",
    "expect vidal luck=1": "unmet",
    "zzz": "unknown-command",
    "session zzz": "unknown-command",
    "status --zzz": "unknown-option",
    "roll": "missing-input",
    "undo x": "bad-value",
    "status a b": "too-many-words",
    "roll vidal spot --hard --extreme": "rival-options",
    "stand": "usage",
}
STORE = {
    "StoreError": "store",
    "NoCampaign": "no-campaign",
    "Overtaken": "overtaken",
    "Moved": "moved",
    "Replaced": "replaced",
    "Uncertain": "uncertain",
    "Damaged": "damaged",
}


@pytest.fixture
def party(journal):
    journal.ok("record -", PARTY)
    return journal


def failure(done):
    return json.loads(done.err.splitlines()[-1])["error"]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_failure_keeps_its_code_its_text_and_its_status(party, lang):
    for line, code in FAILURES.items():
        plain, done = party(f"--lang {lang} {line}"), party(f"--lang {lang} --json {line}")
        assert (done.status, done.out) == (plain.status, "")
        assert done.err.splitlines()[:-1] == plain.err.splitlines()
        assert failure(done)["code"] == code, line
        assert failure(done)["cause"] in plain.err


def test_a_script_gives_the_code_of_the_line_that_failed(party):
    for line, code in {'add "Zoe': "unclosed-quote", "play": "not-in-script", **FAILURES}.items():
        error = failure(party("--json record -", f"note one\n{line}"))
        assert (error["code"], error["line"]) == (code, 2)


def test_the_manual_lists_every_code_and_no_other(journal):
    assert {name: getattr(errors, name).code for name in STORE} == STORE
    assert failure(journal("--json status"))["code"] == "no-campaign"
    table = (ROOT / "docs" / "json.md").read_text("utf-8").partition("| Code |")[2]
    listed = re.findall(r"`(.*?)`", " ".join(re.findall(r"^\| (.*?) \|", table, re.M)))
    sources = (
        path for top in ("journal", "commands", "cli") for path in ROOT.glob(f"{top}/**/*.py")
    )
    code = re.compile(r'\bcode(?:: str)? ?= ?"([a-z-]+)"')
    used = {one for path in sources for one in code.findall(path.read_text("utf-8"))}
    held = {
        *FAILURES.values(),
        *STORE.values(),
        "unclosed-quote",
        "not-in-script",
        "error",
        "denied",
    }
    assert set(listed) == used == held


def test_a_refusal_carries_its_rule_and_its_step(party):
    error = failure(party("--lang fr --json con vidal"))
    assert error["rule"] == "W4"
    [advice] = error["advice"]
    assert (advice["verb"], advice["line"]) == ("roll", "journal jet vidal con")
    assert advice["line"] in error["way_out"]
    [advice] = failure(party("--json roll vidal pow"))["advice"]
    assert (advice["inputs"]["rulings"], advice["open"]) == ({"pow": None}, ["rulings"])


def test_a_receipt_carries_its_advice(party):
    receipt = json.loads(party.ok("--lang fr --json roll vidal spot 65"))
    assert receipt["advice"][1] | {"text": ""} == {
        "text": "",
        "command": "luck dr-anne-marie-vidal",
        "line": "journal chance vidal",
        "verb": "luck",
        "inputs": {"who": "dr-anne-marie-vidal"},
        "open": [],
    }
    assert data.ReceiptData.model_validate(receipt).plain() == receipt


def test_a_plain_roll_loads_no_model_of_a_report(party):
    program = """
import sys
from campaign_journal.cli.main import run
run(["--lang", "fr", "roll", "vidal", "spot", "65"])
sys.exit("campaign_journal.projections.answer" in sys.modules)
"""
    command = [sys.executable, "-X", "utf8", "-c", program]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, b"chance vidal" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("line", "model", "key"),
    [
        ("sheet vidal", answer.SheetData, "luck"),
        ("option", answer.OptionsData, "dice"),
        ("expect vidal luck=45", answer.Met, "met"),
        ("weapons", lists.WeaponsData, "Knife"),
        ("occupations", lists.OccupationsData, "Librarian"),
    ],
)
def test_an_answer_fits_the_schema_of_its_model(party, line, model, key):
    given = json.loads(party.ok(f"--json {line}"))
    jsonschema.validate(given, model.model_json_schema(mode="serialization"))
    assert key in given
