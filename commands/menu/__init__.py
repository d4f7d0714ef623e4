"""Which commands exist, and where. `--help` reads this, and so loads no game and no store."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from campaign_journal.commands.spec.command import Command
from campaign_journal.commands.spec.french import FRENCH
from campaign_journal.journal.rules import plugins
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import N_

HELP = ("help", "aide")


class Listing(NamedTuple):
    """One command."""

    name: str
    module: str  # or several, space-separated: where its actions are, or its click command
    summary: str
    aliases: str = ""  # its French names, space-separated
    scriptable: bool = True

    def load(self) -> Command:
        return _load(self)


class CommandList(NamedTuple):
    """A game may name one of these in the `campaign_journal.commands` entry points."""

    title: str
    commands: tuple[Listing, ...]
    french: Mapping[str, str] = MappingProxyType({})  # of its flags that are written by hand


@cache
def _load(listing: Listing) -> Command:
    from campaign_journal.commands.spec.derive import command_named

    modules = listing.module.split()
    defined = [one for module in modules for one in vars(import_module(module)).values()]
    written = [one for one in defined if isinstance(one, Command) and one.name == listing.name]
    declared = [one for one in defined if _is_declared(one) and one.__module__ in modules]
    written.sort(key=lambda one: not hasattr(one, "commands"))  # a family before its namesake
    found = written[0] if written else command_named(listing.name, declared)
    own = next((menu.french for menu in game_menus().values() if listing in menu.commands), {})
    found.introduce(listing.summary, listing.aliases.split(), {**FRENCH, **own})
    return found


def _is_declared(thing: object) -> bool:
    return isinstance(thing, type) and bool(vars(thing).get("usage"))


def listings_of(system: str) -> list[Listing]:
    """The commands that a game's actions declare; for `journal`, those of any game. It loads them."""
    from campaign_journal.journal.rules.events import ACTIONS

    plugins.load_actions(system)
    heads, modules = {}, dict[str, dict[str, None]]()
    for action in ACTIONS.values():
        if action.kind.partition(".")[0] == system and (usage := vars(action).get("usage")):
            for verb, own in {action.verb: usage, **usage.also}.items():
                modules.setdefault(name := verb.split()[0], {})[action.__module__] = None
                if head := own if verb == name else own.family:
                    heads[name] = head
    return [
        Listing(name, " ".join(sorted(modules[name])), head.summary, head.french)
        for name, head in heads.items()
    ]


def listed(system: str, wrapped: Mapping[str, str] = MappingProxyType({})) -> Iterator[Listing]:
    """`listings_of`, as `.ci/catalogue.py` wrote it down. `wrapped` names those written by hand."""
    for row in json.loads(Path(__file__).with_name(f"{system}.json").read_bytes()):
        listing = Listing(*row)
        yield listing._replace(module=wrapped.get(listing.name, listing.module))


@cache
def game_menus() -> dict[str, CommandList]:
    """A game that names no list has to be loaded to make one."""
    return {
        system: plugins.load("commands", system)
        if system in plugins.systems("commands")
        else CommandList(plugins.load("rules", system).title.en, tuple(listings_of(system)))
        for system in plugins.systems()
    }


def offered(system: str) -> Iterator[Listing]:
    """The commands of a campaign of this game. The game's own come first, and so win."""
    own = game_menus().get(system) if system else None
    for menu in (own, *MENUS) if own else MENUS:
        yield from menu.commands


def named(typed: str, system: str) -> Listing | None:
    return _spellings(system, len(MENUS)).get(fold(typed))


@cache
def _spellings(system: str, lists: int) -> dict[str, Listing]:
    last_first = list(offered(system))[::-1]
    french = {fold(alias): one for one in last_first for alias in one.aliases.split()}
    return french | {one.name: one for one in last_first}


def general_name(typed: str, system: str = "") -> str:
    """The English name of a command that any game has, or that this game has; else nothing."""
    listing = named(typed, system)
    return listing.name if listing else ""


def first_command() -> str:
    """The example of `init`, with a game that is installed."""
    return f'init "The Salt House" --system {min(plugins.systems(), default="GAME")}'


def served_by(module: str, *commands: tuple[str, str, str]) -> Iterator[Listing]:
    """Commands of one module under `commands`: each a name, its French names and a summary."""
    for name, aliases, summary in commands:
        yield Listing(name, f"campaign_journal.commands.{module}", summary, aliases)


_WRAPPED = {
    "handout": "campaign_journal.commands.handouts",
    "init": "campaign_journal.commands.starting",
    "narrate": "campaign_journal.commands.narrating",
}
RECORD = CommandList(N_("Record, in any game"), tuple(listed("journal", _WRAPPED)))
MEND = CommandList(
    N_("Mend"),
    tuple(
        served_by(
            "mending",
            ("undo", "annuler", N_("Take back the latest entries.")),
            ("redo", "rétablir", N_("Put back what was just undone.")),
            ("amend", "corriger", N_("Correct the dice of any entry, or replace it.")),
            ("insert", "insérer", N_("Add what was forgotten, where it belonged.")),
            ("void", "rayer", N_("Strike any entry from the story.")),
            ("restore", "restaurer", N_("Bring a voided entry back.")),
            ("settle", "régler", N_("Give the dice that an entry owes.")),
            ("stand", "maintenir", N_("Let an entry in conflict apply all the same.")),
            ("reveal", "révéler", N_("Make a secret entry known.")),
            ("upgrade", "actualiser", N_("Replay the story by this release’s rules.")),
        )
    ),
)
ASK = CommandList(
    N_("Ask"),
    (
        *served_by(
            "asking",
            ("status", "état", N_("The party at a glance, and all that waits.")),
            ("why", "pourquoi", N_("How a character reached a value.")),
            ("log", "historique", N_("The story, entry by entry.")),
            ("diff", "écart", N_("What changed between two entries.")),
            ("replay", "rejouer", N_("Step through a session.")),
            ("expect", "attendre", N_("Fail unless fields have these values.")),
        ),
        *served_by("starting", ("options", "règles", N_("List the house rules."))),
    ),
)
MENUS = [RECORD, MEND, ASK]  # a front end adds its own
