"""Writes through the API: dice, keys, expected states, and a server that is killed."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from game_master import ROOT, GameMaster
from serving import CTHULHU, MAIN, Served, serving
from storage import new_schema


def latest(sitter):
    return " / ".join(sitter.view()["feed"][0]["lines"])


def test_an_entry_is_signed_by_its_seat_and_reaches_every_screen(table, camille):
    with table.seat("Television").listening() as events:
        assert next(events)[0] == "view"
        told = camille.say("roll odile spot 27")["text"]
        name, change = next(events)
    assert told[0] == "Odile · Spot Hidden 60 · rolled 27 · hard success"
    assert (name, change["feed"][0]["lines"]) == ("change", told)
    assert "party" not in change
    assert table.gm.say("log --raw --last 1")[0]["author"] == "Camille"


def test_the_shells_entries_show_and_its_secrets_send_players_nothing(table, camille):
    with camille.listening() as events:
        next(events)
        table.shell("roll dagon listen 12 --secret\nnote Hush --secret")
        assert "Hush" in latest(table.gm)
        table.shell("note A door slams")
        assert next(events)[1]["feed"][0]["lines"] == ["Note · A door slams"]


def test_it_works_on_postgresql(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with new_schema() as url, Served(url, CTHULHU) as table:
        camille = table.seat("Camille", "odile")
        with camille.listening() as events:
            next(events)
            table.shell("damage odile 2")
            assert "HP 11 → 9" in str(next(events)[1]["feed"])
        assert camille.say("roll odile spot 27", key="k") == camille.say(
            "roll odile spot 27", key="k"
        )
        assert table.head == 8


def test_typed_json_records_what_a_line_does(table, camille):
    camille.say("roll odile spot 27 --hard")
    inputs = {"who": ["odile"], "skills": ["spot"], "difficulty": "hard", "dice": "27"}
    assert camille.post("api/actions/roll", json=inputs).status_code == 200
    first, second = camille.view()["feed"][:2]
    assert first["lines"][0] == second["lines"][0]


def test_a_refusal_gives_its_cause_and_way_out_and_writes_nothing(table, camille):
    head, answer = table.head, camille.send_line("roll odile spot 127")
    error = answer.json()["error"]
    assert (answer.status_code, error["code"], table.head) == (422, "bad-dice", head)
    assert "127" in error["cause"]
    assert "1 to 100" in error["way_out"]


def test_dice_are_asked_one_by_one_and_nothing_is_written_meanwhile(table):
    head, answers = table.head, []
    for expression, die in (("1d100", "90"), ("1d4", "2")):
        asked = table.gm.say("san odile 1/1d4", ask=True, answers=answers)
        assert (asked["question"]["expression"], table.head) == (expression, head)
        answers.append(die)
    table.gm.say("san odile 1/1d4", ask=True, answers=answers)
    assert "SAN 58" in latest(table.gm)


def test_the_dice_of_a_dry_run_are_those_that_get_written(table):
    table.gm.say("option dice=engine")
    tried = table.gm.say("damage dagon 10d6 --dry-run", key="once")
    assert table.gm.say("damage dagon 10d6", key="once")["event"]["dice"] == tried["event"]["dice"]


def test_a_key_records_once_however_fast_it_comes_again(table, camille):
    head = table.head
    with ThreadPoolExecutor(4) as taps:
        answers = list(taps.map(lambda _: camille.say("note Hello", key="tap"), range(4)))
    assert (table.head, answers) == (head + 1, answers[:1] * 4)
    assert camille.send_line("note Other", key="tap").json()["error"]["code"] == "key-reused"
    table.seat("Sam", "barnaby").say("note Hello", key="tap")
    assert table.head == head + 2


def test_a_write_may_expect_a_state_which_for_a_player_no_secret_moves(table, camille):
    theirs, ours = camille.view()["version"], table.gm.view()["version"]
    table.shell("note Hush --secret")
    assert table.gm.send_line("note One", expect=ours).status_code == 409
    assert camille.send_line("note One", expect=theirs).status_code == 200
    assert camille.send_line("note Two", expect=theirs).status_code == 409


def test_a_correction_is_previewed_then_written(table):
    for line in ("damage odile 3", "roll odile spot 27"):
        table.gm.say(line)
    order = {
        "how": "amend",
        "entry": 7,
        "verb": "damage",
        "inputs": {"who": ["odile"], "amount": "30"},
    }
    head = table.head
    tried = table.gm.post("api/corrections", json={**order, "dry_run": True}).json()
    assert ("Odile" in json.dumps(tried), tried["written"], table.head) == (True, False, head)
    assert table.gm.post("api/corrections", json={**order, "keep_story": True}).json()["written"]
    assert table.gm.view()["waiting"]["troubles"] == []


def test_a_player_takes_back_only_their_own_last_entry(table, camille):
    camille.say("roll odile spot 27")
    table.gm.say("note Hush --secret")
    camille.say("undo")
    assert "Spot" not in str(camille.view()["feed"])
    assert "Hush" in latest(table.gm)
    camille.say("roll odile spot 27")
    table.gm.say("note A door slams")
    assert camille.send_line("undo").status_code == 403


def test_a_campaign_that_is_moved_is_told_and_found_again(table, camille, tmp_path):
    path = tmp_path / "campaign.journal"
    try:
        path.rename(tmp_path / "elsewhere")
    except PermissionError:
        pytest.skip("Windows moves no open file")
    answer = camille.send_line("note Lost?")
    assert (answer.status_code, "campaign.journal" in answer.text) == (503, False)
    (tmp_path / "elsewhere").rename(path)
    camille.say("note Found")


KILLED = """
import os, sys
from campaign_journal.cli.main import main
from campaign_journal.journal.store.log import Log
commit, when = Log.commit, sys.argv.pop(1)
def killed(log):
    if when == "after":
        commit(log)
    os._exit(9)
Log.commit = killed
main()
"""


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_retry_across_a_kill_records_once(tmp_path, when):
    path = str(tmp_path / "campaign.journal")
    GameMaster(CTHULHU, path).console.close()
    doomed = serving(tmp_path, sys.executable, "-c", KILLED, when, "serve")
    with doomed as gm, pytest.raises(httpx2.TransportError):
        gm.send_line("damage odile 1", key="tap")
    with serving(tmp_path, sys.executable, "-c", MAIN, "serve") as gm:
        assert gm.say("damage odile 1", key="tap")["written"]
        assert gm.view()["version"] == "7"


def test_the_manuals_bot_answers_a_request(table, camille, tmp_path):
    page = (ROOT / "docs" / "table-api.md").read_text("utf-8")
    source = re.search(r"^```py\n(.*?)^```", page, re.M | re.S)[1]
    assert len(source.splitlines()) <= 20
    table.gm.post(
        "api/requests", json={"verb": "roll", "inputs": {"who": ["odile"], "skills": ["spot"]}}
    )
    command = [sys.executable, "-X", "utf8", "-c", source, table.url, camille.seat.token]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as bot:
        try:
            assert bot.stdout.readline().startswith("Odile · Spot Hidden 60 · rolled")
        finally:
            bot.kill()


def test_the_feed_names_the_weapon_of_whoever_attacks(table, camille):
    table.shell("""
        weapon odile cane damage=1d4
        weapon barnaby boathook damage=1d6
        attack odile barnaby --with cane --fight-back --counter-with boathook 99,99
    """)
    assert camille.view()["feed"][0]["lines"][0] == "Odile · Attack → Barnaby · cane"
