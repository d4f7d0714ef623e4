"""`play`: the live prompt."""

import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module

import click

from campaign_journal.cli import dialogue
from campaign_journal.cli.console import Console
from campaign_journal.cli.prompt.evening import Evening, Quit
from campaign_journal.commands import dispatch
from campaign_journal.commands.caller import Report
from campaign_journal.commands.menu import MEND, RECORD, game_menus
from campaign_journal.commands.spec.kit import command
from campaign_journal.commands.syntax.completing import prompt_offers
from campaign_journal.journal.rules.events import ACTIONS
from campaign_journal.journal.store.mapper import event_class
from campaign_journal.journal.words import N_, counted, grave, quiet, say, toned
from campaign_journal.projections.page import Row


@command(
    "play",
    "play",
    more=N_("It takes the same commands, completes names and asks for each die."),
)
@click.pass_obj
def play(caller: Console) -> Report:
    if caller.json:
        raise click.UsageError(str(say("The prompt is for people: it has no --json.")))
    evening = Evening(caller)
    try:
        if evening.interactive and os.environ.get("TERM") != "dumb":
            _live(evening)
            return Report()
        return Report(status=int(not _plain(evening)))
    finally:
        evening.close()


def _plain(evening: Evening) -> bool:
    """With no screen to draw on: line by line, each recorded at once. False if any failed."""
    well = True
    with suppress(Quit, EOFError):
        while True:
            try:
                well &= evening.run(input("> ") if evening.interactive else input())
            except KeyboardInterrupt:
                if not evening.interactive:
                    raise
                click.echo()
    return well or evening.interactive


def _live(evening: Evening) -> None:
    from campaign_journal.cli.prompt.keyboard import Keyboard, News

    keyboard = Keyboard(evening.state, evening.has_news)
    evening.has_bar = True
    dialogue.keyboard.set(keyboard.answer)
    dialogue.keep_for_later.set(keyboard.hold)
    _warm_up(evening)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A closed terminal closes the campaign too, which leaves it one whole file.
    for ending in {"SIGHUP", "SIGTERM"} & set(dir(signal)):
        signal.signal(getattr(signal, ending), lambda number, _: sys.exit(128 + number))
    keyboard.notice = quiet("Type a command, or help. Tab completes, and quit leaves.")
    while True:
        try:
            _enter(evening, keyboard.command())
        except News:
            evening.printed = 0
            evening.catch_up()
        except click.Abort:
            continue
        except (Quit, EOFError):
            return
        keyboard.show(evening.state)
        keyboard.notice = ""
        if evening.unreachable:
            keyboard.notice = grave("The campaign is out of reach. Enter tries again.")
        elif (hidden := evening.printed - keyboard.room) > 0:
            above = counted("↑ {n} more line: scroll up", "↑ {n} more lines: scroll up", hidden)
            keyboard.notice = toned("quiet", above)


def _enter(evening: Evening, text: str) -> None:
    """Lines that were pasted together stop at the first that fails."""
    lines = text.split("\n")
    while lines and evening.run(lines.pop(0)):
        pass
    if left := sum(1 for line in lines if line.strip()):
        skipped = counted("The next line was not run.", "The next {n} lines were not run.", left)
        evening.print([Row(toned("grave", skipped))])


def _warm_up(evening: Evening) -> None:
    """Pay now for what each command would otherwise load the first time that it is used."""
    own = game_menus().get(evening.state.game.key)
    for menu in (own, RECORD, MEND) if own else (RECORD, MEND):
        for listing in menu.commands:
            listing.load()
    for action in list(ACTIONS.values()):
        action.model_rebuild()
        event_class(action).model_rebuild()
    import_module("eventsourcing.sqlite")  # the store waits for its first write to load it
    for who in evening.state.party[:1]:
        prompt_offers(evening.state, [who.handle], "a")
    with suppress(*dispatch.FAILURES):
        dispatch.run(evening, ["note", "warm", "--dry-run"])
    gc.freeze()  # or a full collection would walk all of that in the middle of an answer
