"""The state machine is worth what it catches: each of these breaks the timeline."""

import pytest
from coc_playbook import CthulhuMachine
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test
from machine import shrink_the_batches

from campaign_journal.journal.history import meeting, reaches, timeline
from campaign_journal.journal.history import undo as stacks


def insertions_on_the_wrong_side(monkeypatch):
    beside = timeline.beside
    other = {"before": "after", "after": "before"}
    monkeypatch.setattr(timeline, "beside", lambda place, side, n: beside(place, other[side], n))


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
def test_a_broken_timeline_is_caught(fault, monkeypatch):
    shrink_the_batches(monkeypatch)
    fault(monkeypatch)
    quick = settings(
        max_examples=100,
        stateful_step_count=30,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    with pytest.raises(AssertionError):
        run_state_machine_as_test(CthulhuMachine, settings=quick)
