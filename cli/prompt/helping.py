"""Help at the prompt: every command on one page."""

from collections.abc import Iterator

from campaign_journal import former
from campaign_journal.cli.listings import PLAY
from campaign_journal.commands.menu import MENUS, game_menus
from campaign_journal.commands.spec.command import translated
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.words import language, quiet, say, toned
from campaign_journal.projections.page import Block, Grid, Row, dotted


def help_page(state: State) -> Iterator[Block]:
    own = game_menus().get(state.game.key)
    for menu in (own, *MENUS) if own else MENUS:
        if menu is not PLAY:
            names = (
                (listing.aliases.split() or [listing.name])[0]
                if language() == "fr"
                else listing.name
                for listing in menu.commands
            )
            title = toned("strong", translated(menu.title), say(": "))
            yield Row(toned("", title, " ".join(names)))
    yield Grid(
        [
            [say("WHO SKILL [DICE]"), quiet("a roll; WHO alone is the sheet")],
            [say("help COMMAND"), quiet("its arguments, its options and an example")],
        ],
        indent=2,
    )
    keys = [
        quiet("Tab completes"),
        quiet("↑ and Ctrl-R recall"),
        quiet("Ctrl-C drops the entry"),
        quiet("quit or Ctrl-D leaves"),
    ]
    yield Row(dotted(keys))


__getattr__ = former.names(__name__)
