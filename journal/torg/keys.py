"""What the rules keep for themselves, on a sheet or on the campaign. Times are clock minutes."""

from collections.abc import Sequence
from typing import Required, TypedDict

from campaign_journal.journal.rules.keys import Family, Key
from campaign_journal.journal.torg.flags import Role


class Memory(TypedDict, total=False):
    """A test, for what may be spent on it."""

    entry: Required[int]
    owed: bool  # its die is, and it has nothing more
    via: int
    role: Role
    # Of a failure, what it takes to say what would save it:
    first: int
    rolled: int
    added: int
    gap: int
    spent: list[str]


class Hit(TypedDict, total=False):
    entry: Required[int]
    before: Required[int]  # their wounds
    soakable: bool


# Tests and harm
LAST_TEST = Key[Memory]("_test")
LAST_HIT = Key[Hit]("_hit")
DEFENSE_APPROVED = Key[bool]("_defense-approved")
LINGERS = Key[bool]("_lingers")
POWERS = Key[list[str]]("_powers")  # those that they concentrate on
DEFEATS = Key[int]("_defeats")
LAST_ACTION = Key[bool]("_last-action")
FELLED_BY = Key[int]("_felled-by")  # an entry
WAKES = Key[int]("_wakes")
HEALED_AT = Key[int]("_healed-at")

# Cards. The discards and the unseen are the campaign's.
PILES = {
    place: Key[list[str]](f"_{place}")
    for place in ("hand", "pool", "cosm", "critical", "discards", "unseen")
}
MAY_SWAP = Key[bool]("_may-swap")
CRITICAL_AT = Key[int]("_critical-at")  # an entry
CRITICAL_DUE = Key[bool]("_critical-due")

# On the campaign
DEALT_FACE_DOWN = Key[int]("_face-down")
THREATS = Key[list[str]]("_threats")
THREATS_NAMED = Key[bool]("_threats-named")
FIRST_SIDE = Key[str]("_first")
DRAMA_EFFECT = Family[str]("_drama:")  # by side
APPROVED_ACTIONS = Key[Sequence[str]]("_approved")
HAVE_ACTED = Key[list[str]]("_done")
TASK_ROUNDS = Key[int]("_task-rounds")
