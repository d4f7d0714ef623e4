import pytest
from coc_playbook import CthulhuMachine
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
    CthulhuMachine.run(stories=40 if FULL else 2, steps=30)
