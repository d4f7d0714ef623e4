"""The party at a glance, and everything that waits for the game master."""

from collections.abc import Iterable, Iterator

from campaign_journal.journal.common import alarms
from campaign_journal.journal.rules.clock import date_of, show_time
from campaign_journal.journal.rules.keys import IN_SESSION, REVISION
from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.rules.state import Character, State, Trouble
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.words import Name, Said, Text, counted, grave, joined, say, toned
from campaign_journal.projections.page import BLANK, Block, Grid, Row, dotted
from campaign_journal.projections.sheet import standing
from campaign_journal.projections.viewer import Seen
from campaign_journal.projections.views import views_of

LISTED = 8


def heading(state: State) -> Said:
    campaign = state.campaign
    session = say("session {n}", n=campaign["session"])
    if not campaign[IN_SESSION]:
        session = say("after session {n}", n=campaign["session"])
    return dotted(
        [
            toned("strong", campaign["title"]),
            session if campaign["session"] else None,
            campaign.get("scene"),
            campaign.get("place"),
            show_time(state) if date_of(state) else None,
            say("round {n}", n=campaign["round"]) if campaign["round"] else None,
        ]
    )


def at_the_table(state: State, everyone: bool = False) -> list[Character]:
    views = views_of(state)
    if isinstance(state, Seen):
        return [who for who in state.characters.values() if not (who["npc"] or who["retired"])]
    people = sorted(state.characters.values(), key=lambda who: who["npc"])
    return [
        who
        for who in people
        if everyone or not (who["retired"] or (who["npc"] and not views.in_play(state, who)))
    ]


def party_grid(state: State, everyone: bool = False) -> Grid:
    rows: list[list[Said]] = []
    for who in at_the_table(state, everyone):
        *cells, conditions = views_of(state).glance(state, who) or [""]
        marks = dotted([*standing(who), None if who["dead"] else conditions])
        rows.append([toned("quiet" if who["npc"] else "strong", who.name), *cells, marks])
    return Grid(rows)


def status_page(state: State, everyone: bool = False) -> Iterator[Block]:
    yield Row(heading(state))
    yield party_grid(state, everyone)
    if isinstance(state, Seen):
        yield from views_of(state).situation(state)
        return
    if not state.characters:
        yield Advice(say("Nobody is in the story yet"), step("add", name=..., fields=...))
    yield from views_of(state).situation(state)
    for when, text in alarms.waiting(state):
        yield Row(dotted([say("Alarm"), when, text]))
    waiting = [*troubles_page(state.troubles.values()), *state.game.due(state)]
    if waiting:
        yield BLANK
    yield from waiting
    if state.campaign[REVISION] < state.game.revision:
        yield Advice(
            say("This release has newer rules. To see what they change"),
            step("upgrade", dry_run=True),
        )


def reminder(state: State, *, pressing: bool = False) -> Advice | None:
    """All that waits, in one line."""
    counts = [
        counted(
            "{n} entry in conflict", "{n} entries in conflict", len(state.troubled("conflict"))
        ),
        counted("{n} entry owes dice", "{n} entries owe dice", len(state.troubled("owed"))),
    ]
    waiting: list[Said] = [count for count in counts if count.values["n"]]
    later = state.game.can_wait if pressing else ()
    due = [one for one in state.game.due(state) if not (one.step and one.step.verb in later)]
    if len(due) == 1 and not waiting:
        return due[0].saying(toned("grave", due[0].text))
    if due:
        waiting.append(counted("{n} thing is due", "{n} things are due", len(due)))
    return Advice(toned("grave", joined(waiting)), step("status")) if waiting else None


def numbers(entries: list[int]) -> Said:
    if len(entries) <= LISTED:
        return joined(map(str, entries))
    first = joined(map(str, entries[:LISTED]))
    return say(
        "{first} and {n} more, up to {last}", first=first, n=len(entries) - LISTED, last=entries[-1]
    )


def by_cause(conflicts: Iterable[Trouble]) -> list[list[Trouble]]:
    """The same refusal of the same character is one cause, whatever its figures."""
    groups: dict[object, list[Trouble]] = {}
    for trouble in conflicts:
        cause = trouble.cause
        key: object = str(cause)
        if isinstance(cause, Text):
            about = [
                str(value)
                for value in cause.values.values()
                if isinstance(value, Name | Text | str)
            ]
            key = (cause.message, *about)
        groups.setdefault(key, []).append(trouble)
    return list(groups.values())


def troubles_page(troubles: Iterable[Trouble]) -> Iterator[Block]:
    """Conflicts, a paragraph to a cause, then owed dice, each with the command that resolves it."""
    troubles = list(troubles)
    for group in by_cause(trouble for trouble in troubles if trouble.kind == "conflict"):
        first, entries = group[0], [trouble.entry for trouble in group]
        cause = first.cause
        if first.rule:
            cause = say("{cause} (rule {rule})", cause=cause, rule=first.rule)
        title = counted(
            "Entry {entries} is in conflict",
            "Entries {entries} are in conflict",
            len(entries),
            entries=numbers(entries),
        )
        yield Row(dotted([toned("grave", title), cause]))
        yield Advice(
            say("Strike it") if len(group) == 1 else say("Strike one"),
            step("void", entry=first.entry),
        )
        yield Advice(
            say("Rewrite it") if len(group) == 1 else say("Rewrite one"),
            step("amend", entry=first.entry, command=...),
        )
        if first.may_stand and len(group) == 1:
            yield Advice(say("Keep it all the same"), step("stand", entry=first.entry))
        elif first.may_stand:
            yield Advice(say("Keep every conflict that can stand"), step("stand", all=True))
    owed = [trouble for trouble in troubles if trouble.kind == "owed"]
    for trouble in owed[:LISTED]:
        yield Row(dotted([grave("Entry {entry} owes dice", entry=trouble.entry), trouble.cause]))
        dice = [{name: ...} for name in trouble.dice]
        yield Advice(
            say("Give them, or use --roll"), step("settle", entry=trouble.entry, dice=dice)
        )
    if rest := [trouble.entry for trouble in owed[LISTED:]]:
        yield Row(grave("Also owing dice: {entries}", entries=numbers(rest)))
