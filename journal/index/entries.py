"""An entry as reports show it and as the index keeps it: plain data, with no rule behind it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from campaign_journal.journal.history.corrections import Insert
from campaign_journal.journal.rules.dice_on_record import key_of
from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.rules.in_french import quoted
from campaign_journal.journal.rules.outcome import Effect, Entry, Line, Outcome, Status, Verdict
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.state import State, Trouble
from campaign_journal.journal.words import Joined, Said, Word, pack, unpack


class Throw(NamedTuple):
    name: str
    shown: str
    expression: str
    who: str
    about: str
    engine: bool
    called: Said  # its name, as a report gives it


class Mending(NamedTuple):
    """A correction in force on an entry."""

    number: int
    verb: str
    why: str
    author: str
    replaced: Said  # what it replaced: dice, or a command


@dataclass(slots=True)
class Record:
    number: int
    rides_on: int  # 0 unless it is a rider, whose effects are listed with that entry's
    session: int
    kind: str
    verb: str
    status: Status
    secret: bool
    goal: Said
    label: str
    author: str
    cast: list[str]
    struck: list[list[str]]  # if it is void: each character and field that it would change
    command: str  # for an entry that was not played, and so has no lines
    lines: list[Line]
    effects: list[Effect]
    verdicts: list[Verdict]
    dice: list[Throw]
    mendings: list[Mending]
    trouble: Trouble | None
    quoted: Said = ""  # `command`, in the reader's language

    def dump(self) -> str:
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        parts["verdicts"] = [_flat(verdict) for verdict in self.verdicts]
        parts["trouble"] = self.trouble and _flat(self.trouble)
        return json.dumps(list(parts.values()), default=pack, separators=(",", ":"))

    @classmethod
    def load(cls, dumped: str | bytes) -> Record:
        *plain, lines, effects, verdicts, dice, mendings, trouble, shown = json.loads(
            dumped, object_hook=unpack
        )
        parts = [
            [Line(*line) for line in lines],
            [Effect(*effect) for effect in effects],
            [Verdict(*verdict) for verdict in verdicts],
            [Throw(*die) for die in dice],
            [Mending(*mending) for mending in mendings],
            trouble and Trouble(*trouble),
            shown,
        ]
        return cls(*plain, *parts)


def _flat(value: Any) -> list[Any]:
    return [getattr(value, part.name) for part in fields(value)]


def records(outcome: Outcome, state: State, *, history: bool = True) -> list[Record]:
    """The record of an entry, then those of its riders. `history` lists their corrections."""
    host = _record(outcome, outcome.entry, outcome.status, state)
    host.lines, host.effects, host.verdicts = outcome.lines, outcome.changes, outcome.verdicts
    host.dice = [
        Throw(d.name, d.shown, d.expression, d.who, d.about, d.engine, _called(d.name, state))
        for d in outcome.dice
    ]
    host.cast = sorted({*host.cast, *(effect.who for effect in host.effects)})
    if outcome.status == "void":
        ghost = play(state.copy(), replace(outcome.entry, void=False, holds=()))
        # Its own lines are those of what is held there, and its effects point to them.
        host.lines = [line._replace(end=0) for line in ghost.lines] + host.lines
        host.struck = [[one.who, one.field] for one in ghost.changes]
    found = [host]
    for entry in outcome.entry.riders:
        rider = _record(outcome, entry, outcome.status_of(entry), state)
        rider.rides_on, rider.secret = host.number, host.secret or entry.secret
        for number, start, end in outcome.ridden:
            if number == entry.number and end > start:
                who = state.characters.get(rider.cast[0]) if rider.cast else None
                name = who.name if who else None
                pieces = [piece for _, piece in outcome.told[start:end] if piece != name]
                rider.lines = [Line("", Joined([*filter(None, [name]), *pieces], " · "), end)]
        found.append(rider)
    for record, entry in zip(found, (outcome.entry, *outcome.entry.riders), strict=True):
        record.mendings += _mendings(entry, state) if history else ()
        if not record.lines:
            latest = {key_of(die): die for die in entry.dice() if die.rider in (0, entry.number)}
            given = ",".join(die.shown for die in latest.values() if die.shown)
            dice = ["--dice", given] if given else []
            record.quoted = both = quoted(
                state, entry.action, [*entry.action.command(state), *dice]
            )
            record.command = both.en
    return found


def _called(die: str, state: State) -> Said:
    meaning = state.game.dice.get(die)
    return Word(die, meaning.fr) if isinstance(meaning, Word) else die


def _record(outcome: Outcome, entry: Entry, status: Status, state: State) -> Record:
    action, event = entry.action, entry.event
    trouble = next((one for one in outcome.troubles if one.entry == entry.number), None)
    return Record(
        number=entry.number,
        rides_on=0,
        session=outcome.session,
        kind=action.kind,
        verb=action.verb,
        status=status,
        secret=entry.secret,
        goal=entry.goal or action.cause(),
        label=event.label,
        author=event.author,
        cast=action.cast(),
        struck=[],
        command="",
        lines=[],
        effects=[],
        verdicts=[],
        dice=[],
        mendings=[],
        trouble=trouble,
    )


def _replaced(state: State, former: Action, latter: Action) -> Said:
    """The former command; of a long one, only the words that are gone."""
    old, new = former.command(state), latter.command(state)
    gone = [word for word in old if word not in new]
    return quoted(state, former, gone if gone and len(old) > 6 else old)


def _mendings(entry: Entry, state: State) -> Iterator[Mending]:
    first = entry.event
    action = first.action
    if isinstance(action, Insert):
        yield Mending(first.number, action.verb, first.why, first.author, "")
        action = action.action
    shown = {(die.name, die.who, die.about, die.turn): die.shown for die in first.dice}
    for event in entry.corrections:
        replaced: list[Said] = []
        if new_action := getattr(event.action, "action", None):
            replaced.append(_replaced(state, action, new_action))
            action = new_action
        for die in event.dice:
            old = shown.get(key := (die.name, die.who, die.about, die.turn), die.shown)
            if old != die.shown:
                replaced.append(Joined([_called(die.name, state), old], "="))
            shown[key] = die.shown
        before: Said = Joined(replaced) if replaced else ""
        yield Mending(event.number, event.action.verb, event.why, event.author, before)
