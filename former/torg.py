"""What release 0.1.0 wrote by hand for Torg Eternity."""

from collections.abc import Callable
from typing import Any

from campaign_journal.commands.spec.params import SomeOf as SomeOf
from campaign_journal.former import cli
from campaign_journal.journal import torg

FRENCH = cli.french("torg")
mod, total, up, approved, ap = (
    cli.options(torg.Attack, one) for one in ("mod", "total", "up", "approved", "ap")
)
which = cli.options(torg.Reroll, "test")


def testing(function: Any) -> Any:
    return cli.options(torg.Roll, "dn", "mod", "total")(function)


def acting(function: Any) -> Any:
    return testing(cli.options(torg.Roll, "mishap", "actions", "up", "approved")(function))


def may_be_dice(name: str) -> Callable[[Any], Any]:
    """Every command now does this by itself, for a skill that may be left out."""
    return lambda command: command


__getattr__ = cli.commands_of("torg")
