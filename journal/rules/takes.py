"""The kinds of value that commands take. A game may make more."""

import re
from typing import NamedTuple


class Takes(NamedTuple):
    """A kind of value: what help writes in its place, and what completion offers for it."""

    en: str
    fr: str
    meaning: str = ""  # for an argument that has no help of its own
    role: str = ""  # who, skill, field, entry, dice, text, command, or a kind for `Game.named`
    wordy: bool = False  # a name whose words need no quotes, where nothing else could follow
    mark: str = ""  # what each value holds, and no die does


WHO = Takes("WHO", "QUI", "A character.", "who")
OTHER = Takes("OTHER", "AUTRE", "The other character.", "who")
TARGET = Takes("TARGET", "CIBLE", "The target.", "who")
HEALER = Takes("HEALER", "SOIGNEUR", "Who gives the care.", "who")
SKILL = Takes("SKILL", "COMPÉTENCE", "A skill, or another score that can be tested.", "skill")
FIELD = Takes("FIELD", "CHAMP", "Fields, each with its value.", "field")
ENTRY = Takes("ENTRY", "ENTRÉE", "An entry’s number or label, or last.", "entry")
FROM, TO = Takes("FROM", "DE", role="entry"), Takes("TO", "À", role="entry")
DICE = Takes("DICE", "DÉS", role="dice")
DIE = Takes("DIE", "DÉ", role="die")
COMMAND = Takes("COMMAND", "COMMANDE", role="command")
TEXT = Takes("TEXT", "TEXTE", "Any words.", "text")
TITLE = Takes("TITLE", "TITRE", "Its title.", "text")
NAME = Takes("NAME", "NOM", "Its name.", wordy=True)
ITEM = Takes("ITEM", "OBJET", "A possession.", "item", wordy=True)
WEAPON = Takes("WEAPON", "ARME", "A weapon.", "weapon", wordy=True)
TOPIC = Takes("TOPIC", "SUJET", "A person, a place, a clue or a handout.", "topic", wordy=True)
PLACE = Takes("PLACE", "LIEU", "A place.", "place", wordy=True)
PERSON = Takes("PERSON", "PERSONNE", "A person.", "person", wordy=True)
NUMBER = Takes("N", "N", "How many.")
POINTS = Takes("POINTS", "POINTS", "How many points.")
SCORE = Takes("SCORE", "VALEUR")
AMOUNT = Takes("AMOUNT", "MONTANT", "How much.")
SPAN = Takes("SPAN", "DURÉE", "A length of time.")
KIND = Takes("KIND", "TYPE")
TAG = Takes("TAG", "GENRE")
LEVEL, EFFECT = Takes("LEVEL", "NIVEAU"), Takes("EFFECT", "EFFET")
VALUE, ATTRIBUTE = Takes("VALUE", "VALEUR"), Takes("ATTRIBUTE", "ATTRIBUT", role="attribute")
ACTION, DATE = Takes("ACTION", "ACTION"), Takes("DATE", "DATE")
FILE = Takes("FILE", "FICHIER", role="file")
FIGURES = Takes("FIGURE", "CHAMP", "Its figures, each with its value.", "figure")

PLACEHOLDERS = {one.en: one for one in list(vars().values()) if isinstance(one, Takes)}


def named(placeholder: str) -> Takes:
    """The kind that a placeholder stands for. One that we do not know is for the game to name."""
    known = PLACEHOLDERS.get(placeholder) or PLACEHOLDERS.get(placeholder.removesuffix("S"))
    return known or Takes(placeholder, placeholder, role=placeholder.lower())


def words_in(placeholder: str) -> list[str]:
    return re.findall(r"\w+", placeholder)
