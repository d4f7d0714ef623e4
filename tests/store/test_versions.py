"""Events from older releases are upcast; those from newer ones are refused by name."""

import json
from typing import ClassVar

import pytest
from storage import OPENING, faults, rows

from campaign_journal.journal.common.story import Note
from campaign_journal.journal.rules.events import ACTIONS
from campaign_journal.journal.store import mapper
from campaign_journal.journal.store.connect import connect


def append(place, kind, action, **envelope):
    """Write as another release would."""
    last = rows(place)[-1]
    event = {**json.loads(last.body), "number": last.number + 1, "dice": [], "action": action}
    body = json.dumps({**event, **envelope}, separators=(",", ":")).encode()
    with connect(place) as database:
        database.append([mapper.seal(last.number + 1, kind, body, last.hash)])


def amendment(entry, kind, version, action):
    return {"entries": [entry], "action": {"kind": kind, "version": version, "action": action}}


INIT = {"title": "Test", "system": "coc", "revision": 99}


@pytest.mark.parametrize(
    ("kind", "action", "envelope", "named"),
    [
        ("coc.dreamed", {}, {}, "does not know coc.dreamed"),
        ("journal.noted", {"text": "x"}, {"version": 2}, "journal.noted, version 2"),
        ("journal.noted", {"text": "x"}, {"release": "99.0", "mood": "grim"}, "release 99.0"),
        ("timeline.amended", amendment(4, "coc.tested", 7, {}), {}, "coc.tested, version 7"),
        ("timeline.amended", amendment(1, "journal.started", 1, INIT), {}, "revision 99"),
    ],
)
def test_what_a_newer_release_wrote(journal, place, kind, action, envelope, named):
    journal.ok("record -", OPENING)
    append(place, kind, action, **envelope)
    for line in ("status", "note more", "log", "sheet odile --at 2"):
        done = journal(line)
        assert (done.status, named in done.err, "pgrade" in done.err) == (1, True, True), line
    done = journal("check")
    assert (done.status, named in done.out, "Upgrade" in done.out) == (1, True, True)
    assert len(journal.ok("export").splitlines()) == 1 + 5
    journal.ok("backup copy.journal")
    assert rows("copy.journal") == rows(place)


def test_an_older_version_is_upcast_and_stays_as_it_was_stored(journal, place, monkeypatch):
    monkeypatch.setitem(ACTIONS, "test.jotted", Note)

    class Jotting(Note):
        kind: ClassVar[str] = "test.jotted"
        version: ClassVar[int] = 3

        @classmethod
        def upcast(cls, inputs, version):
            return {"line": " ".join(inputs["words"])} if version == 1 else {"text": inputs["line"]}

    mapper._reader.cache_clear()
    journal.ok("record -", OPENING)
    append(place, "test.jotted", {"words": ["low", "tide"]}, version=1)
    append(place, "test.jotted", {"line": "high tide"}, version=2)
    append(place, "timeline.amended", amendment(4, "test.jotted", 1, {"words": ["ebb"]}), version=1)
    before, told = rows(place), journal.ok("log")
    assert all(text in told for text in ("low tide", "high tide", "ebb"))
    assert (rows(place), faults(place)) == (before, [])
