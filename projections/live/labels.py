"""What an action is called on a button, and in the players' feed."""

from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import Said, Word
from campaign_journal.projections.views import views_of

_OF_ANY_GAME = {
    "item": Word("Possessions", "Possessions"),
    "set": Word("Change a figure", "Changer une valeur"),
    "add": Word("Add a character", "Ajouter un personnage"),
    "away": Word("Leave the table", "S’absenter"),
    "back": Word("Come back", "Revenir"),
    "option": Word("House rules", "Règles maison"),
    "session start": Word("Start a session", "Début de séance"),
    "session end": Word("End the session", "Fin de séance"),
    "scene": Word("New scene", "Nouvelle scène"),
    "round": Word("Next round", "Round suivant"),
    "time": Word("Time passes", "Le temps passe"),
    "narrate": Word("In your own words", "Avec vos mots"),
    "note": Word("Note", "Note"),
    "combat start": Word("Start a fight", "Début de combat"),
    "combat end": Word("End the fight", "Fin du combat"),
    "first-aid": Word("First aid", "Premiers soins"),
}


def label(state: State, action: type[Action]) -> Said:
    if known := views_of(state).labels.get(action.verb) or _OF_ANY_GAME.get(action.verb):
        return known
    french = action.usage.french.split()[:1] if action.usage else []
    english, french_name = (spaced(one) for one in (action.verb, *(french or [action.verb])))
    return Word(english, french_name)


def spaced(name: str) -> str:
    """`--point-blank` as `Point blank`."""
    words = name.strip("-_").replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
