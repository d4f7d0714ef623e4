"""How games are found: through entry points, so that the core imports none of them."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.words import joined, say

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def _installed() -> dict[tuple[str, str], "EntryPoint"]:
    from importlib.metadata import distributions

    points = (point for package in distributions() for point in package.entry_points)
    return {(point.group, point.name): point for point in points}


def systems(part: str = "rules") -> list[str]:
    """The games that provide `rules`, `views` or `commands`."""
    return sorted(name for group, name in _installed() if group == f"campaign_journal.{part}")


@cache
def load(part: str, system: str) -> Any:
    if point := _installed().get((f"campaign_journal.{part}", system)):
        return point.load()
    raise Refused(
        say("No game called “{system}” is installed.", system=system),
        say("Choose from {names}.", names=joined(systems())),
    )


def load_actions(kind: str) -> None:
    """Import whatever defines a kind of action. A kind begins with the key of its game."""
    import_module("campaign_journal.journal.common")
    import_module("campaign_journal.journal.history.corrections")
    if (system := kind.partition(".")[0]) in systems():
        load("rules", system).load_actions(kind)
