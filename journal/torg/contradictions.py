"""Z2, Z3 and Z5: what it costs to use something that a reality does not support."""

from collections.abc import Iterable, Iterator

from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg import cosms, figures, perks
from campaign_journal.journal.torg.cosms import Thing
from campaign_journal.journal.torg.keys import CUT_OFF_BY, SPARED_IN
from campaign_journal.journal.words import Said, bad, good, grave, say

AXIOM_OF = {
    **dict.fromkeys(("alteration", "apportation", "conjuration", "divination"), "magic"),
    **dict.fromkeys(("kinesis", "precognition", "telepathy"), "social"),
    "faith": "spirit",
}
GEAR = ("weapon", "worn", "power", "effect")  # the families that may have axioms


def power(state: State, who: Character, skill: str, name: Said, axioms: dict[str, int]) -> Thing:
    """One that has no axiom of its own takes that of its user's home."""
    home = cosms.home(state, who)
    if home and not axioms and skill in AXIOM_OF:
        axioms = {AXIOM_OF[skill]: cosms.axioms(state, home)[AXIOM_OF[skill]]}
    heresy = skill == "faith" and cosms.rules_in(state, "cyberpapacy") and home != "cyberpapacy"
    return Thing(name, axioms, home if heresy else "")  # Z6


def risk_of(table: Table, who: Character, used: Iterable[Thing]) -> int:
    """The highest first face that disconnects. The disconnected risk nothing, and can use less."""
    state, risk = table.state, 0
    for thing in used:
        if cosms.fails(state, who, thing):
            table.forbid(
                say(
                    "{who} is disconnected, and {thing} does not work here.",
                    who=who.name,
                    thing=thing.name,
                ),
                "Z3",
                say("To reconnect: {command}", command=step("reconnect", who=who)),
            )
        risk = max(risk, cosms.risk(state, who, thing))
    return 0 if who["disconnected"] else risk


def warning(risk: int) -> Said:
    return bad("contradiction on a 1") if risk == 1 else bad("contradiction on 1 to 4")


def cut_off(table: Table, who: Character, rule: str) -> None:
    """It goes on with a line."""
    act = table.campaign["act"] + 1
    if perks.has(table.state, who, "realm-runner") and who[SPARED_IN] != act:
        table.set(who, SPARED_IN, act)
        table.add(good("{perk} keeps the link", perk=perks.KNOWN["realm-runner"]))
        return
    table.set(who, "disconnected", True, rule)
    table.set(who, CUT_OFF_BY, table.entry.number)
    table.add(grave("disconnected", who=who.name))


def _carried(state: State, who: Character) -> Iterator[Thing]:
    """Each thing on their sheet, as it would count in an action."""
    for family in GEAR:
        for key, stored in who.members(family).items():
            thing = cosms.thing(state, f"{family}:{key}", stored)
            skill = figures.read(stored).get("skill", "")
            yield (
                power(state, who, skill, thing.name, dict(thing.axioms))
                if skill in AXIOM_OF
                else thing
            )


def surge(table: Table, who: Character) -> None:
    state = table.state
    if who["disconnected"] or not cosms.here(state):
        return
    if risk := max((cosms.risk(state, who, one) for one in _carried(state, who)), default=0):
        with table.apart():
            face = table.roll(dice("1d20"), "surge", who)
            table.tell(who, who.name, warning(risk), say("rolled {n}", n=face))
            if face <= risk:
                cut_off(table, who, "Z5")
            else:
                table.add(good("holds on"))
