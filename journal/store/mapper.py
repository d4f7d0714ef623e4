"""Events to stored bytes and back.

The stock mapper of `eventsourcing` stores Python paths, skips validation on reading and accepts
versions from the future, so we have our own.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from campaign_journal.journal import RELEASE
from campaign_journal.journal.errors import Damaged
from campaign_journal.journal.rules.events import Action, Event, action_class, upcast
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.words import Said, say

_OPENING = b'{"hash":"'
_BODY = len(_OPENING) + 16 + len(b'",')


class Row(NamedTuple):
    """One stored event. `data` is a JSON object that opens with its link of the hash chain."""

    number: int
    kind: str
    data: bytes

    @property
    def hash(self) -> bytes:
        return self.data[len(_OPENING) : len(_OPENING) + 16]

    @property
    def body(self) -> bytes:
        return b"{" + self.data[_BODY:]


def seal(number: int, kind: str, body: bytes, previous: bytes) -> Row:
    """Chain an event to the hash of the one before. This catches accidents, not cheats."""
    link = blake2b(b"%s %d %s %s" % (previous, number, kind.encode(), body), digest_size=8)
    return Row(number, kind, b'%s%s",%s' % (_OPENING, link.hexdigest().encode(), body[1:]))


def verify(row: Row, previous: bytes) -> None:
    number, kind, data = row
    link = blake2b(b"%s %d %s {%s" % (previous, number, kind.encode(), data[_BODY:]), digest_size=8)
    if data[:_BODY] != b'{"hash":"%s",' % link.hexdigest().encode():
        raise damaged(say("Entry {entry} is not as it was written.", entry=number))


def encode(event: Event[Action], previous: bytes) -> Row:
    body = event.model_dump_json(exclude_defaults=True).encode()
    return seal(event.number, event.action.kind, body, previous)


@cache
def event_class(action: type[Action]) -> type[Event[Action]]:
    return Event[action]  # type: ignore[valid-type]


@cache
def _reader(kind: str) -> tuple[type[Action], Callable[[bytes], Event[Action]]]:
    cls = action_class(kind, 1)
    return cls, TypeAdapter(event_class(cls)).validator.validate_json


def decode(row: Row) -> Event[Action]:
    release = RELEASE
    try:
        cls, read = _reader(row.kind)
        try:
            event = read(b"{" + row.data[_BODY:])
            if event.version == cls.version:
                return event
        except ValidationError:
            pass  # another version need not fit today's model
        stored = json.loads(row.body)
        release = str(stored.get("release"))
        action_class(row.kind, stored["version"])
        inputs = upcast(cls, stored["action"], stored["version"])
        return event_class(cls).model_validate({**stored, "action": inputs, "version": cls.version})
    except Damaged as error:
        cause = say("Entry {entry}: {cause}", entry=row.number, cause=error.cause)
        raise Damaged(cause, error.way_out) from error
    except (ValueError, KeyError, TypeError, NotImplementedError) as error:
        if _parts(release) > _parts(RELEASE):
            cause = say("Entry {entry} needs release {release}.", entry=row.number, release=release)
            raise Damaged(cause, say("Upgrade to read it.")) from error
        raise unreadable(row.number) from error


def _parts(release: str) -> list[int]:
    return [int(part) for part in re.findall("[0-9]{1,9}", release)]


def unreadable(number: int) -> Damaged:
    return damaged(say("Entry {entry} cannot be read.", entry=number))


def missing(first: int, last: int | None = None) -> Damaged:
    if last in (None, first):
        return damaged(say("Entry {entry} is missing from the log.", entry=first))
    return damaged(say("Entries {first} to {last} are missing.", first=first, last=last))


def damaged(cause: Said) -> Damaged:
    way_out = say(
        "`{check}` lists the damage; `{export}` saves what is readable.",
        check=step("check"),
        export=step("export"),
    )
    return Damaged(cause, way_out)
