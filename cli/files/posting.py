"""Posting messages to a Discord webhook. Its address is a password, and no message shows it."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import parse_qsl, urlencode, urlsplit

from campaign_journal.commands.caller import Caller, Report
from campaign_journal.journal import RELEASE
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.words import Said, counted, joined, say, toned
from campaign_journal.projections.page import Row

VARIABLE = "JOURNAL_DISCORD_WEBHOOK"
PATIENCE = 20  # seconds, for one answer
LONGEST_WAIT = 60
TRIES = 6
_NO_PREVIEWS = 1 << 2
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class _Stopped(Exception):
    def __init__(self, cause: Said, *, unsure: bool = False) -> None:
        self.cause, self.unsure = cause, unsure


def post(caller: Caller, messages: dict[int, str], total: int) -> Report:
    """Send these parts in order, and stop at the first that fails."""
    if caller.script:
        raise Refused(say("A script may yet be taken back, so it posts nothing."))
    url, sent, pause = _address(), [], 0.0
    try:
        for number, text in messages.items():
            time.sleep(pause)
            pause = _send(url, text)
            sent.append(number)
    except (_Stopped, KeyboardInterrupt) as stop:
        why = (
            stop
            if isinstance(stop, _Stopped)
            else _Stopped(say("It was interrupted."), unsure=True)
        )
        left = [number for number in messages if number not in sent]
        way_out = joined(_left_to_do(sent, left, why.unsure), " ")
        raise Refused(why.cause, way_out) from None
    done = counted(
        "Part {parts} of {total} was posted.",
        "Parts {parts} of {total} were posted.",
        len(sent),
        parts=joined(map(str, sent)),
        total=total,
    )
    return Report([Row(toned("good", done))], {"posted": sent, "parts": total})


def _left_to_do(sent: list[int], left: list[int], unsure: bool) -> Iterator[Said]:
    yield (
        say("Posted: {parts}.", parts=joined(map(str, sent)))
        if sent
        else say("No part was posted.")
    )
    if unsure and left:
        yield say("Part {n} may have arrived: look at the channel.", n=left[0])
    if sent and left:
        yield say(
            "Not posted: {parts}. Send each with --post --part N.", parts=joined(map(str, left))
        )


def _address() -> str:
    given = os.environ.get(VARIABLE, "").strip().strip("\"'")
    way_out = say(
        "Copy the webhook’s URL from the channel’s settings into the environment variable {name}.",
        name=VARIABLE,
    )
    if not given:
        raise Refused(say("No Discord webhook is set."), way_out)
    with suppress(ValueError):
        parts = urlsplit(given)
        is_private = parts.scheme == "https" or (
            parts.scheme == "http" and parts.hostname in _THIS_MACHINE
        )
        is_plain = given.isascii() and given.isprintable() and " " not in given and parts.port != 0
        if is_private and is_plain and parts.hostname and "/webhooks/" in parts.path:
            # Without `wait`, Discord says yes even to a message that it has not kept.
            query = urlencode({**dict(parse_qsl(parts.query)), "wait": "true"})
            return parts._replace(query=query, fragment="").geturl()
    raise Refused(
        say("{name} does not hold the https address of a webhook.", name=VARIABLE), way_out
    )


class _StayingPut(request.HTTPRedirectHandler):
    def redirect_request(self, *asked: Any) -> None:
        return None


def _send(url: str, text: str) -> float:
    """Returns how long to wait before the next one."""
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot (campaign-journal, {RELEASE})",
    }
    proxies: dict[str, str] | None = (
        None if url.startswith("https:") else {}
    )  # a proxy could read plain HTTP
    opener = request.build_opener(_StayingPut, request.ProxyHandler(proxies))
    for _ in range(TRIES):
        try:
            asked = request.Request(url, json.dumps(message).encode(), headers)
            with opener.open(asked, timeout=PATIENCE) as answer:
                spent: bool = answer.headers.get("X-RateLimit-Remaining") == "0"
                return (
                    min(_seconds(answer.headers.get("X-RateLimit-Reset-After")), LONGEST_WAIT)
                    * spent
                )
        except HTTPError as error:
            with error:
                time.sleep(_wait_after(error))
        except (OSError, HTTPException, ValueError) as error:
            unsent = isinstance(error, URLError)
            raise _Stopped(
                say("Discord cannot be reached, or did not answer."), unsure=not unsent
            ) from None
    raise _Stopped(say("Discord keeps asking to wait. Try again later."))


def _wait_after(error: HTTPError) -> float:
    """How long Discord asks to wait. Any other refusal stops the posting."""
    body: dict[str, Any] = {}
    with suppress(OSError, HTTPException, ValueError, TypeError):
        body = dict(json.loads(error.read(2**16)))
    if error.code == 429:
        wait = _seconds(body.get("retry_after", error.headers.get("Retry-After", 1)))
        if wait <= LONGEST_WAIT:
            return wait
        raise _Stopped(say("Discord asks to wait {n} seconds. Try again then.", n=round(wait)))
    if error.code in (401, 403, 404):
        raise _Stopped(
            say("Discord does not know this webhook: it was deleted, or its address is wrong.")
        )
    if body.get("code") == 220001:
        raise _Stopped(say("This channel is a forum: add ?thread_id=… to the webhook’s address."))
    raise _Stopped(
        say("Discord refused it, with the status {n}.", n=error.code), unsure=error.code >= 500
    )


def _seconds(given: Any) -> float:
    with suppress(TypeError, ValueError):
        if 0 <= float(given) < 10**9:
            return float(given)
    return 1
