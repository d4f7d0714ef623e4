"""A described Storm Knight or threat as Torg Eternity's entries."""

from collections.abc import Mapping
from functools import partial

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.importers.doubts import doubts
from campaign_journal.journal.importers.draft import Draft, Extras
from campaign_journal.journal.importers.sheet import BY_HAND, number
from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.torg.skills import ATTRIBUTES, BUILDS_ON
from campaign_journal.journal.torg.weapons import Weapon
from campaign_journal.journal.words import joined, say

VITALS = tuple(ATTRIBUTES)
"""A sheet with none of these is blank."""


def fill(draft: Draft) -> None:
    by_hand = draft.sheet.source in BY_HAND
    if by_hand:
        _limits(draft)
    draft.fill()
    if not any(draft[key] for key in VITALS):
        raise Refused(
            say("The sheet of {name} is blank: it has no attributes.", name=draft.sheet.name),
            say("Fill it in, and export it again."),
        )
    for name, attribute in draft.sheet.attributes.items():
        key = draft.keys.get(fold(name))
        if key and key not in BUILDS_ON and attribute in ATTRIBUTES:
            draft.values[f"attribute:{key}"] = attribute
    # A spreadsheet may hold values where `add` takes adds, and nothing in it says which.
    high = [key for key, base in BUILDS_ON.items() if (draft[key] or 0) > (draft[base] or 99)]
    rated = [key for key in BUILDS_ON if draft[key]]
    skills = joined(draft.state.game.fields[key].word for key in high)
    if by_hand and len(rated) > 1 and high == rated:
        for key in high:
            draft.values[draft.typed[key]] -= draft[BUILDS_ON[key]]
        draft.remarks.append(say("Read as values, and entered as adds: {skills}", skills=skills))
    elif by_hand and high:
        draft.remarks.append(
            say(
                "A skill’s number is read as its adds, not its value. Check {skills}.",
                skills=skills,
            )
        )
    usual = {} if draft.sheet.npc else dict.fromkeys(ATTRIBUTES, 20)
    draft.remarks += doubts(draft, usual, 15)


def _limits(draft: Draft) -> None:
    """Under `Shock` and `Wounds`, a spreadsheet more often has the limits than a hero at death's door."""
    given = draft.sheet.fields
    for key, usual in (("shock", number(given.get("spirit"))), ("wounds", 3)):
        if usual and (number(given.get(key)) or 0) >= usual and f"max-{key}" not in given:
            given[f"max-{key}"] = value = given.pop(key)
            words = (draft.state.game.fields[one].word for one in (key, f"max-{key}"))
            draft.guess(*(f"{word} {value}" for word in words))


def extras(draft: Draft, who: str) -> Extras:
    for name, figures in draft.named_weapons():
        yield name, partial(_weapon, who, name, figures)


def _weapon(who: str, name: str, figures: Mapping[str, str], state: State) -> Action:
    return Weapon.model_validate({"who": (who,), "name": name, **figures})
