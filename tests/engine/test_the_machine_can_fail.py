"""The state machine is worth what it catches: each of these breaks the timeline."""

import pytest
from coc_playbook import CthulhuMachine
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from campaign_journal.journal.history import timeline
from campaign_journal.journal.history import undo as stacks


def insertions_on_the_wrong_side(monkeypatch):
    beside = timeline.beside
    other = {"before": "after", "after": "before"}
    monkeypatch.setattr(timeline, "beside", lambda place, side, n: beside(place, other[side], n))


def redo_in_the_wrong_order(monkeypatch):
    redoable = stacks.redoable
    monkeypatch.setattr(stacks, "redoable", lambda log: redoable(log)[::-1])


def an_index_that_misses_corrections(monkeypatch):
    monkeypatch.setattr(timeline.Timeline, "reached", lambda self: set())


@pytest.mark.parametrize(
    "fault",
    [insertions_on_the_wrong_side, redo_in_the_wrong_order, an_index_that_misses_corrections],
)
def test_a_broken_timeline_is_caught(fault, monkeypatch):
    fault(monkeypatch)
    quick = settings(
        max_examples=100,
        stateful_step_count=30,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    with pytest.raises(AssertionError):
        run_state_machine_as_test(CthulhuMachine, settings=quick)
