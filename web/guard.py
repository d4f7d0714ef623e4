"""What every request passes first: its host, its size, its seat, its origin and its pace."""

import time
from collections.abc import MutableMapping
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from babel import negotiate_locale
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from campaign_journal.journal import limits
from campaign_journal.journal.errors import Denied, JournalError
from campaign_journal.journal.words import LANGUAGES, say, use_language
from campaign_journal.web.address import is_ours
from campaign_journal.web.failures import Failed
from campaign_journal.web.seats import Seat
from campaign_journal.web.table import LiveTable
from campaign_journal.web.visit import Guest

_HEADERS = {
    b"content-security-policy": b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    b"referrer-policy": b"same-origin",  # with none, our own forms would send `Origin: null`
    b"x-content-type-options": b"nosniff",
    b"cache-control": b"no-store",
}
UPLOADS = "/page/upload/"


def cookie_name(table: LiveTable) -> str:
    """One for each campaign, since the ports of a computer share their cookies."""
    return f"seat-{sha256(table.side.secret.encode()).hexdigest()[:8]}"


class Guard:
    def __init__(self, app: ASGIApp, table: LiveTable) -> None:
        self._app, self._table, self._cookie = app, table, cookie_name(table)
        self._credit: dict[str, tuple[float, float]] = {}  # requests left, and as of when

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def with_headers(message: MutableMapping[str, Any]) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = list((_HEADERS | dict(message["headers"])).items())
            await send(message)

        request = Request(scope)
        use_language(language := self._language(request))
        try:
            guest = self._admit(request, language)
            most = self._check_size(request, guest)
        except JournalError as error:
            return await Failed.by(error).response()(scope, receive, with_headers)
        scope["guest"] = guest
        return await RequestBodyLimitMiddleware(self._app, most)(scope, receive, with_headers)

    def _language(self, request: Request) -> str:
        chosen = request.query_params.get("lang") or request.cookies.get("lang")
        if chosen in LANGUAGES:
            return chosen
        spoken = [
            one.partition(";")[0].strip()
            for one in request.headers.get("accept-language", "").split(",")
        ]
        return (
            self._table.language or (negotiate_locale(spoken, LANGUAGES, sep="-") or "en").lower()
        )

    def _admit(self, request: Request, language: str) -> Guest | None:
        headers, path = request.headers, request.scope["path"]
        if not is_ours(headers.get("host", ""), self._table.urls):
            raise JournalError(
                say("This table is not served under that name."),
                say("Serve it with --url to add one."),
                code="foreign-host",
            )
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        by_cookie = scheme.lower() != "bearer"
        seat = self._table.seats.holding(
            request.cookies.get(self._cookie, "") if by_cookie else bearer.strip()
        )
        self._check_pace(seat.token if seat else "")
        if seat is None and not (path in ("/", "/api/join") or path.startswith("/static/")):
            raise no_seat()
        if request.method not in ("GET", "HEAD") and by_cookie:
            self._check_origin(request, needed=seat is not None)
        if seat is None:
            return None
        key = headers.get("idempotency-key", "")
        if len(key) > limits.NAME_LENGTH:
            raise JournalError(
                say(
                    "“{name}” is too long: {n} at most.",
                    name="Idempotency-Key",
                    n=limits.NAME_LENGTH,
                )
            )
        borrowed = self._borrowed(seat, request.query_params.get("as"))
        return Guest(borrowed or seat, language, key, seat if borrowed else None)

    def _borrowed(self, seat: Seat, name: str | None) -> Seat | None:
        if name and not seat.viewer.gm:
            raise Denied(say("Only the game master may do this."))
        return self._table.seats.named(name) if name else None

    def _check_origin(self, request: Request, *, needed: bool) -> None:
        """Another site's page can make a browser send our cookie, but not our origin."""
        origin = request.headers.get("origin")
        ours = {request.headers["host"], *(urlsplit(url).netloc for url in self._table.urls)}
        if (origin or needed) and (origin or "").partition("://")[2] not in ours:
            raise Denied(say("This did not come from the table’s own page."))

    def _check_pace(self, token: str) -> None:
        """Those with no seat share one allowance, so they cannot use up a seat's."""
        now = time.monotonic()
        left, then = self._credit.get(token, (limits.REQUESTS_AT_ONCE, now))
        left = min(limits.REQUESTS_AT_ONCE, left + (now - then) * limits.REQUESTS_A_SECOND)
        if left < 1:
            cause = say("A seat may send {n} requests a second.", n=limits.REQUESTS_A_SECOND)
            raise JournalError(cause, say("Wait a moment."), code="too-many")
        self._credit[token] = left - 1, now

    def _check_size(self, request: Request, guest: Guest | None) -> int:
        uploads = guest and guest.seat.viewer.gm and request.scope["path"].startswith(UPLOADS)
        most = limits.FILE_BYTES if uploads else limits.BODY_BYTES
        if int(request.headers.get("content-length", 0)) > most:
            raise too_large(most)
        return most


def too_large(most: int) -> JournalError:
    return JournalError(
        say("That is too much to send: {n} KiB at most.", n=most // 2**10), code="too-large"
    )


def no_seat() -> JournalError:
    return JournalError(
        say("You have no seat at this table."),
        say("Ask the game master for a link."),
        code="no-seat",
    )
