"""What follows from a correction that unsettles later entries: its cause, the choice, what is held."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from campaign_journal.journal.history.corrections import Correction, Insert
from campaign_journal.journal.history.ripple import Ripple
from campaign_journal.journal.recording.recorder import Receipt
from campaign_journal.journal.rules.events import Action, Die
from campaign_journal.journal.rules.holds import Held, by_sheet, described, judged, waivers
from campaign_journal.journal.rules.inputs import inputs_of, pairs_of
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import Step, step
from campaign_journal.journal.words import Said, counted, joined, say
from campaign_journal.projections.page import dotted
from campaign_journal.projections.status import numbers


class Fall(NamedTuple):
    """Someone whom the corrected story fells at an entry, and the story that was played did not."""

    who: Character
    entry: int
    field: str


def _falls(ripple: Ripple, state: State) -> Iterator[Fall]:
    for shift in (*ripple.corrected, *ripple.shifts):
        was = (
            {(one.who, one.field) for one in shift.before.effects if one.new}
            if shift.before
            else ()
        )
        now = {(one.who, one.field): one.new for one in shift.after.effects} if shift.after else {}
        for field in state.game.felling:
            for identity, key in now:
                who = state.characters.get(identity)
                if who and key == field and now[identity, key] and (identity, key) not in was:
                    yield Fall(who, shift.outcome.entry.number, field)


def cause_of(receipt: Receipt) -> Said | None:
    """In one paragraph: who would fall or live, and the entries that could then not have happened."""
    ripple, state = receipt.ripple, receipt.state
    if ripple is None or not ripple.grave or receipt.held:
        return None
    falls, conflicts = list(_falls(ripple, state)), ripple.conflicts
    sentences: list[Said] = []
    if conflicts:
        first = conflicts[0]
        blamed = (
            one
            for one in falls
            if one.who.id in first.who
            or one.who.name in getattr(first.cause, "values", {}).values()
        )
        fall = next(blamed, None)
        sentences.append(
            _prevents(fall, state, len(conflicts)) if fall else _first_conflict(ripple)
        )
    else:
        fall = None
    for change in (one for one in ripple.changes if one.field.key == "dead"):
        death = next(
            (one for one in falls if one.field == "dead" and one.who.name == change.who), None
        )
        if not change.new:
            sentences.append(say("{who} would live.", who=change.who))
        elif death is None:
            sentences.append(say("{who} would die.", who=change.who))
        elif death != fall:
            sentences.append(
                say("{who} would die at entry {entry}.", who=change.who, entry=death.entry)
            )
    return joined(sentences, " ")


def _prevents(fall: Fall, state: State, count: int) -> Said:
    return counted(
        "{felled} after entry {entry}, so {n} later entry could not have happened.",
        "{felled} after entry {entry}, so {n} later entries could not have happened.",
        count,
        felled=say(state.game.felling[fall.field], who=fall.who.name),
        entry=fall.entry,
    )


def _first_conflict(ripple: Ripple) -> Said:
    first, *others = ripple.conflicts
    told = say(
        "Entry {entry} could not have happened: {cause}", entry=first.entry, cause=first.cause
    )
    if not others:
        return told
    entries = numbers([one.entry for one in others])
    more = counted(
        "Nor could entry {entries}.", "Nor could entries {entries}.", len(others), entries=entries
    )
    return joined([told, more], " ")


def choices(receipt: Receipt) -> dict[str, Said]:
    """The ways on from a grave correction, by the names that programs know."""
    if not (receipt.ripple and receipt.ripple.grave):
        return {}
    keep = {"keep": say("Keep the story: later entries stay as they were played")}
    rules, cancel = say("Follow the rules"), say("Cancel: write nothing")
    return {"rules": rules, **(keep if receipt.may_keep else {}), "cancel": cancel}


def keeping_step(receipt: Receipt) -> Step:
    """The same correction, keeping the story. Once it is written, its entry is enough."""
    event, action, state = receipt.event, receipt.event.action, receipt.state
    verb, entry = action.verb, action.entries[0] if isinstance(action, Correction) else event.number
    if receipt.written:
        return step(verb.replace("insert", "amend"), entry=entry, keep_story=True)
    inner = getattr(action, "action", None)
    dice = {
        ".".join(filter(None, (state.spell(die.who), die.about, die.name, _turn(die)))): die.shown
        for die in event.dice
        if die.shown and not die.engine
    }
    inputs: dict[str, Any] = {
        **({str(action.side): action.entry} if isinstance(action, Insert) else {"entry": entry}),
        "keep_story": True,
        "dice": dice,
        "for": event.goal,
        "secret": event.secret,
        "label": event.label,
        "without": "for" * getattr(action, "no_goal", False),
        "why": event.why,
        "command": inner and _step_of(inner, state),
    }
    return step(verb, **{name: value for name, value in inputs.items() if value})


def _turn(die: Die) -> str:
    return str(die.turn) * (die.turn > 1)


def _step_of(action: Action, state: State) -> Step:
    inputs: dict[str, Any] = {}
    for one in inputs_of(type(action)):
        value = getattr(action, one.field)
        if one.is_pairs and value:
            pairs = pairs_of(action, one, state)
            inputs[one.field] = {name + how[:-1]: given for name, how, given in pairs}
        elif not one.is_pairs and value != one.info.default:
            inputs[one.field] = value is True or action.spell(state, one.field)
    return step(action.verb, **inputs)


def held_by(receipt: Receipt) -> list[tuple[int, Said]]:
    """Each thing that a correction holds, with the entry at which it does."""
    return [
        (held.entry or receipt.event.number, said)
        for held in receipt.held
        for said in _things(held, receipt.state)
    ]


def _things(held: Held, state: State) -> Iterator[Said]:
    def sheet(identity: str) -> Character:
        return state.characters.get(identity, state.campaign)

    for identity, kept in by_sheet((*held.before, *held.after)).items():
        who = sheet(identity)
        told = list(described(state, who, kept))
        if who["dead"] and any(one.value and one.field in state.game.felling for one in kept):
            told.append(say("still dies, as at the table"))
        yield dotted([who.name if who.name.text else None, *told])
    for terms in held.tests:
        yield dotted([sheet(terms.who).name, *judged(state, terms)])
    yield from waivers(held)
