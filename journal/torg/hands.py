"""A1, A4 and A5: what the end of a turn, a combat or a scene does to a hero's cards."""

from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.rules.table import FACE_DOWN, Table
from campaign_journal.journal.torg import deck
from campaign_journal.journal.torg.deck import held
from campaign_journal.journal.torg.keys import DEALT_FACE_DOWN, PILES
from campaign_journal.journal.words import counted, quiet, say, toned


def end_critical_moment(table: Table, who: Character) -> None:
    """A4: what it brought to the pool and was not used is discarded."""
    if unused := held(who, "critical"):
        table.set(who, PILES["critical"], None)
        deck.discard_all(table, who, "pool", unused, "A4")
        table.tell(
            who,
            who.name,
            say("the critical moment is over"),
            say("discards {cards}", cards=deck.listed(unused)),
        )


def refresh(table: Table, who: Character) -> None:
    """A5: the pool goes back to the hand, and what is above four has to be discarded."""
    end_critical_moment(table, who)
    pool = held(who, "pool")
    excess = len(held(who, "hand")) + len(pool) - deck.hand_size(table.state, who)
    if pool or excess > 0:
        table.tell(who, who.name)
    if pool:
        deck.hold(table, who, "pool", [], "A5")
        deck.hold(table, who, "hand", held(who, "hand") + pool, "A5")
        table.add(say("takes back {cards}", cards=deck.listed(pool)))
    if excess > 0:
        owe_discards(table, who, excess, "A5")


def owe_discards(table: Table, who: Character, n: int, rule: str) -> None:
    table.set(who, "discards-due", n, rule)
    table.add(toned("bad", counted("must discard {n} card", "must discard {n} cards", n)))


def refill(table: Table, who: Character, rule: str) -> None:
    deck.draw(table, who, deck.hand_size(table.state, who) - who["hand"], rule)


def pool(table: Table, who: Character, card: str, rule: str) -> None:
    """A3. It goes on with a line."""
    card = deck.unchosen(who, "hand") if card == FACE_DOWN else card
    deck.put(table, who, "pool", deck.take(table, who, "hand", card, rule), rule)
    table.add(say("pools {cards}", cards=deck.card_word(card)))
    table.add(quiet("{hand} in hand, {pool} in the pool", hand=who["hand"], pool=who["pool"]))


def give_back(table: Table, who: Character) -> None:
    """The cards of someone who has left the story."""
    table.set(who, PILES["critical"], None)
    for place in ("hand", "pool", "cosm"):
        deck.discard_all(table, who, place, held(who, place), "A1")


def overrule(table: Table, who: Character, place: str, count: int) -> None:
    """`set hand=3`: the cards that come are face down, and those go first."""
    cards = held(who, place)
    if count < len(cards):
        going = sorted(cards, key=lambda card: card != FACE_DOWN)[: len(cards) - count]
        deck.discard_all(table, who, place, going, "")
        if place == "pool":
            table.set(who, PILES["critical"], None)
        return
    more = count - len(cards)
    if place != "cosm":
        if deck.draw_pile(table.state) < more:
            deck.shuffle(table)
        more = min(more, deck.draw_pile(table.state))
        table.change(table.campaign, DEALT_FACE_DOWN, more)
    deck.hold(table, who, place, cards + [FACE_DOWN] * more, "")
