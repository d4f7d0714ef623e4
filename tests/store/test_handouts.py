"""A handout's file lies in the campaign, outside its events, and goes wherever the campaign does."""

import json
from pathlib import Path

import jsonschema
import pytest
from casebooks import PDF, PNG
from game_master import ROOT
from storage import execute


@pytest.fixture
def kept(journal, place):
    Path("map.png").write_bytes(PNG)
    Path("letter.txt").write_bytes(PDF)
    journal.ok("record -", """
        init Test --system coc
        handout Map --file letter.txt --label map
        amend map -- handout Map --file map.png
        amend map -- handout Map Inked
        handout Letter --file letter.txt
    """)  # fmt: skip
    return place


def file_of(journal, name, campaign=""):
    journal.ok(f"{campaign} casebook {name} -o out")
    return Path("out").read_bytes()


def test_files_travel_with_a_backup_and_an_export(journal, kept, new_place):
    journal.ok("backup copy.journal")
    journal.ok("export -o log.jsonl")
    journal.ok(f"-j '{(imported := new_place())}' import log.jsonl")
    for campaign in ("", "-j copy.journal", f"-j '{imported}'"):
        assert [file_of(journal, name, campaign) for name in ("map", "letter")] == [PNG, PDF]
        journal.ok(f"{campaign} check")
    log = Path("log.jsonl").read_text("utf-8")
    assert journal.ok(f"-j '{imported}' export") == log
    schema = json.loads((ROOT / "journal" / "export.schema.json").read_bytes())
    for line in log.splitlines():
        jsonschema.validate(json.loads(line), schema)
    assert "cannot hold the files" in journal("export --format script").err


def test_a_file_that_is_refused_or_only_tried_is_not_kept(journal, kept):
    Path("new.png").write_bytes(PNG + b"new")
    Path("page.png").write_bytes(b"<html>")
    Path("huge.png").write_bytes(PNG.ljust(10 * 2**20 + 1))
    journal.ok("handout New --file new.png --dry-run")
    assert journal("record -", "handout New --file new.png \n roll nobody spot").status
    for name, told in (("page", "neither a picture"), ("huge", "10 MiB"), ("none", "no such file")):
        assert told in journal(f"handout New --file {name}.png").err
    assert execute(kept, "SELECT count(*) FROM files") == [(2,)]
    journal.ok("handout Map --file ''")
    assert "that has a file" in journal("casebook map -o out").err
    journal.ok("undo")
    assert file_of(journal, "map") == PNG


def test_the_largest_file_makes_the_round_trip(journal, kept):
    Path("map.png").write_bytes(largest := PNG.ljust(10 * 2**20))
    journal.ok("handout Map --file map.png")
    journal.ok("export -o log.jsonl")
    journal.ok("-j again import log.jsonl")
    assert file_of(journal, "map", "-j again") == largest


def test_a_damaged_file_is_named_and_can_be_given_again(journal, kept):
    execute(kept, "UPDATE files SET data = ? WHERE name LIKE ?", b"spoilt", "%.png")
    assert "handout in entry 3 is missing or damaged" in journal("check").out
    assert "missing or damaged" in journal("casebook map -o out").err
    assert "missing or damaged" in journal("export -o log.jsonl").out
    journal.ok("-j again import log.jsonl")
    journal.ok("handout Map --file map.png")
    journal.ok("check")


def test_an_export_that_lost_its_last_lines_is_not_taken_for_whole(journal, kept):
    Path("log.jsonl").write_text(journal.ok("export").rsplit("\n", 2)[0] + "\n", "utf-8")
    assert "missing or damaged" in journal("-j again import log.jsonl").err
    journal.ok("-j again import log.jsonl --salvage")
    assert file_of(journal, "letter", "-j again") == PDF
