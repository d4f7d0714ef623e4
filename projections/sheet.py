"""A character's sheet."""

from collections.abc import Iterator
from typing import Any

from campaign_journal.journal.rules.game import shown
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.words import Name, Said, grave, quiet, say, toned
from campaign_journal.projections.page import Block, Grid, Row, dotted, pair
from campaign_journal.projections.views import Section, views_of


def values(state: State, who: Character) -> dict[str, Any]:
    """Every field that reads something, by its key."""
    keys = dict.fromkeys([*state.game.fields, *sorted(filter(shown, who))])
    return {key: value for key in keys if (value := state.value(who, key)) is not None}


def standing(who: Character) -> list[Said]:
    """Whether the character is still at the table."""
    marks = {
        "dead": grave("dead", who=who.name),
        "retired": quiet("retired", who=who.name),
        "away": quiet("away", who=who.name),
    }
    return [mark for key, mark in marks.items() if who[key]]


def sections(state: State, who: Character) -> list[Section]:
    owned: list[Said] = [
        state.word(f"item:{key}") + (f" ×{count}" if count > 1 else "")
        for key, count in who.members("item").items()
        if count
    ]
    if "cash" in who:
        cash = state.game.fields["cash"]
        owned.insert(0, pair(cash.word, cash.show(who["cash"])))
    parts = [*views_of(state).sections(state, who), Section(say("Possessions"), owned)]
    parts = [part._replace(items=list(filter(None, part.items))) for part in parts]
    return [part for part in parts if part.items]


def sheet_page(state: State, who: Character) -> Iterator[Block]:
    player = say("played by {player}", player=Name(who["player"])) if who["player"] else None
    npc = quiet("non-player character") if who["npc"] else None
    yield Row(dotted([toned("strong", who.name), player, npc, *standing(who)]))
    for title, items, columns in sections(state, who):
        yield Row(toned("strong", title))
        if columns:
            across = max(1, min(4, 76 // (max(len(str(item)) for item in items) + 2)))
            yield Grid([items[n : n + across] for n in range(0, len(items), across)], indent=2)
        else:
            yield Row(dotted(items), indent=2)
