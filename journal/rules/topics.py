"""What the state keeps of the casebook: enough for a rule or a receipt, and no long text.

Every command loads the state, so the texts stay in the log: see `index/trail.py`.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from campaign_journal.journal.rules.keys import Family
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Word

if TYPE_CHECKING:
    from campaign_journal.journal.rules.state import State

KINDS = {
    "person": Word("Person", "Personne", "npc,pnj,personnage,people"),
    "place": Word("Place", "Lieu", "location,endroit"),
    "clue": Word("Clue", "Indice"),
    "handout": Word("Handout", "Document", "aide de jeu"),
}
TOPIC = Family[list[Any]]("_topic:")
"""On the campaign, by folded name: a `Topic`."""
FOUND = Family[list[str]]("_found:")
"""On the campaign, by folded name: the characters who know of it, or `EVERYBODY`."""
EVERYBODY = "all"
OPENING = 320  # characters

EXPORTED = "exported"  # the property that tells a page of a vault from a note to prepare
LINK = re.compile(r"!?\[\[([^\[\]\n]{1,400})\]\]")


class Topic(NamedTuple):
    """A person, a place, a clue or a handout."""

    kind: str
    name: str
    opening: str = ""  # of its text for players
    at: str = ""
    source: str = ""


def topic(state: State, name: str) -> Topic | None:
    held = state.campaign.get(TOPIC + fold(name))
    return Topic(*held) if held else None


def topics(state: State) -> dict[str, Topic]:
    return {key: Topic(*held) for key, held in state.campaign.members(TOPIC).items()}


def knowers(state: State, name: str) -> list[str]:
    return state.campaign.get(FOUND + fold(name), [])


def read_link(inside: str) -> tuple[str, str]:
    """`Folder/Note#Heading|shown`, as the name that it leads to and the words that stand for it."""
    target, _, shown = inside.replace("\\|", "|").partition("|")
    note, _, heading = target.partition("#")
    name = note.rpartition("/")[2].strip().removesuffix(".md")
    return name, shown.strip() or name or heading.strip()


def unlinked(text: str) -> str:
    return LINK.sub(lambda link: read_link(link[1])[1], text)


def opening_of(text: str, most: int = OPENING) -> str:
    """As many whole sentences as fit, on one line, without links or Markdown's marks."""
    marks = r"(?m)^[ \t]*(?:(?:> ?)*#{1,6} .*|(?:> ?)+)|\*{1,3}(?=\S)|(?<=\S)\*{1,3}"
    bare = re.sub(r"(?m)^[ \t]*[-*+] ", "• ", re.sub(marks, "", text))
    words = " ".join(unlinked(bare).split())
    if len(words) <= most:
        return words
    whole = re.match(r".{20,}[.!?](?= )", words[: most + 1])
    return f"{whole[0]} …" if whole else words[:most].rsplit(" ", 1)[0] + "…"
