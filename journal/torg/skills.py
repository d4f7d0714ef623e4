"""K1: the attributes, and the skills that build on each."""

from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Word

ATTRIBUTES = {
    "charisma": Word("Charisma", "Charisme", "cha"),
    "dexterity": Word("Dexterity", "Dextérité", "dex"),
    "mind": Word("Mind", "Raison"),
    "spirit": Word("Spirit", "Esprit", "spi"),
    "strength": Word("Strength", "Force", "str"),
}
_BY_ATTRIBUTE = {
    "charisma": (
        Word("Persuasion", "Persuasion"),
        Word("Streetwise", "Débrouillardise"),
        Word("Taunt", "Provocation"),
        Word("Telepathy", "Télépathie"),
    ),
    "dexterity": (
        Word("Air Vehicles", "Véhicules aériens"),
        Word("Beast Riding", "Équitation"),
        Word("Dodge", "Esquive"),
        Word("Energy Weapons", "Armes à énergie"),
        Word("Fire Combat", "Armes à feu"),
        Word("Heavy Weapons", "Armes lourdes"),
        Word("Land Vehicles", "Véhicules terrestres"),
        Word("Lockpicking", "Crochetage"),
        Word("Maneuver", "Manœuvre", "manoeuvre"),
        Word("Melee Weapons", "Armes de mêlée"),
        Word("Missile Weapons", "Armes de jet"),
        Word("Stealth", "Discrétion"),
        Word("Unarmed Combat", "Combat à mains nues"),
        Word("Water Vehicles", "Véhicules aquatiques"),
    ),
    "mind": (
        Word("Alteration", "Altération"),
        Word("Computers", "Informatique"),
        Word("Divination", "Divination"),
        Word("Evidence Analysis", "Analyse d’indices"),
        Word("Find", "Observation"),
        Word("First Aid", "Premiers soins"),
        Word("Language", "Langue"),
        Word("Medicine", "Médecine"),
        Word("Precognition", "Précognition"),
        Word("Profession", "Profession"),
        Word("Scholar", "Sciences humaines"),
        Word("Science", "Science"),
        Word("Survival", "Survie"),
        Word("Tracking", "Pistage"),
        Word("Trick", "Ruse"),
    ),
    "spirit": (
        Word("Apportation", "Cinétique"),
        Word("Conjuration", "Conjuration"),
        Word("Faith", "Foi"),
        Word("Intimidation", "Intimidation", "intimidate"),
        Word("Kinesis", "Kinésie"),
        Word("Reality", "Réalité"),
        Word("Willpower", "Volonté"),
    ),
}
SKILLS = {fold(word.en): word for words in _BY_ATTRIBUTE.values() for word in words}
BUILDS_ON = {fold(word.en): key for key, words in _BY_ATTRIBUTE.items() for word in words}

POWERS = frozenset(
    "alteration apportation conjuration divination faith kinesis precognition telepathy".split()  # noqa: SIM905
)
NEEDS_ADDS = POWERS - {"faith"} | {"air-vehicles", "language", "lockpicking", "medicine", "reality"}
CLOSE_COMBAT = ("melee-weapons", "unarmed-combat")
INTERACTIONS = ("intimidation", "maneuver", "taunt", "trick")
