"""What a sentence rests on. `tests/recap/test_truth.py` finds each fact in the log."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from campaign_journal.journal.rules.outcome import Deed
from campaign_journal.projections.recap.witness import Beat


class Fact(NamedTuple):
    """One of four things.

    | kind | what | value |
    |---|---|---|
    | entry | the command that named them | |
    | test | the skill | whether it passed |
    | deed | its kind | whether it worked |
    | change | the field | its old value and its new one |
    """

    kind: Literal["entry", "test", "deed", "change"]
    entries: tuple[int, ...]
    who: str
    what: str
    value: Any = None
    other: str = ""
    means: str = ""


def facts_of(beat: Beat, people: Collection[str], fates: Collection[str] = ()) -> Iterator[Fact]:
    """What these people did in a beat, and what befell those in `fates`."""
    for who in people or [""] if beat.action else ():
        yield Fact("entry", beat.entries, who, beat.verb)
    for test in beat.tests:
        if test.who in people:
            yield Fact("test", beat.entries, test.who, test.skill, test.passed)
    yield from (fact_of(beat, deed) for deed in beat.deeds if deed.who in people)
    for who in fates:
        for key, change in beat.changes.get(who, {}).items():
            yield Fact("change", beat.entries, who, key, tuple(change))


def fact_of(beat: Beat, deed: Deed) -> Fact:
    return Fact("deed", beat.entries, deed.who, deed.kind, deed.worked, deed.other, deed.means)


def entries_of(facts: Collection[Fact]) -> list[int]:
    return list(dict.fromkeys(entry for fact in facts for entry in fact.entries))
