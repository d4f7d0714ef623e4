"""How a game shows itself. A game that brings no views gets these plain ones."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from campaign_journal.journal.rules import plugins
from campaign_journal.journal.rules.fields import EVERY_SHEET
from campaign_journal.journal.rules.game import shown
from campaign_journal.journal.rules.keys import LAST_SESSION
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.words import Said, say
from campaign_journal.projections.page import Block, pair

if TYPE_CHECKING:
    from campaign_journal.projections.recap.telling import Telling


class Section(NamedTuple):
    """A part of a sheet."""

    title: Said
    items: list[Said]
    columns: bool = False  # short items that read best aligned


class Views:
    """Subclass this, and name an instance in the `campaign_journal.views` entry points."""

    def glance(self, state: State, who: Character) -> list[Said]:
        """The cells of a character's line in `status`: as many for each, conditions last."""
        return [self.stat(state, who, field.key) for field in state.game.sheet[:6]]

    def sections(self, state: State, who: Character) -> Iterator[Section]:
        """The sheet, but for what every game has: name, player, possessions."""
        common = {field.key for field in EVERY_SHEET}
        keys = [key for key in sorted(who) if shown(key) and key not in common and ":" not in key]
        yield Section(say("Sheet"), [self.stat(state, who, key) for key in keys], columns=True)

    def situation(self, state: State) -> Iterator[Block]:
        """What `status` shows besides the characters, such as the order of a fight."""
        return iter(())

    def in_play(self, state: State, who: Character) -> bool:
        """Whether `status` lists this non-player character unasked."""
        return False

    def telling(self) -> "type[Telling]":
        """How recaps tell this game: `TELLING` in a module `telling` beside the views, if any."""
        package = type(self).__module__.rpartition(".")[0]
        module = f"{package}.telling"
        if not (package and find_spec(module)):
            module = "campaign_journal.projections.recap.telling"
        telling: type[Telling] = import_module(module).TELLING
        return telling

    def seen_lately(self, state: State, who: Character) -> bool:
        """Whether an entry of this session has named this non-player character."""
        return bool(who[LAST_SESSION] == state.campaign["session"])

    def stat(self, state: State, who: Character, key: str, most: str = "") -> Said:
        """`Luck 45`, or `HP 7/13`. Empty if the sheet has no such value."""
        field, value = state.field(who, key), state.value(who, key)
        if value is None:
            return ""
        return pair(field.word, f"{value}/{state.value(who, most)}" if most else field.show(value))


def views_of(state: State) -> Views:
    if state.game.key not in plugins.systems("views"):
        return Views()
    views: Views = plugins.load("views", state.game.key)
    return views
