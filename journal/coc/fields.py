"""The investigator's sheet, the house rules, and the names of the dice."""

from campaign_journal.journal import limits
from campaign_journal.journal.coc.levels import WORDS
from campaign_journal.journal.coc.skills import SKILLS
from campaign_journal.journal.rules.fields import YES_OR_NO, Field, choice, flag
from campaign_journal.journal.words import Word

CHARACTERISTICS = {
    "str": Word("STR", "FOR", "strength,force"),
    "con": Word("CON", "CON", "constitution"),
    "siz": Word("SIZ", "TAI", "size,taille"),
    "dex": Word("DEX", "DEX", "dexterity,dextérité"),
    "app": Word("APP", "APP", "appearance,apparence"),
    "int": Word("INT", "INT", "intelligence,idea,idée"),
    "pow": Word("POW", "POU", "power,pouvoir"),
    "edu": Word("EDU", "ÉDU", "education,know,connaissance"),
}
MYTHOS = "cthulhu-mythos"
INSANITIES = {
    "none": Word("sane", "aucune folie", "no,non,aucune"),
    "temporary": Word("temporary insanity", "folie temporaire"),
    "indefinite": Word("indefinite insanity", "folie persistante"),
    "permanent": Word("permanent insanity", "folie permanente"),
}
PHASES = {
    "none": Word("none", "aucune", "no,non"),
    "bout": Word("bout of madness", "folie passagère"),
    "underlying": Word("underlying insanity", "folie sous-jacente"),
    "treatment": Word("treatment", "traitement"),
}
BACKSTORY = {
    "description": Word("description", "description"),
    "beliefs": Word(
        "beliefs", "croyances", "ideology,idéologie,ideology and beliefs,idéologie et croyances"
    ),
    "significant-people": Word("significant people", "personnes importantes"),
    "meaningful-places": Word("meaningful places", "lieux significatifs", "meaningful locations"),
    "treasured-possessions": Word("treasured possessions", "biens précieux"),
    "traits": Word("traits", "traits"),
    "injuries": Word("injuries", "séquelles", "scars,cicatrices"),
    "phobias": Word("phobias", "phobies"),
    "manias": Word("manias", "manies"),
    "tomes": Word("tomes and spells", "ouvrages et sortilèges"),
    "encounters": Word("strange encounters", "rencontres étranges"),
}
EXPECTED_BACKSTORY = tuple(BACKSTORY)[:6]
SPELL_STAGES = {
    "no": Word("not known", "inconnu", "non"),
    "learned": Word("learned", "appris", "learnt"),
    "failed": Word("miscast", "raté"),
    "yes": Word("mastered", "maîtrisé", "oui,known"),
}
BOOK_STAGES = {
    "no": Word("unread", "non lu", "non"),
    "skimmed": Word("skimmed", "survolé"),
    "read": Word("read", "lu", "yes,oui"),
    "studied": Word("studied", "étudié"),
}
FAMILIES = {
    "tick": Word("tick", "coche"),
    "weapon": Word("weapon", "arme"),
    "ammo": Word("ammo", "munitions"),
    "jammed": Word("jammed", "panne"),
    "spell": Word("spell", "sortilège", "sort"),
    "book": Word("book", "livre"),
    "dropped": Word("dropped", "lâché", "lâchée"),
    "under": Word("under", "sous"),
}

HERO, ROLE = "pulp-hero", "pulp-role"
ROLES = {
    "none": Word("none", "aucun", "no,non"),
    "villain": Word("villain", "antagoniste", "méchant"),
    "lieutenant": Word("lieutenant", "lieutenant"),
    "mook": Word("mook", "sbire"),
}
OPTIONAL = (
    flag(HERO, Word("Pulp hero", "héros pulp", "héroïne pulp"), rule="H1"),
    choice(ROLE, Word("Pulp role", "rôle pulp"), ROLES),
    Field("archetype", Word("archetype", "archétype"), "text"),
    Field("archetype-points", Word("archetype points", "points d’archétype"), default=0),
    Field("talents", Word("talents", "talents"), "text"),
    flag("hardened", Word("hardened", "endurcissement", "endurci,endurcie"), rule="S15"),
    Field("immune", Word("immune to", "insensible à", "immunities,immunités"), "text"),
)
"""The fields of optional rules. A short name means one of them only if it means nothing else."""

SHEET = (
    *(Field(key, word) for key, word in CHARACTERISTICS.items()),
    Field("age", Word("age", "âge")),
    Field("occupation", Word("occupation", "profession"), "text"),
    Field("birthplace", Word("birthplace", "lieu de naissance"), "text"),
    Field("residence", Word("residence", "résidence"), "text"),
    *(Field(key, word, "text") for key, word in BACKSTORY.items()),
    Field(
        "spending-level", Word("spending level", "dépenses courantes"), "money", high=limits.NUMBER
    ),
    Field("assets", Word("assets", "capital"), "money", high=limits.NUMBER),
    Field("occupation-points", Word("occupation points", "points de profession"), default=0),
    Field("personal-points", Word("personal points", "points personnels"), default=0),
    Field("hp", Word("HP", "PV", "hit points,points de vie")),
    Field("max-hp", Word("max HP", "PV max"), rule="C2", sources=("con", "siz")),
    Field("san", Word("SAN", "SAN", "sanity,santé mentale")),
    Field("max-san", Word("max SAN", "SAN max"), default=99, rule="S11", sources=(MYTHOS,)),
    Field("san-today", Word("SAN lost today", "SAN perdue ce jour"), default=0),
    Field("san-loss", Word("Sanity loss", "perte de SAN"), "text"),  # for seeing this creature
    Field("mp", Word("MP", "PM", "magic points,points de magie")),
    Field("max-mp", Word("max MP", "PM max"), rule="C2", sources=("pow",)),
    Field("luck", Word("Luck", "Chance")),
    Field("aplomb", Word("aplomb", "aplomb"), default=0),
    Field("armor", Word("armour", "armure"), default=0, or_dice=True),
    Field("mov", Word("MOV", "MVT", "move"), rule="C4", sources=("str", "dex", "siz", "age")),
    Field("build", Word("build", "Carrure"), low=-2, rule="C3", sources=("str", "siz")),
    Field("db", Word("damage bonus", "Impact"), "dice", rule="C3", sources=("str", "siz")),
    Field("attacks", Word("attacks per round", "attaques par round"), default=1, low=1, high=99),
    flag("aiming", Word("aiming", "en joue")),
    flag("held", Word("held", "immobilisation", "immobilisé,immobilisée")),
    flag("vehicle", Word("vehicle", "véhicule")),
    flag("wrecked", Word("wrecked", "épave")),
    flag("escaped", Word("escaped", "fuite réussie"), fleeting=True),
    Field("zone", Word("zone", "zone"), low=1, fleeting=True),
    Field("actions", Word("movement actions", "actions de mouvement"), low=-99, fleeting=True),
    flag("major-wound", Word("major wound", "blessure grave")),
    flag("prone", Word("prone", "à terre")),
    flag("unconscious", Word("unconscious", "inconscience", "inconscient,inconsciente")),
    flag("dying", Word("dying", "agonie", "mourant,mourante")),
    flag("stabilised", Word("stabilised", "état stable", "stabilized,stabilisé,stabilisée")),
    choice("insanity", Word("insanity", "folie"), INSANITIES, tallies=(("S4", "san-today"),)),
    choice("phase", Word("phase", "phase"), PHASES),
    Field("ticks", Word("ticks", "coches"), default=0, settable=False, fleeting=True),
    choice(
        "last",
        Word("last test", "dernier test"),
        {"none": Word("none", "aucun"), **WORDS},
        settable=False,
        fleeting=True,
    ),
    *SKILLS,
    *OPTIONAL,
)

_RULEBOOK = Word("rulebook", "livre")
HOUSE_RULES = (
    choice(
        "tick-with-bonus",
        Word(
            "a success with a bonus die earns a tick",
            "une réussite avec dé bonus se coche",
            "coche-avec-bonus",
        ),
        {"no": YES_OR_NO["no"], "yes": YES_OR_NO["yes"]},
        rule="X1",
    ),
    choice(
        "luck-recovery",
        Word(
            "when Luck gets a development check",
            "quand la Chance a un test d’expérience",
            "récupération-chance",
        ),
        {"spent": Word("spent", "dépensée"), "always": Word("always", "toujours")},
        rule="X4",
    ),
    choice(
        "monster-loss",
        Word(
            "how often a kind of monster costs SAN",
            "combien de fois un monstre coûte de la SAN",
            "perte-monstre",
        ),
        {"once": Word("once", "une fois"), "rulebook": _RULEBOOK},
        rule="S2",
    ),
    choice(
        "instant-death",
        Word("which blow kills outright", "quel coup tue net", "mort-immédiate"),
        {"above-max": Word("above-max", "au-delà"), "at-max": Word("at-max", "au maximum")},
        rule="W1",
    ),
    choice(
        "point-floor",
        Word(
            "which characteristics take 40 points at least",
            "les caractéristiques à 40 au moins",
            "plancher",
        ),
        {"int-pow": Word("int-pow", "int-pou"), "int-siz": Word("int-siz", "int-tai")},
        rule="C1",
    ),
    choice(
        "era",
        Word(
            "the era that sets a new investigator’s money",
            "l’époque qui fixe l’argent de départ",
            "époque",
        ),
        {"1920s": Word("1920s", "années 1920"), "modern": Word("modern", "moderne")},
        rule="C8",
    ),
    choice(
        "auto-impale",
        Word(
            "what an impaling bullet of a volley deals",
            "les dégâts d’une balle de salve qui empale",
            "salve-empale",
        ),
        {"maximum": Word("maximum", "maximum"), "rulebook": _RULEBOOK},
        rule="F8",
    ),
    choice(
        "pushed-casting",
        Word("what a pushed casting costs", "le coût d’un sortilège redoublé", "sort-redoublé"),
        {"multiplied": Word("multiplied", "multiplié"), "rulebook": _RULEBOOK},
        rule="M5",
    ),
)

_OFF = {"no": YES_OR_NO["no"], "yes": YES_OR_NO["yes"]}
_PULP_PART = {"as-pulp": Word("as-pulp", "comme pulp"), **YES_OR_NO}

OPTIONAL_RULES = (
    choice(
        "pulp",
        Word("Pulp Cthulhu, in all its parts", "Pulp Cthulhu, en entier", "pulp"),
        _OFF,
        rule="H1",
    ),
    choice(
        "pulp-wounds",
        Word(
            "player characters are Pulp heroes",
            "les personnages des joueurs sont des héros pulp",
            "pulp-blessures",
        ),
        _PULP_PART,
        rule="H1",
    ),
    choice(
        "pulp-luck",
        Word(
            "Pulp’s uses and recovery of Luck",
            "les usages et le regain pulp de la Chance",
            "pulp-chance",
        ),
        _PULP_PART,
        rule="H4",
    ),
    choice(
        "pulp-creation",
        Word(
            "Pulp’s creation, and no toll of age",
            "la création pulp, sans effet de l’âge",
            "pulp-création",
        ),
        _PULP_PART,
        rule="H11",
    ),
    choice(
        "talents",
        Word("how many talents a hero has", "le nombre de talents d’un héros", "talents"),
        {n: Word(n, n) for n in "2013"},
        rule="H13",
    ),
    choice(
        "mythos-hardened",
        Word(
            "Mythos above SAN halves every loss",
            "un Mythe supérieur à la SAN divise les pertes par deux",
            "endurci-au-mythe",
        ),
        _OFF,
        rule="S15",
    ),
    choice(
        "push-fumble",
        Word("a fumble may be pushed", "une maladresse peut se redoubler", "redoubler-maladresse"),
        _OFF,
        rule="T12",
    ),
    choice(
        "opposed-tie",
        Word(
            "what breaks a tie in an opposed test",
            "ce qui départage un test en opposition",
            "égalité",
        ),
        {"score": Word("score", "valeur"), "roll": Word("roll", "jet")},
        rule="T13",
    ),
    choice(
        "major-wound",
        Word("what closes a major wound", "ce qui referme une blessure grave", "blessure-grave"),
        {"half": Word("half", "moitié"), "rest": Word("rest", "repos")},
        rule="W10",
    ),
)

DICE = {
    "check": Word("test", "test", "jet"),
    "opponent": Word("opposing test", "test adverse", "adversaire"),
    "loss": Word("Sanity loss", "perte de SAN", "perte"),
    "hours": Word("hours of insanity", "heures de folie", "heures"),
    "bout-length": Word("length of the bout", "durée de la folie passagère", "durée"),
    "bout": Word("kind of bout", "forme de la folie passagère", "forme"),
    "care": Word("month of care", "mois de soins", "soins"),
    "gain": Word("gain", "gain"),
    "sanity": Word("SAN for mastery", "SAN de maîtrise", "maîtrise,san"),
    "damage": Word("damage", "dégâts", "dommages"),
    "db": Word("damage bonus", "Impact"),
    "armor": Word("armour", "armure"),
    "will": Word("contest of wills", "duel de volontés", "volonté"),
    "duration": Word("duration of the spell", "durée de l’effet", "effet"),
    "row": Word("row of the table", "ligne de la table", "ligne"),
    "talent": Word("talent", "talent"),
    "dodge": Word("dive for cover", "plongeon à couvert", "esquive"),
    "delay": Word("movement actions lost", "actions de mouvement perdues", "retard"),
    "time": Word("time to learn", "temps d’apprentissage", "temps"),
    "mp": Word("cost in magic points", "coût en points de magie", "pm"),
    "hp": Word("cost in hit points", "coût en points de vie", "pv"),
    "multiplier": Word("multiplier of the cost", "multiplicateur du coût", "multiplicateur"),
    "luck": Word("Luck", "Chance"),
    **CHARACTERISTICS,
}
