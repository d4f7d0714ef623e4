"""The log as `eventsourcing` keeps it: one stream of an `EventStore`, with our own mapper."""

from typing import Any

from eventsourcing.persistence import AggregateRecorder, EventStore, Mapper, StoredEvent

from campaign_journal.journal.store.mapper import Row

STREAM = "campaign"


class _Sealed(Mapper[str]):
    """Events stay sealed on both sides, so that one that cannot be read can still be copied."""

    def __init__(self) -> None:
        """It has no use for a transcoder."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(STREAM, *domain_event)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return row_of(stored_event.originator_version, stored_event.topic, stored_event.state)


def row_of(number: Any, kind: Any, data: Any) -> Row:
    """A flipped bit can change the type of a value. The hash chain then names the entry."""
    if (type(number), type(kind), type(data)) == (int, str, bytes):
        return Row(number, kind, data)
    whole = data if isinstance(data, bytes) else str(data).encode()
    return Row(number if isinstance(number, int) else 0, str(kind), whole)


def event_store(recorder: AggregateRecorder) -> EventStore[str]:
    return EventStore(_Sealed(), recorder)
