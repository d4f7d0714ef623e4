"""The flags that actions of several chapters share."""

from typing import Annotated, Literal

from pydantic import Field

from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Title
from campaign_journal.journal.rules.inputs import Flag
from campaign_journal.journal.words import Word

Role = Literal["action", "defense", "soak", "concentration", "medicine", "recovery", "defeat"]
ROLES = {
    "action": Word("action", "action"),
    "defense": Word("defence", "défense"),
    "soak": Word("soak", "annulation"),
    "concentration": Word("concentration", "concentration"),
    "medicine": Word("medicine", "médecine"),
    "recovery": Word("recovery", "guérison"),
    "defeat": Word("defeat", "défaite"),
}

Signed = Annotated[int, Field(ge=-999, le=999)]
Mod = Annotated[Signed, Flag("--mod --modificateur", "Added to the total: 2, or -4.")]
Total = Annotated[
    Signed | None, Flag("--total", "The total that was called out, in place of the die.")
]
Up = Annotated[bool, Flag("--avantage", "Up: one more die.")]
Approved = Annotated[bool, Flag("--approuvée", "A success draws a Destiny card.")]
Which = Annotated[
    Role | None,
    Flag(
        "--test",
        "Another test of the same entry: soak, concentration or medicine.",
        ROLES,
        shown="KIND",
    ),
]
Cosm = Annotated[bool, Flag("--cosm", "A cosm card, under a name of your own.")]
On = Annotated[Title, Flag("--sur", "The character that it is played on.", takes.WHO)]
Critical = Annotated[bool, Flag("--critique", "From the hand: the critical moment comes next.")]
