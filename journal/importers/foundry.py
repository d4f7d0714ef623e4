"""What the actors of every game have in common in Foundry VTT."""

from collections.abc import Container, Iterator
from typing import Any

from campaign_journal.journal.importers.sheet import at, members, several, text

_FOUNDRYS_OWN = (
    "core",
    "exportSource",
    "CoC7",
    "torgeternity",
    "cf",
)  # `cf` only files it in a folder


def system_of(document: Any) -> Any:
    """A game's own data is under `system`, which was `data` before Foundry 10."""
    return at(document, "system") or at(document, "data")


def effects_of(actor: Any) -> Iterator[tuple[str, Any]]:
    """The active effects of an actor and of its items, each with its name."""
    for owner in (actor, *several(at(actor, "items"))):
        for effect in several(at(owner, "effects")):
            if at(effect, "changes"):
                yield text(at(effect, "name") or at(effect, "label")), effect


def extras_of(actor: Any, applied: Container[int] = ()) -> list[str]:
    """What counts only while Foundry runs: effects not `applied`, by `id`, and modules' data."""
    names = [name for name, effect in effects_of(actor) if id(effect) not in applied]
    modules = (text(key) for key, held in members(at(actor, "flags")).items() if held)
    return names + [f"flags.{key}" for key in modules if key not in _FOUNDRYS_OWN]
