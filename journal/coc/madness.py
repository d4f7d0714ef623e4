"""S3-S8, S11 and S15: what a loss of Sanity does to the mind, and how it mends."""

from campaign_journal.journal.coc import pulp
from campaign_journal.journal.coc.checks import forced
from campaign_journal.journal.coc.derived import follow
from campaign_journal.journal.coc.fields import INSANITIES, MYTHOS
from campaign_journal.journal.coc.keys import (
    BOUT_KIND,
    BOUT_ROUNDS,
    BOUT_UNTIL,
    BOUT_WORDS,
    CARED_AT,
    DAY_BEGAN,
    DAY_SAN,
    DAYS_OF_CARE,
    INSANE_UNTIL,
    MONSTER,
    MYTHOS_INSANE,
    OWN_TABLE,
    SINCE,
    TREATED,
)
from campaign_journal.journal.rules.clock import DAY, HOUR, show_span
from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.state import Character
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import (
    Word,
    bad,
    counted,
    good,
    grave,
    quiet,
    say,
    toned,
)

MADNESS_DICE = ("int", "hours", "bout-length", "bout")

_AMNESIA, _VIOLENCE = Word("amnesia", "amnésie"), Word("violence", "violence")
_FLIGHT, PHOBIA, MANIA = Word("flight", "fuite"), Word("phobia", "phobie"), Word("mania", "manie")
BOUTS_IN_ROUNDS = (
    _AMNESIA,
    Word("psychosomatic disability", "handicap psychosomatique"),
    _VIOLENCE,
    Word("paranoia", "paranoïa"),
    Word("significant person", "personne importante"),
    Word("faint", "évanouissement"),
    _FLIGHT,
    Word("hysterics", "crise de nerfs"),
    PHOBIA,
    MANIA,
)
BOUTS_IN_HOURS = (
    _AMNESIA,
    Word("robbed", "victime d’un vol"),
    Word("battered", "passage à tabac"),
    _VIOLENCE,
    Word("beliefs", "croyances"),
    Word("significant people", "personnes importantes"),
    Word("institutionalised", "internement"),
    _FLIGHT,
    PHOBIA,
    MANIA,
)


def daily_limit(who: Character) -> int:
    """S4: a fifth of SAN at the start of the day."""
    start = who[DAY_SAN] if DAY_SAN in who else who["san"] + who["san-today"]
    return max(1, start // 5)


def lose_sanity(
    table: Table,
    who: Character,
    points: int,
    rule: str = "S1",
    *,
    mythos: bool = False,
    summary: bool = False,
    monster: str = "",
) -> None:
    """Every road to a loss of SAN ends here. It goes on with the current line."""
    if who["phase"] == "bout":
        table.add(quiet("no SAN is lost during a bout"))
        return
    harden(table, who)
    if who["hardened"] and points > 0:
        table.add(quiet("hardened: half of {n}", n=points))
        points //= 2
    if points > 0:
        points = pulp.left_of(table, who, "loss", points)
    if monster and points > 0:
        table.change(who, MONSTER + monster, points, "S2")
    points = min(points, who["san"])
    if points <= 0:
        table.add(say("loses no SAN"))
        return
    if DAY_BEGAN not in who:
        table.set(who, DAY_BEGAN, table.state.clock)
        table.set(who, DAY_SAN, who["san"] + who["san-today"])
    table.change(who, "san", -points, rule)
    table.change(who, "san-today", points, "S4")
    limit = daily_limit(who)
    table.add(
        bad(
            "loses {n} → SAN {san} (today {today} of {limit})",
            n=points,
            san=who["san"],
            today=who["san-today"],
            limit=limit,
        )
    )
    harden(table, who)
    if who["san"] == 0:
        go_insane(table, who, "permanent", "S5", mythos)
    elif who["insanity"] == "permanent":
        return
    elif who["san-today"] >= limit and who["insanity"] != "indefinite":
        go_insane(table, who, "indefinite", "S4", mythos)
        _open_bout(table, who, "S6", summary)
    elif who["insanity"]:
        _open_bout(table, who, "S7", summary)
    elif points >= 5 and (understanding := forced(table, who, "int")):
        if not understanding.passed:
            table.add(good("does not grasp it, and stays sane"))
            return
        go_insane(table, who, "temporary", "S3")
        with table.apart():
            hours = table.roll(dice("1d10"), "hours", who)
            table.set(who, INSANE_UNTIL, table.state.clock + hours * HOUR)
            table.add(say("for {span}", span=show_span(hours * HOUR)))
        if mythos:
            _glimpse_mythos(table, who)
        _open_bout(table, who, "S6", summary)


def harden(table: Table, who: Character) -> None:
    """S15. It goes on with the current line."""
    if (
        table.option("mythos-hardened") == "yes"
        and not who["hardened"]
        and 0 < who["san"] < who[MYTHOS]
    ):
        table.set(who, "hardened", True, "S15")
        table.add(bad("now hardened to the Mythos", who=who.name))


def set_back(table: Table, who: Character, points: int, rule: str) -> None:
    """A loss that is spread over weeks opens no bout, and counts in no day's tally."""
    points = min(points // 2 if who["hardened"] else points, who["san"])
    table.change(who, "san", -points, rule)
    table.add(bad("a setback: loses {n} → SAN {san}", n=points, san=who["san"]))
    harden(table, who)
    if who["san"] == 0 and who["insanity"] != "permanent":
        go_insane(table, who, "permanent", "S5")


def regain_sanity(table: Table, who: Character, points: int, rule: str) -> None:
    if "san" in who:
        points = min(points, max(0, who["max-san"] - who["san"]))
        table.change(who, "san", points, rule)
        table.add(good("SAN +{n} → {new}", n=points, new=who["san"]))


def gain_mythos(table: Table, who: Character, points: int, rule: str) -> None:
    table.set(who, MYTHOS, who[MYTHOS], "C6")
    table.change(who, MYTHOS, points, rule)
    follow(table, who)
    table.add(
        say(
            "Cthulhu Mythos +{n} → {new}, max SAN {most}",
            n=points,
            new=who[MYTHOS],
            most=who["max-san"],
        )
    )
    harden(table, who)
    if who.get("san") == 0 and who["insanity"] != "permanent":
        go_insane(table, who, "permanent", "S5")


def go_insane(table: Table, who: Character, kind: str, rule: str, mythos: bool = False) -> None:
    _mark(table, who, "insanity", kind, rule)
    table.set(who, INSANE_UNTIL, None)
    if kind == "permanent":
        enter_phase(table, who, None, rule)
    table.tell(who, who.name, toned("grave", INSANITIES[kind]))
    if rule == "S4":
        table.add(say("a fifth of SAN lost in a day"))
    if mythos:
        _glimpse_mythos(table, who)


def _glimpse_mythos(table: Table, who: Character) -> None:
    first = not who[MYTHOS_INSANE]
    table.set(who, MYTHOS_INSANE, True)
    gain_mythos(table, who, 5 if first else 1, "S11")


def _open_bout(table: Table, who: Character, rule: str, summary: bool) -> None:
    if who["insanity"] == "permanent":
        return
    enter_phase(table, who, "bout", rule)
    table.tell(who, grave("Bout of madness"))
    with table.apart():
        length = table.roll(dice("1d10"), "bout-length", who)
        if summary:
            table.set(who, BOUT_UNTIL, table.state.clock + length * HOUR)
        else:
            table.set(who, BOUT_ROUNDS, length)
        table.add(
            show_span(length * HOUR) if summary else counted("{n} round", "{n} rounds", length)
        )
    if rows := table.campaign.get(OWN_TABLE + ("summary-bouts" if summary else "bouts")):
        from campaign_journal.journal.coc.tables import read_chart

        _, words = read_chart(rows).throw(table, "bout", who, table.state.game.dice["bout"])
        table.set(who, BOUT_WORDS, words)
        table.add(words)
        return
    face = table.roll(dice("1d10"), "bout", who)
    table.set(who, BOUT_KIND, [summary, face])
    table.add(bout_kind(who) or "")


def bout_kind(who: Character) -> Word | None:
    if BOUT_WORDS in who:
        return Word(who[BOUT_WORDS], who[BOUT_WORDS])
    if BOUT_KIND not in who:
        return None
    summary, face = who[BOUT_KIND]
    kinds: tuple[Word, ...] = BOUTS_IN_HOURS if summary else BOUTS_IN_ROUNDS
    return kinds[face - 1]


def _mark(table: Table, who: Character, key: str, value: str | None, rule: str) -> None:
    """Change `insanity` or `phase`, and note since when."""
    if who.get(key) != value:
        table.set(who, key, value, rule)
        table.set(who, SINCE[key], [table.entry.number, table.state.clock] if value else None)


def enter_phase(table: Table, who: Character, phase: str | None, rule: str) -> None:
    _mark(table, who, "phase", phase, rule)
    for timer in (BOUT_UNTIL, BOUT_ROUNDS, BOUT_KIND, BOUT_WORDS):
        table.set(who, timer, None)


def _settled_phase(who: Character) -> str | None:
    if who["insanity"] not in ("temporary", "indefinite"):
        return None
    return "treatment" if who[TREATED] else "underlying"


def end_bout(table: Table, who: Character) -> None:
    enter_phase(table, who, _settled_phase(who), "S6")
    table.tell(who, who.name, good("the bout is over"))
    if who["insanity"]:
        table.add(say("any new loss opens another"))


def recover(table: Table, who: Character, rule: str = "S8") -> None:
    _mark(table, who, "insanity", None, rule)
    enter_phase(table, who, None, rule)
    for key in (INSANE_UNTIL, TREATED, CARED_AT, DAYS_OF_CARE):
        table.set(who, key, None)


def overrule_madness(table: Table, who: Character, key: str, value: str) -> None:
    """`set insanity=…` or `set phase=…`: the other follows, so that the two never disagree."""
    if key == "phase":
        table.set(who, TREATED, value == "treatment" or (value == "bout" and who.get(TREATED)))
        enter_phase(table, who, None if value == "none" else value, "")
    elif value == "none":
        recover(table, who, "")
    elif value != who["insanity"]:
        _mark(table, who, "insanity", value, "")
        table.set(who, INSANE_UNTIL, None)
        if who["phase"] != "bout" or value == "permanent":
            enter_phase(table, who, _settled_phase(who), "")


def new_day(table: Table, who: Character) -> None:
    if who["san-today"]:
        table.set(who, "san-today", 0, "S4")
    table.set(who, DAY_BEGAN, None)
    table.set(who, DAY_SAN, None)


def sleep(table: Table, who: Character) -> None:
    new_day(table, who)
    if who["insanity"] == "temporary":
        recover(table, who)
        table.add(good("temporary insanity ends"))
    elif who["phase"] == "bout":
        enter_phase(table, who, _settled_phase(who), "S6")
        table.add(good("the bout is over"))


def pass_time(table: Table, who: Character) -> None:
    now = table.state.clock
    if DAY_BEGAN in who and now - who[DAY_BEGAN] >= DAY:
        new_day(table, who)
        if not who["npc"]:
            table.tell(who, who.name, quiet("the day’s SAN tally starts again"))
    if INSANE_UNTIL in who and now >= who[INSANE_UNTIL]:
        recover(table, who)
        table.tell(who, who.name, good("temporary insanity ends"))
    elif BOUT_ROUNDS in who or (BOUT_UNTIL in who and now >= who[BOUT_UNTIL]):
        end_bout(table, who)


def end_round(table: Table, who: Character) -> None:
    if who[BOUT_ROUNDS] == 1:
        end_bout(table, who)
    elif BOUT_ROUNDS in who:
        table.change(who, BOUT_ROUNDS, -1)
