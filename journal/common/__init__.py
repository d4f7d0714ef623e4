"""The actions of any game."""

from campaign_journal.journal.common.alarms import Alarm
from campaign_journal.journal.common.belongings import Give, Item, Pay
from campaign_journal.journal.common.casebook import Clue, Discover, Handout, Person, Place
from campaign_journal.journal.common.characters import Add, Away, Back, Rename, Retire
from campaign_journal.journal.common.narration import Narrate
from campaign_journal.journal.common.rulings import Ruling, Set
from campaign_journal.journal.common.setup import Init, Option
from campaign_journal.journal.common.story import (
    EndSession,
    Note,
    Round,
    Scene,
    StartSession,
    Time,
)
from campaign_journal.journal.common.throws import Throw

__all__ = [
    "Add",
    "Alarm",
    "Away",
    "Back",
    "Clue",
    "Discover",
    "EndSession",
    "Give",
    "Handout",
    "Init",
    "Item",
    "Narrate",
    "Note",
    "Option",
    "Pay",
    "Person",
    "Place",
    "Rename",
    "Retire",
    "Round",
    "Ruling",
    "Scene",
    "Set",
    "StartSession",
    "Throw",
    "Time",
]
