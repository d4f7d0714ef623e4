"""The state machine is worth what it catches: each of these breaks the timeline."""

from random import Random

import pytest
from coc_playbook import CthulhuMachine
from machine import shrink_the_batches

from campaign_journal.journal.history import meeting, reaches, timeline
from campaign_journal.journal.history import undo as stacks


def insertions_on_the_wrong_side(monkeypatch):
    beside = timeline.beside
    other = {"before": "after", "after": "before"}
    monkeypatch.setattr(timeline, "beside", lambda at, side, *n: beside(at, other[side], *n))


def redo_in_the_wrong_order(monkeypatch):
    redoable = stacks.redoable
    monkeypatch.setattr(stacks, "redoable", lambda log: redoable(log)[::-1])


def caches_that_miss_corrections(monkeypatch):
    monkeypatch.setattr(reaches.Reaches, "changed", lambda *_: [])


def far_corrections_left_out(monkeypatch):
    monkeypatch.setattr(reaches.Reaches, "far_rows", lambda *_: [])


def stories_that_meet_too_soon(monkeypatch):
    monkeypatch.setattr(meeting.Differences, "__bool__", lambda self: False)


def entries_passed_over_that_read_what_changed(monkeypatch):
    monkeypatch.setattr(meeting.Differences, "matter_to", lambda self, reads: False)


@pytest.mark.parametrize(
    "fault",
    [
        insertions_on_the_wrong_side,
        redo_in_the_wrong_order,
        caches_that_miss_corrections,
        far_corrections_left_out,
        stories_that_meet_too_soon,
        entries_passed_over_that_read_what_changed,
    ],
)
@pytest.mark.long(quick=1)
def test_a_broken_timeline_is_caught(fault, monkeypatch):
    shrink_the_batches(monkeypatch)
    fault(monkeypatch)
    with pytest.raises(AssertionError):
        play_a_few_stories()


def play_a_few_stories():
    for random in map(Random, range(10)):
        run = CthulhuMachine()
        run.begin(random)
        for step in [run.act, run.act, run.insert, run.void_or_restore, run.amend_a_die] * 3:
            step(random)
            run.the_past_is_as_it_was_known(random)
            run.undo(2)
            run.redo(1)
            run.the_story_is_the_models()
            run.redo(1)
