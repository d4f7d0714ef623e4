"""The skills and their base values, and specialisations such as `Science (Biology)`."""

from typing import NamedTuple

from campaign_journal.journal.rules.fields import Field
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Word

_BASES = (
    (Word("Accounting", "Comptabilité"), 5),
    (Word("Anthropology", "Anthropologie"), 1),
    (Word("Appraise", "Estimation"), 5),
    (Word("Archaeology", "Archéologie"), 1),
    (Word("Art/Craft", "Arts et métiers"), 5),
    (Word("Charm", "Charme"), 15),
    (Word("Climb", "Grimper"), 20),
    (Word("Computer Use", "Informatique"), 5),
    (Word("Credit Rating", "Crédit"), 0),
    (Word("Cthulhu Mythos", "Mythe de Cthulhu"), 0),
    (Word("Disguise", "Imposture"), 5),
    (Word("Dodge", "Esquive"), 0),
    (Word("Drive Auto", "Conduite"), 20),
    (Word("Electrical Repair", "Électricité"), 10),
    (Word("Electronics", "Électronique"), 1),
    (Word("Fast Talk", "Baratin"), 5),
    (Word("Fighting (Brawl)", "Combat rapproché (Corps à corps)", "bagarre"), 25),
    (Word("Firearms (Handgun)", "Combat à distance (Armes de poing)"), 20),
    (Word("Firearms (Rifle/Shotgun)", "Combat à distance (Fusils)"), 25),
    (Word("Firearms (Submachine Gun)", "Combat à distance (Mitraillettes)", "smg"), 15),
    (Word("First Aid", "Premiers soins", "secourisme"), 30),
    (Word("History", "Histoire"), 5),
    (Word("Intimidate", "Intimidation"), 15),
    (Word("Jump", "Sauter"), 20),
    (Word("Language (Own)", "Langue maternelle", "own language"), 0),
    (Word("Language (Other)", "Langues", "other language"), 1),
    (Word("Law", "Droit"), 5),
    (Word("Library Use", "Bibliothèque"), 20),
    (Word("Listen", "Écouter"), 20),
    (Word("Locksmith", "Crochetage"), 1),
    (Word("Mechanical Repair", "Mécanique"), 10),
    (Word("Medicine", "Médecine"), 1),
    (Word("Natural World", "Naturalisme"), 10),
    (Word("Navigate", "Orientation"), 10),
    (Word("Occult", "Occultisme"), 5),
    (Word("Operate Heavy Machinery", "Conduite d’engin lourd"), 1),
    (Word("Persuade", "Persuasion"), 10),
    (Word("Pilot", "Pilotage"), 1),
    (Word("Psychoanalysis", "Psychanalyse"), 1),
    (Word("Psychology", "Psychologie"), 10),
    (Word("Ride", "Équitation"), 5),
    (Word("Science", "Sciences"), 1),
    (Word("Sleight of Hand", "Pickpocket"), 10),
    (Word("Spot Hidden", "Trouver objet caché", "TOC"), 25),
    (Word("Stealth", "Discrétion"), 20),
    (Word("Survival", "Survie"), 10),
    (Word("Swim", "Nager"), 20),
    (Word("Throw", "Lancer"), 20),
    (Word("Track", "Pister"), 10),
)
FROM_CHARACTERISTIC = {"dodge": ("dex", 2), "language-own": ("edu", 1)}
"""Skills whose base is a characteristic, divided."""

SKILLS = tuple(
    Field(
        key,
        word,
        default=base,
        high=999,
        skill=True,
        rule="C6",
        sources=FROM_CHARACTERISTIC.get(key, ())[:1],
    )
    for word, base in _BASES
    for key in [fold(word.en)]
)


class Group(NamedTuple):
    word: Word
    base: int


GROUPS = {
    "art-craft": Group(Word("Art/Craft", "Arts et métiers", "art and craft,art,craft"), 5),
    "fighting": Group(Word("Fighting", "Combat rapproché"), 1),
    "firearms": Group(Word("Firearms", "Combat à distance"), 1),
    "language": Group(Word("Language", "Langues", "language other,other language,langue"), 1),
    "pilot": Group(Word("Pilot", "Pilotage"), 1),
    "science": Group(Word("Science", "Sciences"), 1),
    "survival": Group(Word("Survival", "Survie"), 10),
}
WEAPON_SKILLS = {
    "fighting-axe": Group(Word("Axe", "Haches", "hache"), 15),
    "fighting-spear": Group(Word("Spear", "Lances", "lance"), 20),
    "fighting-sword": Group(Word("Sword", "Épées", "épée"), 20),
    "fighting-whip": Group(Word("Whip", "Fouets", "fouet"), 5),
    "firearms-bow": Group(Word("Bow", "Arcs", "arc"), 15),
    "firearms-machine-gun": Group(Word("Machine Gun", "Mitrailleuses", "mitrailleuse"), 10),
}
"""Specialisations with a base of their own. Kept out of `SKILLS`, so `fighting` still means Brawl."""

_SUBJECTS = {
    fold(name): fold(one.word.en) for one in WEAPON_SKILLS.values() for name in one.word.spellings
}
_OPENINGS = sorted(
    ((f"{fold(name)}-", key) for key, group in GROUPS.items() for name in group.word.spellings),
    reverse=True,
)


def specialisation(name: str) -> tuple[str, str] | None:
    """The group and the subject in `Langues (Latin)` or `language-latin`.

    One of `WEAPON_SKILLS` needs no group: `sword` is Fighting (Sword).
    """
    folded = fold(name)
    for group in ("fighting", "firearms"):
        if f"{group}-{_SUBJECTS.get(folded)}" in WEAPON_SKILLS:
            return group, _SUBJECTS[folded]
    for opening, group in _OPENINGS:
        if folded.startswith(opening):
            subject = folded.removeprefix(opening)
            return group, _SUBJECTS.get(subject, subject) if is_combat(f"{group}-") else subject
    return None


def is_combat(skill: str) -> bool:
    return skill == "dodge" or skill.startswith(("fighting-", "firearms-"))
