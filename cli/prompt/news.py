"""What another terminal has recorded since this one last looked."""

from collections.abc import Collection, Iterator

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.history.corrections import Correction, Insert, targets
from campaign_journal.journal.history.ripple import changes
from campaign_journal.journal.index.entries import records
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.words import counted, quiet, toned
from campaign_journal.projections.log import entry_rows
from campaign_journal.projections.page import Block, Row
from campaign_journal.projections.receipt import changes_grid, correction_title

SHOWN = 8


def news(campaign: Campaign, seen: int, own: Collection[int] = ()) -> Iterator[Block]:
    """The entries after `seen`, each as it came out when it was recorded."""
    log = campaign.story.log
    numbers = [number for number in range(seen + 1, log.head + 1) if number not in own]
    if len(numbers) > SHOWN:
        skipped = counted(
            "{n} earlier entry was recorded elsewhere.",
            "{n} earlier entries were recorded elsewhere.",
            len(numbers) - SHOWN,
        )
        yield Row(toned("quiet", skipped))
    author = None
    for event in map(log.get, numbers[-SHOWN:]):
        if event.author != author:
            author = event.author
            yield Row(quiet("From another terminal, by {author}:", author=author))
        yield from _told(campaign, event)


def _told(campaign: Campaign, event: Event[Action]) -> Iterator[Block]:
    story, number = campaign.story, event.number
    if not targets(event.action):
        state, entry, _ = story.seek(number, number)
        yield from entry_rows(records(play(state, entry), state)[0], history=False)
        return
    before, after = (story.replay(head + 1, head).finish() for head in (number - 1, number))
    if isinstance(event.action, Correction | Insert):
        yield Row(toned("strong", correction_title(event.action)), number)
    else:
        yield Row(" ".join(event.action.command(before)), number)
    yield changes_grid(changes(before, after))
