"""What the rules keep for themselves, on a sheet or on the campaign. Times are clock minutes."""

from typing import Any, Literal, NotRequired, Required, TypedDict

from campaign_journal.journal.coc.levels import Difficulty
from campaign_journal.journal.rules.keys import Family, Key

Kind = Literal["skill", "luck", "sanity", "combat", "opposed", "chase", "forced"]
"""`forced` is a test that another rule sets off, such as CON after a major wound."""


class Again(TypedDict, total=False):
    """What else a push has to know of a test."""

    attempt: Literal[
        "care", "therapy", "reading", "learning", "casting"
    ]  # if it was more than a test
    patient: str
    book: str
    summary: bool
    spell: str
    target: str
    skills: list[str]  # of a combined test
    need: str | None
    asked: bool  # a forced test that was the whole command


class Memory(TypedDict, total=False):
    """A test, for Luck and for a push. While its die is owed it has no result."""

    entry: Required[int]
    die: Required[str]
    kind: Required[Kind]
    goal: str
    secret: bool
    turn: int
    skill: str
    difficulty: int
    bonus: int
    result: int
    short: int | None
    needed: int
    luck: int
    pushed: bool
    again: Again | None
    beat: int  # in a contest, the level that would win it: see `note_contest`
    price: int | None  # the Luck that this level takes


class Vocation(TypedDict):
    open: list[str]  # the choices of skill that are still to make
    skills: list[str]
    credit: list[int]


class Lesson(TypedDict):
    ends: int
    source: str


class Runner(TypedDict):
    quarry: bool
    vehicle: str
    hidden: bool
    mov: NotRequired[int]  # once their speed is tested
    driver: NotRequired[str]  # of a passenger, whose `vehicle` is empty


class Hazard(TypedDict, total=False):
    name: str
    skill: str
    difficulty: Difficulty
    damage: str
    barrier: bool


class Chase(TypedDict):
    obstacles: dict[str, Hazard]  # by zone
    slowest: NotRequired[int]


Figures = dict[str, Any]
"""Values by the key of a `Field`, which has checked each: see `read_figures`."""

# Tests and experience
TESTS = Key[list[Memory]]("_tests")
TICKED = Key[list[str]]("_ticked")
LUCK_SPENT = Key[bool]("_luck-spent")
VOCATION = Key[Vocation]("_vocation")
OLDEST = Key[int]("_oldest")
AS_ENTERED = Key[dict[str, int]]("_as-entered")

# Wounds
UNAIDED = Key[list[int]]("_unaided")  # the time of each injury
UNDOCTORED = Key[list[int]]("_undoctored")
DAYS_RESTED = Key[int]("_days-rested")
DYING_SINCE = Key[int]("_dying-since")
CON_DUE = Key[int]("_con-due")
HOLDING_ON = Key[int]("_holding-on")
ROUNDS_HELD = Key[int]("_rounds-held")
MINUTES_OUT = Key[int]("_minutes-out")

# Sanity
MONSTER = Family[int]("_monster:")  # the SAN lost to each
DAY_BEGAN = Key[int]("_day-began")
DAY_SAN = Key[int]("_day-san")
INSANE_UNTIL = Key[int]("_insane-until")
MYTHOS_INSANE = Key[bool]("_mythos-insane")
TREATED = Key[bool]("_treated")
CARED_AT = Key[str]("_cared-at")
DAYS_OF_CARE = Key[int]("_days-of-care")  # towards the next month
BOUT_KIND = Key[list[int]]("_bout-kind")  # whether it is a summary, and the die's face
BOUT_WORDS = Key[str]("_bout-words")  # in its place, from the Keeper's own table
BOUT_ROUNDS = Key[int]("_bout-rounds")
BOUT_UNTIL = Key[int]("_bout-until")
SINCE = {key: Key[list[int]](f"_{key}-since") for key in ("insanity", "phase")}  # entry and time

# Magic
STUDYING = Key[dict[str, int]]("_studying")  # when each book will be finished
MISCAST = Family[dict[str, int]]("_miscast:")  # what the failed casting cost
MP_MINUTES = Key[int]("_mp-minutes")
LESSONS = Key[dict[str, Lesson]]("_lessons")  # by spell
SPELL_ROUNDS = Key[dict[str, int]]("_spell-rounds")  # how long each spell on them still lasts
SPELL_UNTIL = Key[dict[str, int]]("_spell-until")

# Pulp
LAST_HARM = Key[dict[str, int]]("_last-harm")  # the entry of their last loss, blow and death
AGELESS = Key[bool]("_ageless")
OFF_STAGE = Key[bool]("_off-stage")  # they have cheated death, and return with the next scene
TALENTS = Key[dict[str, Figures]]("_talents")
ARCHETYPE_SKILLS = Key[list[str]]("_archetype-skills")

# Fights and chases
ARM = Family[Figures]("_weapon:")
WIELDED = Key[list[str]]("_wielded")  # the weapons that they have used, the latest last
INITIATIVE = Key[list[int]]("_initiative")  # the level, then DEX
EDGE = Key[int]("_edge")  # 1 after a critical initiative, -1 after a fumble
ACTED = Key[int]("_acted")
DEFENDED = Key[int]("_defended")
RUNNER = Key[Runner]("_runner")

# On the campaign
FIGHTERS = Key[list[str]]("_combat")  # the order of play
ROLLED_INITIATIVE = Key[bool]("_rolled-initiative")
PURSUIT = Key[Chase]("_chase")
BASES = Key[dict[str, int]]("_bases")
OWN_TABLE = Family[str]("_table:")
OCCUPATION_TERMS = Family[dict[str, Any]]("_occupation:")  # an `Occupation`, dumped
LIBRARY = {family: Family[Figures](f"_{family}:") for family in ("book", "spell")}
