"""T7 and T8: which test is still open to a push or to Luck."""

from collections import Counter
from collections.abc import Iterator

from campaign_journal.journal.coc import pulp
from campaign_journal.journal.coc.checks import (
    SETTLED,
    recall,
)
from campaign_journal.journal.coc.fields import CHARACTERISTICS
from campaign_journal.journal.coc.keys import Memory
from campaign_journal.journal.coc.levels import Level, needed
from campaign_journal.journal.coc.turns import who_is_next
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.outcome import Advice, Outcome, Verdict
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.words import Said, counted, joined, say


def second_chances(state: State, outcome: Outcome) -> Iterator[Advice]:
    """After a failure: the push that is open, and the Luck that it would take."""
    turns: Counter[tuple[str, str]] = Counter()
    chances: dict[str, list[Advice]] = {}
    for verdict in outcome.verdicts:
        who = state.characters.get(verdict.who)
        turns[verdict.who, verdict.die] += 1
        if who and not (who["npc"] or who["dead"]):
            memory = recall(who, outcome.entry.number, verdict.die, turns[who.id, verdict.die])
            if (
                memory
                and "result" in memory
                and (found := list(_chances(state, who, memory, verdict)))
            ):
                chances.setdefault(who.id, []).extend(found)
    for identity, theirs in chances.items():
        if len(chances) == 1:
            yield from theirs
            continue
        # For a group, one line each: the command is the last one's, and names the character.
        name, push = state.characters[identity].name, theirs[0].command.startswith("push")
        if not push:
            yield theirs[0].saying(joined([name, theirs[0].text], " · "))
        else:
            yield theirs[:2][-1].saying(joined((one.text for one in theirs[:2]), " · "))
    yield from pulp.offers(state, outcome)


def what_next(state: State, outcome: Outcome) -> Iterator[Advice]:
    """After a turn in a fight or a chase: what Luck could buy, and who plays next."""
    yield from second_chances(state, outcome)
    yield from who_is_next(state)


def _chances(state: State, who: Character, memory: Memory, verdict: Verdict) -> Iterator[Advice]:
    is_last, die = memory is recall(who), memory["die"]
    if is_last and unpushable(memory, state) is None and not who["unconscious"]:
        yield Advice(say("{who} may push", who=who.name), step("push", who=who))
    spendable = memory["kind"] not in ("luck", "sanity") and not memory["pushed"]
    if "beat" in memory:  # to pass is not enough
        price, level = memory["price"] or 0, Level(max(memory["beat"], SETTLED))
        if (
            spendable
            and memory["result"]
            and needed(verdict.score, level) > 1
            and 0 < price <= who["luck"]
        ):
            wins = counted(
                "{n} point of Luck would win, out of {luck}",
                "{n} points of Luck would win, out of {luck}",
                price,
                luck=who["luck"],
            )
            yield Advice(wins, step("luck", who=who, points=price, on=not is_last and die))
        return
    short = memory["short"] or 0
    buys = memory["result"] == Level.FAILURE and memory["needed"] > 1 and die != "int"
    if spendable and buys and 0 < short <= who["luck"]:
        turn = f".{memory['turn']}" * (memory["turn"] > 1 or die == "check")
        text: Said = counted(
            "{n} point of Luck would pass, out of {luck}",
            "{n} points of Luck would pass, out of {luck}",
            short,
            luck=who["luck"],
        )
        if die == "con":
            text = joined([CHARACTERISTICS[die], text], " · ")
        yield Advice(text, step("luck", who=who, on=not is_last and die + turn))


def unpushable(memory: Memory, state: State | None = None) -> Said | None:
    never = {
        "luck": say("a Luck test is never pushed"),
        "sanity": say("a Sanity test is never pushed"),
        "combat": say("a combat roll is never pushed"),
        "opposed": say("an opposed test is never pushed"),
        "chase": say("a test in a chase is never pushed"),
        "forced": say("a test that a rule sets off is never pushed"),
    }
    if memory["kind"] in never:
        return never[memory["kind"]]
    if memory["pushed"]:
        return say("a test is pushed only once")
    if memory["result"] == Level.FUMBLE and not (state and state.option("push-fumble") == "yes"):
        return say("a fumble stands")
    if memory["result"] > Level.FAILURE:
        return say("it succeeded")
    return say("Luck was spent on it") if memory["luck"] else None


def last_test(who: Character, entry: int = 0, die: str = "", turn: int = 0) -> Memory:
    """What a push, Luck or aplomb is aimed at."""
    memory = recall(who, entry, die, turn)
    if memory is None:
        if entry:
            raise Refused(
                say(
                    "Entry {entry} is void, or is not one of the latest tests by {who}.",
                    entry=entry,
                    who=who.name,
                )
            )
        raise Refused(say("{who} has made no such test lately.", who=who.name))
    if "result" not in memory:
        raise Refused(
            say("The die of entry {entry} is still owed.", entry=memory["entry"]),
            say("To give it: {command}", command=step("settle", entry=memory["entry"], dice=...)),
        )
    return memory
