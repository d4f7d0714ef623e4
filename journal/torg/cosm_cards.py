"""A6 and A9: dealing and playing the cosm cards of the game master's own decks."""

from collections import Counter

from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import FACE_DOWN, Table
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.torg import cosms, deck, lasting
from campaign_journal.journal.torg.keys import COSM_DECKS
from campaign_journal.journal.words import counted, toned


def known(state: State) -> dict[str, dict[str, str]]:
    """By folded name. Of two with one name, that of the cosm where the party is."""
    rows = sorted(state.campaign.get(COSM_DECKS, {}).items())
    rows.sort(key=lambda one: one[1]["cosm"] in cosms.here(state))
    return {fold(row["card"]): row for _, row in rows}


def _holds_one(who: Character) -> bool:
    return bool(who["cosm"])


def deal(table: Table, who: Character) -> str:
    """The engine's card, from the deck of the cosm. Empty for one that is face down."""
    state = table.state
    if COSM_DECKS in state.campaign and table.option("cards") == "engine":
        rows = known(state)
        pile = Counter(
            {
                key: int(row.get("copies", 1))
                for key, row in rows.items()
                if row["cosm"] in cosms.here(state)
            }
        )
        pile -= Counter(
            fold(name) for one in state.those(_holds_one) for name in deck.held(one, "cosm")
        )
        if pile:
            dealt = table.deal(
                deck.OwnPile("cosm", sorted(pile.elements())), "cosm", deck.owner(table, who)
            )
            return rows[dealt]["card"] if dealt in rows else ""
    return ""


def draw(table: Table, who: Character, card: str = "") -> str:
    card = card or deal(table, who)
    deck.put(table, who, "cosm", card or FACE_DOWN, "A6")
    return card


def take_effect(table: Table, who: Character, on: Character, card: str) -> None:
    """It goes on with a line."""
    row = known(table.state).get(fold(card), {})
    if gain := int(row.get("possibilities", 0)):
        table.change(who, "possibilities", gain, "A9")
        table.add(toned("good", counted("gains a Possibility", "gains {n} Possibilities", gain)))
    if "effect" in row:
        table.tell(on, on.name)
        lasting.begin(table, on, row["card"], row["effect"], row.get("lasts", "scene"))
