"""Reports as plain data, for `--json` and for programs. This is the game master's view."""

from typing import Any

from campaign_journal.journal.history.ripple import Change
from campaign_journal.journal.index.entries import Record, records
from campaign_journal.journal.recording.recorder import Receipt
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.outcome import Advice, Effect
from campaign_journal.journal.rules.state import State, Trouble
from campaign_journal.projections.audit import Audit
from campaign_journal.projections.players import disclosures
from campaign_journal.projections.sheet import values

Data = dict[str, Any]


def event_data(event: Event[Action]) -> Data:
    return {"kind": event.action.kind, **event.model_dump(mode="json", exclude_defaults=True)}


def effect_data(effect: Effect) -> Data:
    return {key: value for key, value in effect._asdict().items() if key != "told"}


def record_data(record: Record) -> Data:
    plain = ("rides_on", "session", "kind", "status", "secret", "label", "author")
    return {
        "entry": record.number,
        **{key: getattr(record, key) for key in plain},
        "goal": str(record.goal),
        "text": [str(line.text) for line in record.lines] or [record.command],
        "tests": [
            {
                key: getattr(test, key)
                for key in ("who", "skill", "score", "rolled", "level", "passed")
            }
            for test in record.verdicts
        ],
        "effects": [effect_data(effect) for effect in record.effects],
        "dice": [{k: v for k, v in die._asdict().items() if k != "called"} for die in record.dice],
        "corrections": [
            {**one._asdict(), "replaced": str(one.replaced)} for one in record.mendings
        ],
    }


def change_data(change: Change) -> Data:
    return {"who": change.who.text, "field": change.field.key, "old": change.old, "new": change.new}


def trouble_data(trouble: Trouble) -> Data:
    plain = {key: getattr(trouble, key) for key in ("entry", "kind", "rule", "dice", "may_stand")}
    return {**plain, "cause": str(trouble.cause)}


def advice_data(advice: Advice) -> Data:
    return {"text": str(advice.text), "command": advice.command}


def waiting_data(state: State) -> Data:
    return {
        "conflicts": [trouble_data(trouble) for trouble in state.troubled("conflict")],
        "owed": [trouble_data(trouble) for trouble in state.troubled("owed")],
        "due": [advice_data(advice) for advice in state.game.due(state)],
    }


def status_data(state: State) -> Data:
    return {
        "campaign": {key: state.value(state.campaign, key) for key in state.game.campaign_fields},
        "characters": [{"id": who.id, **values(state, who)} for who in state.characters.values()],
        **waiting_data(state),
    }


def receipt_data(receipt: Receipt) -> Data:
    state, ripple = receipt.state, receipt.ripple
    return {
        "entry": receipt.event.number,
        "written": receipt.written,
        "event": event_data(receipt.event),
        "outcome": receipt.outcome and record_data(records(receipt.outcome, state)[0]),
        "players": [str(line) for line in disclosures(receipt)],
        "ripple": ripple
        and {
            "changes": [change_data(change) for change in ripple.changes],
            "entries": [shift.outcome.entry.number for shift in ripple.shifts],
            "more_entries": ripple.more_shifts,
            "troubles": [trouble_data(trouble) for trouble in ripple.troubles],
        },
        **waiting_data(state),
    }


def audit_data(audit: Audit) -> Data:
    return {
        "who": audit.who.text,
        "field": audit.field.key,
        "value": audit.value,
        "steps": [
            {
                **effect_data(step.effect),
                "cause": record_data(step.record),
                "tally": step.tally and audit_data(step.tally)["steps"],
            }
            for step in audit.steps
            if step.effect
        ],
        "sources": [audit_data(source) for source in audit.sources],
    }
