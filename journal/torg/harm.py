"""D5, D6 and R8: what shock, wounds and conditions do, whichever road they come by."""

from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.torg import lasting, revisions
from campaign_journal.journal.torg.keys import (
    ACTED,
    DEFEATS,
    DESTROYED,
    EXPOSED,
    FELLED_BY,
    LINGERS,
    POWERS,
    WAKES,
)
from campaign_journal.journal.torg.sheet import set_attribute
from campaign_journal.journal.words import Said, bad, counted, good, grave, joined, say

KNOCKED_OUT_FOR = 30  # minutes
OUTLASTING = {"stymied": LINGERS, "vulnerable": EXPOSED}


def amounts(wounds: int, shock: int) -> Said:
    parts = [counted("{n} wound", "{n} wounds", wounds)] if wounds else []
    return joined(parts + [counted("{n} shock", "{n} shock", shock)] * bool(shock))


def gauge(table: Table, who: Character, key: str) -> Said:
    """`shock 4/9`."""
    most = who.get(f"max-{key}")
    return joined([table.word(key), str(who[key]) if most is None else f"{who[key]}/{most}"], " ")


def felt(who: Character, wounds: int, shock: int) -> tuple[int, int]:
    """D9."""
    return 0 if who["no-wounds"] else wounds, 0 if who["no-shock"] else shock


def suffer(table: Table, who: Character, wounds: int, shock: int, rule: str) -> None:
    """D5 and D6. It goes on with a line."""
    over = set()
    for key, amount in (("wounds", wounds), ("shock", shock)):
        if amount and not who[f"no-{key}"]:
            reached = who[key] + amount
            most = who.get(f"max-{key}", reached)
            table.set(who, key, min(reached, most), rule)
            if most:
                table.add(gauge(table, who, key))
            if reached > most:
                over.add(key)
    if not over or who["dead"]:
        return
    knock_out(table, who, "D5")
    if "wounds" in over and not who["npc"]:
        table.set(who, DEFEATS, who[DEFEATS] + 1)
        table.set(who, "defeat-due", True, "D6")
        table.add(grave("a defeat test is due"))
    elif "wounds" in over and revisions.holds(table.state, "a destroyed threat stays down"):
        table.set(who, DESTROYED, True)


def take(table: Table, who: Character, wounds: int, shock: int, rule: str) -> None:
    """As `suffer`, on a line of its own."""
    wounds, shock = felt(who, wounds, shock)
    if not (wounds or shock):
        return
    table.tell(who, who.name, bad("takes {amounts}", amounts=amounts(wounds, shock)))
    suffer(table, who, wounds, shock, rule)


def knock_out(table: Table, who: Character, rule: str) -> None:
    table.set(who, WAKES, table.state.clock + KNOCKED_OUT_FOR)
    if not who["ko"]:
        table.set(who, FELLED_BY, table.entry.number)
    table.set(who, "ko", True, rule)
    table.set(who, "defense", None, rule)
    table.add(grave("knocked out", who=who.name))
    drop_powers(table, who)


def wake(table: Table, who: Character, rule: str = "D5") -> None:
    for key in ("ko", WAKES, FELLED_BY, DESTROYED):
        table.set(who, key, None, rule)


def die(table: Table, who: Character, rule: str) -> None:
    table.set(who, "dead", True, rule)
    wake(table, who, rule)
    for key in ("defeat-due", DEFEATS, "defense"):
        table.set(who, key, None, rule)
    drop_powers(table, who)


def recover(table: Table, who: Character, shock: int, rule: str) -> None:
    """It goes on with a line."""
    shock = min(shock, who["shock"])
    table.change(who, "shock", -shock, rule)
    if shock:
        table.add(good("recovers {amounts}", amounts=amounts(0, shock)))
    table.add(gauge(table, who, "shock"))


def mend_injuries(table: Table, who: Character) -> None:
    """D6: an injury that is only for a time goes with the last wound."""
    for key, points in () if who["wounds"] else who.members("injury").items():
        table.set(who, f"injury:{key}", None, "D6")
        set_attribute(table, who, key, who[key] + points, "D6")
        table.add(good("{field} is back to {n}", field=table.word(key), n=who[key]))


def hold_powers(table: Table, who: Character, powers: list[str]) -> None:
    dropped = set(map(fold, who.get(POWERS, ()))) - set(map(fold, powers))
    table.set(who, POWERS, powers or None)
    table.set(who, "concentrating", len(powers), "V2")
    if dropped and lasting.end_those(
        table, lambda _, held: held.get("power") in dropped and held.get("by") == who.id
    ):
        table.tell(who, who.name)


def drop_powers(table: Table, who: Character) -> None:
    if powers := who.get(POWERS):
        hold_powers(table, who, [])
        table.add(bad("drops {powers}", powers=joined(powers)))


def condition(who: Character, key: str) -> Said:
    name, very = who.name, who[key] == "very"
    if key == "stymied":
        return bad("very stymied", who=name) if very else bad("stymied", who=name)
    return bad("very vulnerable", who=name) if very else bad("vulnerable", who=name)


def afflict(table: Table, who: Character, key: str, steps: int, rule: str) -> None:
    """R8: a second step makes it "very". It goes on with a line."""
    table.set(who, key, "very" if steps > 1 or key in who else "yes", rule)
    table.add(condition(who, key))
    if who[ACTED]:  # their next turn is not the one in which they have acted
        table.set(who, OUTLASTING[key], True)


def shake_off(table: Table, who: Character) -> None:
    """R8: the end of a turn, or of the scene. What a turn brought on itself outlasts that turn."""
    for key, outlasts in OUTLASTING.items():
        if key in who and not who[outlasts]:
            table.set(who, key, None, "R8")
            table.add(
                say("no longer stymied", who=who.name)
                if key == "stymied"
                else say("no longer vulnerable", who=who.name)
            )
        table.set(who, outlasts, None)
    table.set(who, ACTED, None)
