from random import Random

import pytest
from machine import each_move, never_played, shrink_the_batches
from storage import FULL
from torg_playbook import DealtTorgMachine, TorgMachine

either = pytest.mark.parametrize("machine", [TorgMachine, DealtTorgMachine])


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    shrink_the_batches(monkeypatch)


@either
def test_properties_1_to_5_hold_and_no_card_is_lost(machine):
    machine.run(stories=40 if FULL else 2, steps=30)


@either
@pytest.mark.long
def test_they_hold_over_every_action(machine):
    played = set()
    for run in each_move(machine):
        run.no_card_is_lost_or_doubled()
        run.replay_rolls_no_die()
        played |= run.played
    for random in map(Random, range(40)):  # for those that hang on a die or a card
        if not never_played("torg", played):
            break
        run = machine()
        run.begin(random)
        for _ in range(8):
            run.act(random)
        run.the_story_is_the_models()
        run.no_card_is_lost_or_doubled()
        played |= run.played
    assert not never_played("torg", played)
