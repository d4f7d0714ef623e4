"""A Storm Knight or a threat of the Torg Eternity system for Foundry VTT."""

import re
from typing import Any

from campaign_journal.journal.importers.foundry import effects_of, extras_of, system_of
from campaign_journal.journal.importers.sheet import (
    Sheet,
    at,
    listed,
    members,
    number,
    prose,
    several,
    text,
    ticked,
)
from campaign_journal.journal.importers.torg_block import no_shock
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.torg.skills import ATTRIBUTES, BUILDS_ON
from campaign_journal.journal.words import say

WEAPONS = {
    "firearm": "fire-combat",
    "meleeweapon": "melee-weapons",
    "missileweapon": "missile-weapons",
    "heavyweapon": "heavy-weapons",
    "customattack": "unarmed-combat",
}
ABILITIES = ("specialability", "specialability-rollable")
PERKS = ("perk", "enhancement", *ABILITIES)
POWERS = ("spell", "miracle", "psionicpower", "race")
GEAR = ("gear", "armor", "shield", "implant", "eternityshard", "ammunition", "currency", "vehicle")
_ADD = 2  # the mode of a change that adds its value
_CHANGED = re.compile(
    r"(?:system|data)\.(?:attributes|skills)\.(?P<key>\w+)(?:\.(?:value|adds|(?P<favours>isFav)))?"
)


def read(actor: Any) -> Sheet:
    data = system_of(actor)
    sheet = Sheet(text(at(actor, "name")), "Foundry VTT", "torg", at(actor, "type") == "threat")
    for key in ATTRIBUTES:
        sheet.put(key, _figure(at(data, f"attributes.{key}")))
    # In the first layouts a threat's figures were typed in, where later ones derive them.
    typed_in = sheet.npc and number(at(data, "attributes.spirit")) is not None
    _health(sheet, data, typed_in)
    # Its first layouts misspelled the key.
    for path in ("other.posibilities", "other.possibilities"):
        sheet.put("possibilities", _figure(at(data, path)))
    sheet.put("xp", at(data, "xp.unspent"))
    sheet.put("home", _spaced(text(at(data, "other.cosm"))).title())
    sheet.note("XP earned", at(data, "xp.earned") or None)
    for part in ("race", "background", "description"):
        sheet.note(part.title(), prose(at(data, f"details.{part}")))
    if fold(text(at(data, "details.sizeBonus"))) != "normal":
        sheet.note("Size", at(data, "details.sizeBonus"))
    if fold(potential := text(at(data, "details.possibilityPotential"))) != "never":
        sheet.note("Possibilities", potential)
    favoured = []
    for key, skill in members(at(data, "skills")).items():
        name = _spaced(text(key))
        sheet.skill(name, _adds(sheet, fold(name), skill) or None)
        favoured += [name] * ticked(at(skill, "isFav"))
    favoured += _items(sheet, several(at(actor, "items")))
    applied = _apply_effects(sheet, actor, favoured)
    sheet.put("favored", ",".join(favoured))
    if sheet.npc and "armor" not in sheet.fields:
        sheet.put("armor", number(at(data, "other.armor")) or None)
        sheet.put("toughness", (typed_in and number(at(data, "other.toughness"))) or None)
    sheet.leave_out(extras_of(actor, applied))
    return sheet


def _apply_effects(sheet: Sheet, actor: Any, favoured: list[str]) -> set[int]:
    """Apply the lasting effects that we can apply whole, as Foundry does on loading the actor."""
    applied, told = set(), []
    for name, effect in effects_of(actor):
        changes = [_change(one) for one in several(at(effect, "changes"))]
        timed = any(at(effect, f"duration.{unit}") for unit in ("rounds", "turns", "seconds"))
        if timed or at(effect, "disabled") or at(effect, "transfer") is False or None in changes:
            continue
        for key, more in filter(None, changes):
            if more is None:
                favoured.append(key)
            elif key in ATTRIBUTES:
                sheet.put(key, (number(sheet.fields.get(key)) or 0) + more)
            else:
                adds = dict(sheet.skills)
                sheet.skills = [*(adds | {key: str((number(adds.get(key)) or 0) + more)}).items()]
        applied.add(id(effect))
        told.append(name)
    if told:
        sheet.remarks.append(say("Effects counted in these figures: {list}", list=listed(told)))
    return applied


def _change(change: Any) -> tuple[str, int | None] | None:
    """An attribute or a skill, and what is added to it: None if it is favoured."""
    found = _CHANGED.fullmatch(text(at(change, "key")))
    if not found:
        return None
    key, value = _spaced(found["key"]), at(change, "value")
    if found["favours"]:
        return (key, None) if ticked(value) else None
    adds = at(change, "mode") == _ADD and (key in ATTRIBUTES or fold(key) in BUILDS_ON)
    return (key, number(value)) if adds and number(value) is not None else None


def _health(sheet: Sheet, data: Any, typed_in: bool) -> None:
    """A value is the damage taken. The stored maximum of shock is stale: it follows from Spirit."""
    taken = {key: number(at(data, f"{key}.value")) for key in ("shock", "wounds")}
    most = {key: number(at(data, f"{key}.max")) for key in taken}
    sheet.put("max-wounds", most["wounds"])
    if typed_in and taken == most and most["shock"] is not None:
        # Old compendiums fill in both boxes from the book.
        sheet.put("max-shock", most["shock"] or None)
        sheet.remarks.append(
            say("Shock and wounds stand at their maximum, which is read as unhurt.")
        )
        if not most["shock"]:
            sheet.fields["max-shock"] = "none"
            sheet.remarks.append(no_shock())
        return
    for key, value in taken.items():
        sheet.put(key, value or None)
    if typed_in and most["shock"] not in (None, number(sheet.fields.get("spirit"))):
        sheet.leave_out([f"shock.max {most['shock']}"])


def _figure(held: Any) -> Any:
    """A number, which newer layouts wrap in an object."""
    if isinstance(held, dict):
        return held.get("base", held.get("value"))
    return held


def _spaced(camel: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", camel)


def _adds(sheet: Sheet, key: str, skill: Any) -> int | str:
    """An old threat has a skill's value where a hero has its adds."""
    if (adds := text(at(skill, "adds"))) or not sheet.npc:
        return adds if number(adds) is None else number(adds) or 0
    base = number(sheet.fields.get(BUILDS_ON.get(key, "")))
    return max(0, (number(at(skill, "value")) or 0) - base) if base else 0


def _items(sheet: Sheet, items: list[Any]) -> list[str]:
    """Returns the favoured among the hero's own skills."""
    favoured, perks, unread = [], [], []
    for item in items:
        name, kind, data = text(at(item, "name")), text(at(item, "type")).lower(), system_of(item)
        if kind in WEAPONS:
            sheet.weapons.append((name, _weapon(sheet, data, WEAPONS[kind])))
        elif kind == "customskill":
            sheet.skill(name, at(data, "adds"))
            sheet.attributes[name] = text(at(data, "baseAttribute"))
            favoured += [name] * ticked(at(data, "isFav"))
        elif kind in PERKS:
            perks.append(name)
            if kind in ABILITIES:  # a threat's rules are nowhere else
                sheet.note(name, prose(at(data, "description")))
                if number(at(data, "damage")):
                    sheet.weapons.append((name, _weapon(sheet, data, "unarmed-combat")))
        elif kind in POWERS:
            sheet.note(kind.title(), name)
        elif kind in GEAR:
            sheet.carry(name, at(data, "quantity"))
            worn = at(data, "equipped.carryType") in ("worn", "held") or ticked(
                at(data, "equipped")
            )
            if kind == "armor" and worn:
                sheet.fields.setdefault("armor", text(at(data, "bonus")) or "0")
        else:
            unread.append(name)
    sheet.put("perks", ", ".join(perks))
    sheet.leave_out(unread)
    return favoured


def _weapon(sheet: Sheet, data: Any, usual: str) -> dict[str, str]:
    damage, adds_to = text(at(data, "damage")), text(at(data, "damageType")).removesuffix("Plus")
    if adds_to == "strength":
        damage = f"+{damage.lstrip('+') or 0}"
    elif adds_to in ATTRIBUTES:
        damage = str((number(sheet.fields.get(adds_to)) or 0) + (number(damage) or 0))
    skill = _spaced(text(at(data, "attackWith"))) or usual
    return {"skill": skill, "damage": damage, "ap": str(number(at(data, "ap")) or 0)}
