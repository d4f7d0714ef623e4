"""Reports as data, for `--json` and for programs. This is the game master's view."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

from campaign_journal.journal.history.ripple import Change, Ripple
from campaign_journal.journal.index.entries import Record, records
from campaign_journal.journal.recording.recorder import Receipt
from campaign_journal.journal.rules.events import Action, Event
from campaign_journal.journal.rules.outcome import Advice, Effect, Status
from campaign_journal.journal.rules.state import State, Trouble
from campaign_journal.projections.answer import AdviceData, Answer, Words
from campaign_journal.projections.audit import Audit
from campaign_journal.projections.consequences import cause_of, choices, held_by
from campaign_journal.projections.page import Block, Outdated
from campaign_journal.projections.players import disclosures
from campaign_journal.projections.receipt import receipt_page
from campaign_journal.projections.sheet import values
from campaign_journal.projections.status import status_page

Data = dict[str, Any]


class EffectData(Answer):
    who: str
    field: str
    old: Any
    new: Any
    rule: str
    entry: int


class VerdictData(Answer):
    who: str
    skill: str
    score: int
    rolled: int | None
    level: str
    passed: bool


class DieData(Answer):
    name: str
    shown: str
    expression: str
    who: str
    about: str
    engine: bool


class CorrectionData(Answer):
    number: int
    verb: str
    why: str
    author: str
    replaced: Words


class RecordData(Answer):
    entry: int
    rides_on: int
    session: int
    kind: str
    status: Status
    secret: bool
    label: str
    author: str
    goal: Words
    text: list[Words]
    tests: list[VerdictData]
    effects: list[EffectData]
    dice: list[DieData]
    corrections: list[CorrectionData]
    party: list[Data] | None = None  # the sheets after it, for `replay` only

    @classmethod
    def of(cls, record: Record, **more: Any) -> Self:
        text = [str(line.text) for line in record.lines] or [record.command]
        parts = {"text": text, "tests": record.verdicts, "corrections": record.mendings}
        return cls.read(record, entry=record.number, **parts, **more)


class ChangeData(Answer):
    who: Words
    field: str
    old: Any
    new: Any

    @classmethod
    def of(cls, change: Change) -> Self:
        return cls.read(change, field=change.field.key)


class TroubleData(Answer):
    entry: int
    kind: Literal["conflict", "owed"]
    rule: str
    dice: list[str]
    may_stand: bool
    cause: Words


class Waiting(Answer):
    conflicts: list[TroubleData]
    owed: list[TroubleData]
    due: list[AdviceData]
    advice: list[AdviceData] | None = None  # all that the page for people would suggest

    @classmethod
    def on(cls, state: State, page: Iterable[Block] | None = None, **more: Any) -> Self:
        if page is not None:
            more["advice"] = [AdviceData.of(one) for one in page if isinstance(one, Advice)]
        more |= {"conflicts": state.troubled("conflict"), "owed": state.troubled("owed")}
        return cls(due=list(map(AdviceData.of, state.game.due(state))), **more)


class StatusData(Waiting):
    campaign: Data
    characters: list[Data]

    @classmethod
    def of(cls, state: State) -> Self:
        campaign = {key: state.value(state.campaign, key) for key in state.game.campaign_fields}
        sheets = [{"id": who.id, **values(state, who)} for who in state.characters.values()]
        return cls.on(state, status_page(state), campaign=campaign, characters=sheets)


class ChoiceData(Answer):
    answer: Literal["rules", "keep", "cancel"]
    text: Words


class HeldData(Answer):
    entry: int
    text: Words


class RippleData(Answer):
    changes: list[ChangeData]
    entries: list[int]
    more_entries: int
    troubles: list[TroubleData]

    @classmethod
    def of(cls, ripple: Ripple) -> Self:
        return cls.read(
            ripple,
            changes=list(map(ChangeData.of, ripple.changes)),
            entries=[shift.outcome.entry.number for shift in ripple.shifts],
            more_entries=ripple.more_shifts,
        )


class ReceiptData(Waiting):
    entry: int
    written: bool
    event: Data
    outcome: RecordData | None
    players: list[Words]
    ripple: RippleData | None
    cause: str | None  # of a grave correction, which alone has `choices`
    choices: list[ChoiceData]
    held: list[HeldData]
    warnings: list[Words]  # of the game master's own words in recaps, which this outdates
    backup: str | None = None  # these two only at the end of a session
    backup_fault: str = ""

    @classmethod
    def of(cls, receipt: Receipt, notices: Sequence[Block] = ()) -> Self:
        return cls.on(
            receipt.state,
            [*receipt_page(receipt), *notices],
            warnings=[one.text for one in notices if isinstance(one, Outdated)],
            entry=receipt.event.number,
            written=receipt.written,
            event=event_data(receipt.event),
            outcome=receipt.outcome and RecordData.of(records(receipt.outcome, receipt.state)[0]),
            players=list(disclosures(receipt)),
            ripple=receipt.ripple and RippleData.of(receipt.ripple),
            cause=str(cause) if (cause := cause_of(receipt)) else None,
            choices=[{"answer": key, "text": text} for key, text in choices(receipt).items()],
            held=[{"entry": entry, "text": text} for entry, text in held_by(receipt)],
        )


class AuditStep(EffectData):
    cause: RecordData
    tally: list[AuditStep] | None


class AuditData(Answer):
    who: Words
    field: str
    value: Any
    steps: list[AuditStep]
    sources: list[AuditData]

    @classmethod
    def of(cls, audit: Audit) -> Self:
        steps = [
            AuditStep.read(
                one.effect,
                cause=RecordData.of(one.record),
                tally=one.tally and cls.of(one.tally).steps,
            )
            for one in audit.steps
            if one.effect
        ]
        sources = list(map(cls.of, audit.sources))
        return cls.read(audit, field=audit.field.key, steps=steps, sources=sources)


def event_data(event: Event[Action]) -> Data:
    return {"kind": event.action.kind, **event.model_dump(mode="json", exclude_defaults=True)}


# The same as plain dicts


def effect_data(effect: Effect) -> Data:
    return EffectData.read(effect).plain()


def record_data(record: Record) -> Data:
    return RecordData.of(record).plain()


def change_data(change: Change) -> Data:
    return ChangeData.of(change).plain()


def trouble_data(trouble: Trouble) -> Data:
    return TroubleData.read(trouble).plain()


def advice_data(advice: Advice) -> Data:
    return AdviceData.of(advice).plain()


def waiting_data(state: State) -> Data:
    return Waiting.on(state).plain()


def status_data(state: State) -> Data:
    return StatusData.of(state).plain()


def receipt_data(receipt: Receipt, notices: Sequence[Block] = ()) -> Data:
    return ReceiptData.of(receipt, notices).plain()


def audit_data(audit: Audit) -> Data:
    return AuditData.of(audit).plain()
