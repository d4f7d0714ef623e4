"""What a screen shows of the casebook at all times. It is kept up without reading the whole trail."""

from dataclasses import dataclass

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.common import Discover, StartSession, alarms
from campaign_journal.journal.common.casebook import Found, at_place
from campaign_journal.journal.history.reaches import backward_kinds
from campaign_journal.journal.rules import secrecy
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.topics import EVERYBODY, KINDS, knowers
from campaign_journal.projections.viewer import Viewer

LISTED = 12


@dataclass(frozen=True)
class Pin:
    name: str
    kind: str
    label: str  # of its kind
    opening: str = ""
    alone: bool = False  # the others were not told


@dataclass(frozen=True)
class Tonight:
    found: tuple[Pin, ...] = ()  # a player's discoveries of this session, the latest first
    here: tuple[Pin, ...] = ()  # for the game master: what is still to find in this place
    alarms: tuple[tuple[str, str], ...] = ()  # for them too: when, and what


class Lookout:
    """It replays the session only after an entry that may have changed its discoveries."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._head = 0
        self._found: list[Found] = []

    def tonight(self, state: State, viewer: Viewer) -> Tonight:
        if viewer.gm:
            waiting = tuple((str(when), text) for when, text in alarms.waiting(state))
            return Tonight(here=_still_here(state), alarms=waiting)
        self._catch_up(state)
        theirs = (one for one in self._found if not one.only or {*one.by} & {*viewer.plays})
        pins = {
            one.name: Pin(one.name, one.sort, str(KINDS[one.sort]), one.opening, one.only)
            for one in theirs
        }
        return Tonight(found=tuple(reversed(pins.values()))[:LISTED])

    def _catch_up(self, state: State) -> None:
        log = self.campaign.story.log
        kinds = sorted({Discover.kind, StartSession.kind, *backward_kinds()})
        if self._head != log.head and (not self._head or any(log.rows(self._head, None, kinds))):
            self._found = []
            for outcome, then in self.campaign.play_back(state.campaign["session"]):
                entry, action = outcome.entry, outcome.entry.action
                if isinstance(action, Discover) and outcome.status == "played" and not entry.secret:
                    told = secrecy.as_told(then, action, action.by)
                    self._found += [told] if isinstance(told, Found) else []
        self._head = log.head


def _still_here(state: State) -> tuple[Pin, ...]:
    there = at_place(state, state.campaign.get("place", ""))
    waiting = (one for one in there if EVERYBODY not in knowers(state, one.name))
    return tuple(Pin(one.name, one.kind, str(KINDS[one.kind])) for one in waiting)[:LISTED]
