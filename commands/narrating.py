"""`narrate`, which has to find its entry in the story."""

from typing import Any

from campaign_journal.commands.caller import Caller
from campaign_journal.commands.spec.derive import wrapping
from campaign_journal.journal.common.narration import Narrate


@wrapping(Narrate)
def narrate(caller: Caller, values: dict[str, Any]) -> Narrate:
    from campaign_journal.projections.recap.last_word import last_open_entry

    if given := values.pop("entry", 0):  # a rider is told with the entry that it rides on
        _, host, _ = caller.campaign.story.seek(caller.campaign.entry(given))
        return Narrate(entry=host.number, **values)
    return Narrate(entry=last_open_entry(caller.campaign), unaimed=True, **values)
