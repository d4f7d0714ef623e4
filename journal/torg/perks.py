"""K3: the perks that the rules know by name. A sheet lists all of its own in `perks`."""

import re

from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.torg import revisions
from campaign_journal.journal.torg.sheet import disfavoured, favoured
from campaign_journal.journal.words import Word, say

_KNOWN = (
    Word("Bolster", "Galvaniser"),
    Word("Brawler", "Bagarreur", "bagarreuse"),
    Word("Indomitable", "Indomptable"),
    Word("Negation", "Négation"),
    Word("Prodigy", "Prodige"),
    Word("Realm Runner", "Coureur de royaumes", "coureuse de royaumes"),
    Word("Situational Awareness", "Sens tactique"),
    Word("Tenacious", "Tenace"),
    Word("Whirlwind", "Tourbillon"),
)
KNOWN = {fold(word.en): word for word in _KNOWN}
_FAVOURS = {"soak": "tenacious", "defense": "indomitable"}
_SPELLED = {fold(name): key for key, word in KNOWN.items() for name in word.spellings}


def listed(perks: str) -> list[str]:
    """A comma between brackets is part of a name."""
    return [name.strip() for name in re.findall(r"(?:\([^()]*\)|[^,;])+", perks) if name.strip()]


def owned(who: Character) -> list[str]:
    return listed(who.get("perks", ""))


def key_of(name: str) -> str:
    return _SPELLED.get(fold(name), fold(name))


def has(state: State, who: Character, perk: str) -> bool:
    if "perks" not in who or not revisions.holds(state, "perks act"):
        return False
    return perk in map(key_of, owned(who))


def require(table: Table, who: Character, perk: str) -> None:
    if not has(table.state, who, perk):
        cause = say("{who} does not have the perk {perk}.", who=who.name, perk=KNOWN[perk])
        table.forbid(
            cause, "K3", say("To give it: {command}", command=step("perk", who=who, name=perk))
        )


def may_reroll(state: State, who: Character, skill: str, role: str) -> bool:
    """R5 and R10."""
    by_perk = role in _FAVOURS and has(state, who, _FAVOURS[role])
    return (by_perk or favoured(who, skill)) and not disfavoured(who, skill)
