"""What `--keep-story` promises, for any story."""

from collections import Counter

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.history.replay import Story


def as_played(campaign, head=None):
    """By a plain replay: each entry's troubles and results, and who is dead after it."""
    story, replay = {}, Story(campaign.story.log, campaign.game, cached=False).replay(1, head)
    state = replay.state
    for outcome in replay:
        story[outcome.entry.number] = {
            "riders": {one.number for one in outcome.entry.riders},
            "troubles": {(one.entry, one.kind) for one in outcome.troubles},
            "results": Counter((one.who, one.die, one.result) for one in outcome.verdicts),
            "alive": {who.id: not who["dead"] for who in state.characters.values()},
            "left out": set(outcome.left_out),
        }
    return story


def keeps_the_story(campaign, before, correct, corrected):
    """Make a correction and hold it to its promise. Returns its receipt, or None if it may be refused."""
    head = campaign.story.log.head
    try:
        receipt = correct()
    except Refused as refusal:
        if "is not in the story" in repr(refusal.cause):
            return None
        raise
    assert campaign.story.log.head == head + 1
    assert_kept(before, as_played(campaign), [corrected], receipt.ripple.troubles)
    assert_nothing_private(receipt.event)
    return receipt


def assert_nothing_private(event):
    """A rule's own keys must stay free to change, so no log may hold one."""
    assert '"_' not in event.action.model_dump_json()


def assert_kept(before, after, corrected, note):
    for number, now in after.items():
        was = before.get(number, {"troubles": set(), "alive": {}, "riders": set()})
        assert now["troubles"] <= was["troubles"], (number, note)
        fates = was["alive"].items()
        assert all(now["alive"].get(who, alive) == alive for who, alive in fates), (number, note)
        if number in before and {number, *was["riders"], *now["riders"]}.isdisjoint(corrected):
            assert was["results"] <= now["results"], (number, note)
            assert now["left out"] <= was["left out"], (number, note)
