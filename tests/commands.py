"""Every command of every game, for the tests that hold all of them to one standard."""

from typing import NamedTuple

from game_master import ROOT

from campaign_journal.commands.menu import game_menus, offered
from campaign_journal.commands.spec.command import Command, Family

EVENINGS = {
    "coc": ROOT / "examples" / "salt-marsh.txt",
    "torg": ROOT / "examples" / "glass-harbour.txt",
}
# Each holds every recording command of its game.
SCRIPTS = {system: ROOT / "tests" / "every_command" / f"{system}.txt" for system in EVENINGS}


class Leaf(NamedTuple):
    """A command, or one subcommand of a family."""

    system: str
    path: str
    command: Command


def listings(system):
    """A game's own command hides a general one of the same name."""
    return list({listing.name: listing for listing in reversed(list(offered(system)))}.values())


def leaves(system):
    for listing in listings(system):
        command = listing.load()
        if isinstance(command, Family):
            for name, one in command.commands.items():
                yield Leaf(system, f"{listing.name} {name}", one)
        else:
            yield Leaf(system, listing.name, command)


SYSTEMS = sorted(game_menus())
