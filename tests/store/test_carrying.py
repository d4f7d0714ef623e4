"""A correction costs what it touches: the caches outside that are carried forward, and stay right."""

import json
import subprocess
import sys
import zlib
from random import Random

import pytest
from coc_playbook import CthulhuMachine
from game_master import GameMaster
from machine import shrink_the_batches
from storage import FULL, evening, execute, faults

from campaign_journal.cli.prompt.news import news
from campaign_journal.journal.coc import GAME
from campaign_journal.journal.history.replay import Story
from campaign_journal.journal.index import tables, trail
from campaign_journal.journal.rules import playing
from campaign_journal.journal.store.database import CACHES

LENGTH = 90
MAIN = "from campaign_journal.cli.main import main; main()"
STRONGER = (
    "amend 2 -- add Odile str=41 con=60 siz=55 dex=65 int=75 pow=60 luck=45 spot-hidden=60 cash=0"
)


@pytest.fixture
def gm(place, monkeypatch):
    """A campaign with all its caches, far longer than any batch."""
    shrink_the_batches(monkeypatch)
    gm = GameMaster(location=place)
    with gm.console.scripting():
        gm(evening(LENGTH))
    gm("why odile luck")
    return gm


@pytest.fixture
def played(monkeypatch):
    """The entries that go through the rules from now on."""
    numbers, run = [], playing._run

    def counting(table, *rest):
        numbers.append(table.entry.number)
        return run(table, *rest)

    monkeypatch.setattr(playing, "_run", counting)
    return numbers


def right(gm):
    story = gm.campaign.story
    plain = Story(story.log, GAME, cached=False)
    return story.now() == gm.campaign.state == plain.now() and gm.campaign.index.agrees(plain)


def test_a_slip_whose_effects_die_out_plays_little_of_the_story(gm, place, played, monkeypatch):
    monkeypatch.setattr(tables, "BATCH", 45)
    for line in ("void 5", "why odile luck", "undo", "redo"):
        GameMaster(line, place)
    assert not [number for number in played if 45 < number < LENGTH - 20]
    assert right(gm)
    assert faults(place) == []


def test_a_correction_does_not_load_the_library_of_the_index(file):
    GameMaster(evening(8) + "\nwhy odile luck", str(file))
    command = [sys.executable, "-X", "importtime", "-c", MAIN, "-j", file, "void", "5"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "history.meeting" in imported
    assert "sqlalchemy" not in imported


def test_a_lasting_change_plays_only_the_entries_that_read_it(gm, played):
    gm(STRONGER.replace("str=41", "str=40").replace("spot-hidden=60", "spot-hidden=20"))
    rolls = {4, *range(5, LENGTH + 1, 3)}
    assert {number for number in played if 2 < number < LENGTH - 8} == rolls & set(
        range(LENGTH - 8)
    )
    assert right(gm)


def test_an_undo_of_two_distant_things_passes_over_what_lies_between(gm, played):
    gm("void 5\nroll odile spot 12\nundo 2")
    assert not [number for number in played if 45 < number < LENGTH - 20]
    assert right(gm)


@pytest.mark.parametrize("line", ["void 5", STRONGER])
def test_an_open_prompt_replays_nothing_to_show_the_news(gm, place, played, line):
    GameMaster(f"note before\n{line}\nnote after", place)
    played.clear()
    gm.campaign.state  # noqa: B018
    shown = "\n".join(gm.console.screen.lines(news(gm.campaign, LENGTH)))
    assert min(played) > LENGTH - 20
    assert ("STR 40 → 41" in shown) == (line == STRONGER)


@pytest.fixture(params=CACHES)
def table(request, gm, monkeypatch):
    """Each cache in turn. The trail is written only when the casebook is read."""
    if request.param == trail.TABLE:
        monkeypatch.setattr(trail, "PAGE", 32)
        gm("casebook")
    return request.param


@pytest.mark.parametrize("line", ["void 5", STRONGER] if FULL else [STRONGER])
@pytest.mark.long(quick=1)
def test_a_cache_that_missed_a_correction_is_stale_and_never_wrong(gm, place, table, line):
    """As after a crash between the append and that cache's update, or a slower rival's write."""
    before = execute(place, f"SELECT mark, data FROM {table}")
    gm(line)
    execute(place, f"DELETE FROM {table}")
    for row in before:
        execute(place, f"INSERT INTO {table} VALUES (?, ?)", *row)
    assert faults(place) == []
    assert right(GameMaster("", place))
    assert right(GameMaster("undo", place))


def test_a_spoilt_cache_is_named_and_never_believed(gm, place, table):
    gm("void 5")
    execute(place, f"UPDATE {table} SET data = 'spoilt'")
    assert faults(place)
    assert right(GameMaster(STRONGER, place))


def forge_the_list(place, change):
    [[data]] = execute(place, "SELECT data FROM reaches")
    known, stamp, far = json.loads(zlib.decompress(data))
    forged = zlib.compress(json.dumps([known, stamp, change(far)]).encode())
    execute(place, "UPDATE reaches SET data = ?", forged)


def test_check_names_a_list_that_lacks_a_correction(gm, place):
    gm("void 5")
    forge_the_list(place, lambda far: [])
    assert "The list of corrections disagrees with the log." in faults(place)


def test_check_names_what_was_carried_over_stories_that_never_met(gm, place):
    gm("amend 2 -- add Odile spot-hidden=5")
    forge_the_list(
        place, lambda far: [[n, [touched, [[touched[0]] * 2]]] for n, (touched, _) in far]
    )
    assert "The index disagrees with a full replay." in faults(place)


@pytest.mark.parametrize(("old", "new"), [(b'"luck",21,', b'"luck",22,'), (b'"luck"]', b'"hp"]')])
def test_check_names_a_footprint_that_wrote_or_read_something_else(gm, place, old, new):
    [[data]] = execute(place, "SELECT data FROM footprints WHERE mark = 32")
    forged = zlib.compress(zlib.decompress(data).replace(old, new))
    execute(place, "UPDATE footprints SET data = ? WHERE mark = 32", forged)
    assert faults(place) == ["The footprints up to entry 32 are spoilt."]


@pytest.mark.parametrize("seed", range(20 if FULL else 1))
@pytest.mark.long
def test_the_state_machine_with_a_new_process_for_each_step(place, seed, monkeypatch):
    shrink_the_batches(monkeypatch)
    random, run = Random(seed), CthulhuMachine()
    run.location = place
    run.begin(random)
    for step in [run.act, run.insert, run.void_or_restore, run.amend_a_die] * 2:
        step(random)
        run.gm.console.close()  # a server has only so many connections
        run.gm = GameMaster("", place, seed)
        run.undo(1)
        run.the_story_is_the_models()
        run.the_index_follows()
    run.gm.console.close()
    assert faults(place) == []
