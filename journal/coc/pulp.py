"""H1, H4 and H9: which parts of Pulp are played, who is a hero, and what Luck may avert."""

from collections.abc import Iterator

from campaign_journal.journal.coc.checks import TestRider
from campaign_journal.journal.coc.derived import follow
from campaign_journal.journal.coc.fields import HERO, ROLE
from campaign_journal.journal.coc.keys import AGELESS, LAST_HARM, LUCK_SPENT, TALENTS
from campaign_journal.journal.coc.levels import percentile
from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import Said, good, joined, say

CANCEL, RALLY, SECOND_ATTACK, LEAST_TO_SURVIVE = 10, 20, 10, 30
HARMS = {"halve": "loss", "survive": "death", "shield": "blow"}
"""What each use of Luck is spent on, in place of a test's die."""


def plays(state: State, part: str) -> bool:
    """`wounds`, `luck` or `creation`: each follows `pulp` unless it is set itself."""
    own = state.option(f"pulp-{part}")
    return bool((state.option("pulp") if own == "as-pulp" else own) == "yes")


def not_played(part: str) -> tuple[Said, Said]:
    """The cause of a refusal, and its way out."""
    command = step("option", values={f"pulp-{part}": "yes"})
    return say("This is a rule of Pulp Cthulhu."), say("To play it: {command}", command=command)


def require(table: Table, part: str, rule: str) -> None:
    if not plays(table.state, part):
        cause, way_out = not_played(part)
        table.forbid(cause, rule, way_out)


def welcome(table: Table, who: Character) -> None:
    """A new sheet, before anything is derived."""
    if not who["npc"]:
        table.set(who, HERO, plays(table.state, "wounds"), "H1")
        table.set(who, AGELESS, plays(table.state, "creation"))


def make_heroes(table: Table, heroic: bool) -> None:
    """The option has changed in the middle of the story."""
    for who in list(table.state.characters.values()):
        if not (who["npc"] or who["dead"]) and bool(who[HERO]) != heroic:
            table.set(who, HERO, heroic, "H1")
            follow(table, who)
            if "hp" in who:
                table.tell(who, who.name, say("HP {hp}/{most}", hp=who["hp"], most=who["max-hp"]))


def cast_as(table: Table, who: Character, role: str) -> None:
    """H9: a foe's Luck follows from their role, unless the sheet gives it."""
    table.set(who, ROLE, None if role == "none" else role)
    if role in ("villain", "lieutenant") and "luck" not in who and "pow" in who:
        table.set(who, "luck", who["pow"] // (1 if role == "villain" else 2), "H9")


def note_spent(table: Table, who: Character) -> None:
    """X4 will give Luck a check, unless H4 takes its place."""
    if not plays(table.state, "luck"):
        table.set(who, LUCK_SPENT, True)


def checks_luck(state: State, who: Character) -> bool:
    """X4: whether their next development phase has a check for Luck."""
    due = who[LUCK_SPENT] or state.option("luck-recovery") == "always"
    return bool("luck" in who and due and not plays(state, "luck"))


def recover_luck(table: Table, who: Character) -> None:
    """H4."""
    score, word = who["luck"], table.word("luck")
    rolled = table.roll(percentile(0), "check", who, purpose=say("recovery of Luck"), score=score)
    table.tell(who, who.name, joined([word, str(score)], " "), say("rolled {n}", n=rolled))
    gain = table.roll(dice("2d10+10" if rolled > score else "1d10+5"), "gain", who)
    for _, talent in sorted(who.get(TALENTS, {}).items()):
        gain += table.amount(dice(talent.get("luck", "0")), "talent", who)
    gain = max(0, min(gain, 99 - score))
    table.change(who, "luck", gain, "H4")
    table.add(good("+{n} → {new}", n=gain, new=who["luck"]))


def left_of(table: Table, who: Character, harm: str, points: int) -> int:
    """A loss of SAN, a blow or a death is about to befall them: what Luck leaves of it."""
    if "luck" in who and plays(table.state, "luck") and (harm != "blow" or who[ROLE]):
        table.set(who, LAST_HARM, {**who.get(LAST_HARM, {}), harm: table.entry.number})
    for rider in table.riders(TestRider) if table.waiting else ():
        if (rider.who, rider.on) == (who.id, harm):
            with table.riding(rider):
                points = rider.avert(table, who, points)
            break
    return points


def offers(state: State, outcome: Outcome) -> Iterator[Advice]:
    """What a hero's Luck could still do about the worst of this entry."""
    if not plays(state, "luck"):
        return
    ridden = {rider.action.cast()[0] for rider in outcome.entry.riders if not rider.void}
    for effect in outcome.effects:
        who = state.characters.get(effect.who)
        if not who or who["npc"] or not effect.rule:
            continue
        name, luck, lost = who.name, who["luck"], -int(effect.gain or 0)
        latest = who.get(LAST_HARM, {}).get("loss") == outcome.entry.number
        if effect.field == "dead" and who["dead"] and luck >= LEAST_TO_SURVIVE:
            yield Advice(
                say("{who} may cheat death, for all {n} Luck", who=name, n=luck),
                step("luck", who=who, use="survive"),
            )
        elif effect.field == "san" and latest and who.id not in ridden:
            if (lost >= 5 or who["phase"] == "bout") and 0 < 2 * lost <= luck:
                yield Advice(
                    say("{who} may halve the loss, for {n} Luck", who=name, n=2 * lost),
                    step("luck", who=who, use="halve"),
                )
        elif effect.field == "hp" and lost > 0 and effect.new == who["hp"] <= who["max-hp"] // 2:
            if luck >= RALLY and not (who["dead"] or who["dying"]):
                yield Advice(
                    say("{who} may regain 1D6 hit points, for {n} Luck", who=name, n=RALLY),
                    step("rally", who=who),
                )
        elif effect.field.startswith("jammed:") and effect.new and luck >= CANCEL:
            yield Advice(
                say("{who} may cancel it, for {n} Luck", who=name, n=CANCEL),
                step("luck", who=who, use="cancel"),
            )
