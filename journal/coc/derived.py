"""C2-C4 and S11: the values that follow from the characteristics."""

from collections.abc import Callable
from typing import Any

from campaign_journal.journal.coc.fields import HERO, MYTHOS
from campaign_journal.journal.coc.keys import AGELESS, MP_MINUTES
from campaign_journal.journal.rules.clock import HOUR
from campaign_journal.journal.rules.keys import PINNED
from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import good

POOLS = {"max-hp": "hp", "max-mp": "mp"}


def build(str_and_siz: int) -> int:
    for top, value in ((64, -2), (84, -1), (124, 0), (164, 1), (204, 2)):
        if str_and_siz <= top:
            return value
    return 3 + (str_and_siz - 205) // 80


def damage_bonus(str_and_siz: int) -> str:
    value = build(str_and_siz)
    return str(value) if value <= 0 else "1d4" if value == 1 else f"{min(value - 1, 100)}d6"


def movement(who: Character) -> int:
    pair, size = (who["str"], who["dex"]), who["siz"]
    rate = 7 if max(pair) < size else 9 if min(pair) > size else 8
    return rate if who[AGELESS] else max(0, rate - max(0, who["age"] // 10 - 3))


# For each derived field: the characteristics that it needs, and its formula.
FORMULAS: dict[str, tuple[tuple[str, ...], Callable[[Character], Any]]] = {
    "max-hp": (("con", "siz"), lambda who: (who["con"] + who["siz"]) // (5 if who[HERO] else 10)),
    "max-mp": (("pow",), lambda who: who["pow"] // 5),
    "max-san": ((), lambda who: max(0, 99 - who[MYTHOS])),
    "build": (("str", "siz"), lambda who: build(who["str"] + who["siz"])),
    "db": (("str", "siz"), lambda who: damage_bonus(who["str"] + who["siz"])),
    "mov": (("str", "dex", "siz"), movement),
}


def derive(who: Character, key: str) -> Any:
    needs, formula = FORMULAS[key]
    return formula(who) if all(source in who for source in needs) else None


def pin(table: Table, who: Character, key: str, value: Any) -> None:
    """A derived value that is given stays as given, unless it is what would follow anyway."""
    table.set(who, PINNED + key, value != derive(who, key))
    _move(table, who, key, value, "")


def follow(table: Table, who: Character) -> None:
    """Bring the derived values in line, after any change to what they derive from."""
    for key in FORMULAS:
        if not who[PINNED + key] and (value := derive(who, key)) is not None:
            _move(table, who, key, value, table.state.game.fields[key].rule)
    if "san" not in who and "pow" in who:
        table.set(who, "san", who["pow"], "C2")
    if who["san"] > who["max-san"]:
        table.set(who, "san", who["max-san"], "S11")


def regain_magic(table: Table, who: Character, minutes: int) -> None:
    """M4: a magic point an hour."""
    missing = who["max-mp"] - who["mp"]
    if missing <= 0:
        return
    hours, spare = divmod(who[MP_MINUTES] + minutes, HOUR)
    table.set(who, MP_MINUTES, spare if spare and hours < missing else None)
    if points := min(hours, missing):
        table.change(who, "mp", points, "M4")
        table.tell(who, who.name, good("MP +{n} → {new}", n=points, new=who["mp"]))


def _move(table: Table, who: Character, key: str, value: Any, rule: str) -> None:
    pool = POOLS.get(key)
    full = pool and who.get(pool) in (None, who.get(key))
    table.set(who, key, value, rule)
    if pool and (full or who[pool] > value):
        table.set(who, pool, value, "C2")
