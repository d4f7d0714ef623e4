"""Following a correction down the story, only until the stories with and without it meet.

Once both have the same state, and the correction is laid on no entry close by, all that follows is
the same in both. The checkpoints and the index of that part stand as they are.
"""

from __future__ import annotations

import json
from collections.abc import Collection

from campaign_journal.journal.history import reaches
from campaign_journal.journal.history.reaches import Stretch
from campaign_journal.journal.history.replay import Replay, Story
from campaign_journal.journal.history.ripple import Ripple
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import pack


def follow(story: Story, number: int, aimed: Collection[int]) -> tuple[Ripple, State]:
    """What event `number`, the last of the log, changes; and the state that it leaves."""
    found, changed = Ripple(), list[Stretch]()
    waiting = [one for one in story.reaches.touched(number) if one < number]
    while waiting:
        first = waiting[0]
        without, with_it = story.fork(first, number)
        last = _until_they_meet(without, with_it, waiting, found, aimed)
        changed.append(Stretch(first, last or number))
        if not last:
            story.reaches.narrow(number, changed)
            found.conclude(without.state, with_it.state)
            return found, with_it.state
    story.reaches.narrow(number, changed)
    return found, story.now()


def _until_they_meet(
    without: Replay, with_it: Replay, waiting: list[int], found: Ripple, aimed: Collection[int]
) -> int:
    """The entry after which they do, or 0. It takes from `waiting` the entries that it passes."""
    latest = look = 0
    news = with_it.steps()
    for (number, olds), (_, new) in zip(without.steps(), news, strict=False):
        found.compare(olds, new, aimed, with_it.state.game)
        if waiting and waiting[0] == number:
            latest = look = waiting.pop(0)
        if number >= look and not (waiting and waiting[0] - number <= reaches.NEAR):
            if same(without.state, with_it.state):
                without.done()
                return number
            look = number + 1 + (number - latest) // 8  # a large cast is slow to compare
    for _ in news:  # the correction itself, which may give a label
        pass
    return 0


def same(old: State, new: State) -> bool:
    """Stricter than `==`: the order of the cast counts, and 1 is neither 1.0 nor true."""

    def exactly(state: State) -> str:
        sheets = [state.campaign, *state.characters.values()]
        orders = [list(one) for one in (state.characters, state.labels, state.troubles)]
        return json.dumps([sheets, orders], sort_keys=True, default=pack)

    return old == new and exactly(old) == exactly(new)
