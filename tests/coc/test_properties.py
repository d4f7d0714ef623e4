import pytest
from coc_playbook import CthulhuMachine
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test
from machine import each_move, never_played, shrink_the_batches
from storage import FULL


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    shrink_the_batches(monkeypatch)


@pytest.mark.long
def test_properties_1_to_5_hold_over_every_action():
    played = set()
    for run in each_move(CthulhuMachine):
        run.teardown()
        played |= run.played
    assert not never_played("coc", played)


def test_properties_1_to_5_hold_under_any_corrections():
    run_state_machine_as_test(
        CthulhuMachine, settings=settings(max_examples=100 if FULL else 4, stateful_step_count=30)
    )
