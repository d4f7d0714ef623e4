"""What a button says, for the verbs whose own name would not do."""

from campaign_journal.journal.words import Word

LABELS = {
    "roll": Word("Test", "Test"),
    "turn": Word("End of turn", "Fin du tour"),
    "drama": Word("Drama card", "Carte de Drame"),
    "act": Word("New act", "Nouvel Acte"),
    "xp": Word("Experience", "Expérience"),
    "cast": Word("Use a power", "Utiliser un pouvoir"),
    "drop": Word("Drop a power", "Relâcher un pouvoir"),
    "weapon": Word("Give a weapon", "Donner une arme"),
    "possibility": Word("Spend a Possibility", "Dépenser une Possibilité"),
    "defend": Word("Active defence", "Défense active"),
    "card": Word("Play a card", "Jouer une carte"),
    "trade": Word("Trade cards", "Échanger des cartes"),
    "defeat": Word("Defeat test", "Test de Défaite"),
    "breathe": Word("Catch a breath", "Souffler"),
    "task start": Word("Start a dramatic task", "Résolution dramatique"),
    "task step": Word("Next step of the task", "Étape suivante"),
    "task end": Word("End the task", "Fin de la résolution"),
}
