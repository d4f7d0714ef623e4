"""How a refusal is answered over HTTP."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import click
from pydantic import ValidationError
from starlette.responses import JSONResponse

from campaign_journal.commands.dispatch import failure
from campaign_journal.journal.errors import Denied, JournalError, NoCampaign, StoreError
from campaign_journal.journal.recording.recorder import invalid
from campaign_journal.journal.words import say
from campaign_journal.projections.answer import Answer, Failure
from campaign_journal.web.seats import Seat

_STATUSES = {
    "no-seat": 401,
    Denied.code: 403,
    "unknown-route": 404,
    "unknown-request": 404,
    "out-of-date": 409,
    "answered": 409,
    NoCampaign.code: 409,
    "too-large": 413,
    "foreign-host": 421,
    "too-many": 429,
}


class Problem(Answer):
    """The body of any answer that is not a success."""

    error: Failure


class Failed(Exception):
    """An error, already in its reader's language."""

    def __init__(self, status: int, error: Failure) -> None:
        self.status, self.error = status, error

    @classmethod
    def by(cls, error: JournalError | click.ClickException, seat: Seat | None = None) -> Self:
        status = _STATUSES.get(
            getattr(error, "code", ""), 503 if isinstance(error, StoreError) else 422
        )
        return cls(status, failure(told_to(error, seat)))

    def response(self) -> JSONResponse:
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(self.status)
        return JSONResponse({"error": self.error.plain()}, self.status, headers)


def told_to(
    error: JournalError | click.ClickException, seat: Seat | None
) -> JournalError | click.ClickException:
    """The store's errors name files and entries."""
    if isinstance(error, StoreError) and not (seat and seat.viewer.gm):
        return StoreError(say("The campaign is out of reach."), say("Ask the game master."))
    return error


@contextmanager
def explained() -> Iterator[None]:
    """An input out of bounds, in our own words."""
    try:
        yield
    except ValidationError as error:
        raise invalid(error) from error
