"""A write from a seat: its dice, the state that it expects, and the key that makes it happen once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from campaign_journal.commands import rights
from campaign_journal.commands.caller import Report
from campaign_journal.journal import limits
from campaign_journal.journal.errors import Denied, JournalError, Refused
from campaign_journal.journal.recording.new_dice import ROLL
from campaign_journal.journal.recording.recorder import KEEP, Receipt
from campaign_journal.journal.rules.dice_on_record import Question
from campaign_journal.journal.rules.events import Title
from campaign_journal.journal.words import say
from campaign_journal.projections.page import Row
from campaign_journal.projections.viewer import heard

if TYPE_CHECKING:
    from campaign_journal.web.seats import Seat
    from campaign_journal.web.table import LiveTable
    from campaign_journal.web.visit import Visit

OWE = "?"
KEYS_KEPT, ANSWERS_KEPT = 10_000, 200


class Terms(BaseModel):
    """What any write takes."""

    model_config = ConfigDict(extra="forbid")

    ask: Annotated[
        bool, Field(description="Name the next die that is missing, and write nothing.")
    ] = False
    answers: Annotated[
        list[Title],
        Field(
            max_length=limits.DICE_GIVEN,
            description="The dice asked so far, in order; `roll` lets the engine throw one.",
        ),
    ] = []
    expect: Annotated[
        Title | None, Field(description="The `version` of the view that this rests on.")
    ] = None


@dataclass(frozen=True)
class Wanted:
    """A die that a rule needs."""

    meaning: str
    dice: str
    expression: str
    between: str  # two faces of one throw
    who: str  # its owner's name; empty for the table's own
    may_roll: bool
    may_owe: bool


class Asked(Exception):
    """No thread waits for a die: the write is dropped, and sent again with one more answer."""

    def __init__(self, question: Question, used: list[str]) -> None:
        self.question, self.used = question, used  # any other answer was not its sender's to give


class Undecided(Exception):
    """A grave correction, which the game master has yet to agree to."""

    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt


def wanted(visit: Visit, question: Question) -> Wanted:
    state, dice = visit.campaign.state, question.dice
    meaning = question.meaning if visit.viewer is None else heard(question.meaning, state)
    who = visit.look().characters.get(question.who)
    told = str(meaning), str(dice.describe()), dice.expression, dice.between
    return Wanted(*told, who["name"] if who else "", question.may_roll, question.may_owe)


def is_theirs(visit: Visit, question: Question) -> bool:
    return visit.viewer is None or question.who in ("", *visit.viewer.plays)


def seed_of(visit: Visit) -> str:
    """The engine's dice follow from the key, so those of a preview are the ones that get written."""
    key = visit.guest.key
    return f"{visit.table.side.secret} {visit.seat.name} {key}" if key else ""


@contextmanager
def throwing(
    visit: Visit,
    terms: Terms,
    *,
    seed: str = "",
    relayed: bool = False,  # each answer came from its own die's owner
    keys: Sequence[str] = (),
    choice: Literal["ask", "rules", "keep"] = "rules",
) -> Iterator[None]:
    """Within the block, the campaign records as this seat, with these dice."""
    if visit.guest.borrowed:
        raise Denied(say("You are only looking through this seat."))
    campaign, answers = visit.campaign, list(terms.answers)
    engine_rolls = campaign.state.option("dice") == "engine"

    def ask(question: Question) -> str | None:
        if answers and (relayed or is_theirs(visit, question)):
            answer = "".join(answers.pop(0).split()).lower()
            return None if answer == OWE and question.may_owe else answer
        if terms.ask:
            raise Asked(question, terms.answers[: len(terms.answers) - len(answers)])
        return ROLL if engine_rolls and question.may_roll else None

    def confirm(receipt: Receipt) -> bool | Literal["keep"]:
        if choice == "ask":
            receipt.written = False
            raise Undecided(receipt)
        return KEEP

    def vet(receipt: Receipt) -> None:
        if visit.viewer and not relayed:
            rights.vet(visit.viewer, receipt)
            visit.table.side.set(f"begun by {visit.seat.name}", str(receipt.event.number))
        if (
            terms.expect is not None
            and visit.viewer is None
            and terms.expect != str(receipt.event.number - 1)
        ):
            raise out_of_date()  # another writer came first
        for key in (*keys, *filter(None, [_key(visit)])):
            _note(visit, key, receipt.event.number)

    seed = seed or seed_of(visit)
    campaign.author, campaign.random = visit.seat.name, Random(seed) if seed else SystemRandom()
    campaign.ask, campaign.always_asks = (ask, True) if terms.ask or answers else (None, False)
    campaign.confirm, campaign.vet = None if choice == "rules" else confirm, vet
    try:
        yield
    finally:
        campaign.ask = campaign.confirm = campaign.vet = None


def begun_by(table: LiveTable, seat: Seat) -> int:
    """The last entry that a player began. An author's name would not do: a shell may sign the same."""
    return int(table.side.setting(f"begun by {seat.name}") or 0)


def out_of_date() -> JournalError:
    return JournalError(
        say("The table has moved on since."),
        say("Look again, then send it again."),
        code="out-of-date",
    )


def key_reused() -> Refused:
    cause = say("That Idempotency-Key has recorded something else.")
    return Refused(cause, say("Make a new key for each write."), code="key-reused")


def _key(visit: Visit) -> str:
    return f"{visit.seat.name}\n{visit.guest.key}" if visit.guest.key else ""


def _note(visit: Visit, key: str, number: int) -> None:
    """Before the commit, with the entry's hash: after a crash, the log says whether it went through."""
    side, digest = visit.table.side, visit.digest
    side(
        "REPLACE INTO writes VALUES (?, ?, ?, ?)",
        key,
        digest,
        number,
        visit.campaign.story.log.hash_at(number),
    )
    if number % 100 == 0:
        side("DELETE FROM writes WHERE entry < ?", number - KEYS_KEPT)


def written_as(visit: Visit, key: str) -> tuple[int, str] | None:
    """The entry that a key has recorded, and the digest of what was sent with it."""
    visit.campaign.refresh()
    log = visit.campaign.story.log
    for digest, number, stored in visit.table.side(
        "SELECT digest, entry, hash FROM writes WHERE key = ?", key
    ):
        if number <= log.head and log.hash_at(number) == stored:
            return number, digest
    return None


def once(visit: Visit, terms: Terms, write: Callable[[], Report], sent: str = "") -> Report:
    """A key that has recorded an entry gets the same answer again. `sent` must then be the same too."""
    key, answers = _key(visit), visit.table.answers
    visit.digest = sha256(sent.encode()).hexdigest()
    if key and (found := written_as(visit, key)):
        number, digest = found
        if digest != visit.digest:
            raise key_reused()
        data = {"written": True, "repeated": True} | ({} if visit.viewer else {"entry": number})
        known: Report | None = answers.get(key)
        return known or Report([Row(say("Written."))], data, entries=1)
    if terms.expect is not None and terms.expect != visit.table.screens.view(visit.guest).version:
        raise out_of_date()
    report = write()
    if key and report.entries and visit.json:
        answers[key] = report
        if len(answers) > ANSWERS_KEPT:
            answers.popitem(last=False)
    return report
