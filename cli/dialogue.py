"""Questions to someone at a terminal, and progress for someone who waits."""

import re
import shutil
import textwrap
from collections.abc import Callable
from contextvars import ContextVar
from typing import Literal

import click

from campaign_journal.cli.terminal import Screen, harmless
from campaign_journal.journal.errors import BadDice
from campaign_journal.journal.recording.new_dice import ROLL
from campaign_journal.journal.recording.recorder import KEEP, Receipt
from campaign_journal.journal.rules.dice_on_record import Question
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, Word, say, toned
from campaign_journal.projections.page import Grid, Row


def _typed(question: str) -> str:
    answer: str = click.prompt(question, default="", show_default=False, prompt_suffix="")
    return answer


keyboard: ContextVar[Callable[[str], str]] = ContextVar("keyboard", default=_typed)
"""How a line is read. The live prompt puts its own here."""
keep_for_later: ContextVar[Callable[[str], None] | None] = ContextVar("later", default=None)
"""What takes a command that was typed in answer to a question. Only the live prompt can."""


def ask(question: str) -> str:
    """One line from the keyboard. Ctrl-C raises `click.Abort`."""
    width = max(20, shutil.get_terminal_size().columns - 12)  # the rest is for the answer
    *above, last = textwrap.wrap(harmless(question), width, break_on_hyphens=False) or [""]
    for line in above:
        click.echo(f"  {line}")
    return keyboard.get()(last + str(say(": ")))


def ask_die(question: Question) -> str | None:
    terms = {"meaning": question.meaning, "dice": question.dice.describe()}
    text = say("{meaning} ({dice}; Enter to roll)", **terms)
    if question.may_owe:
        text = say("{meaning} ({dice}; Enter to roll, ? to owe it)", **terms)
    elif not question.may_roll:
        text = say("{meaning} ({dice})", **terms)
    while True:
        typed = ask(str(text)).strip()
        # Faces typed as `3 4` are not 34.
        shown = "".join(re.sub(r"(?<=\d)\s+(?=\d)", "+", typed).split()).lower()
        if not shown and question.may_roll:
            return ROLL
        if not shown:
            continue
        if shown == "?" and question.may_owe:
            return None
        if question.dice.goes_on(shown):
            return shown
        try:
            question.dice.read(shown)
        except BadDice as error:
            fault = str(error).replace("\n", " ")
            if typed[0].isalpha():  # the next command, from someone who did not see the question
                fault = str(say("A die is still needed. Give it, or drop the entry with Ctrl-C."))
                if keep := keep_for_later.get():
                    keep(typed)
                    fault += f" {say('Your command will be back on the line afterwards.')}"
            Screen.of().show([Row(toned("grave", fault))])
        else:
            return shown


def confirm(screen: Screen, receipt: Receipt) -> bool | Literal["keep"]:
    """Follow the rules, keep the story, or cancel."""
    from campaign_journal.projections.receipt import detail_page, receipt_page

    screen.show(receipt_page(receipt, choosing=True))
    question = say("Write this correction? (y/N)")
    if receipt.may_keep:
        choices: list[list[Said]] = [
            [toned("strong", Word("r", "r")), say("follow the rules, as above")],
            [
                toned("strong", Word("k", "g")),
                say("keep the story: later entries stay as they were played"),
            ],
            [toned("strong", Word("d", "d")), say("see the details first")],
        ]
        screen.show([Grid(choices, indent=2)])
        question = say("Write this correction? (r/k/d; Enter cancels)")
    while True:
        answer = fold(ask(str(question))).partition("-")[0]
        if answer in ("d", "detail", "details"):
            screen.show(detail_page(receipt, choosing=True))
        elif receipt.may_keep and answer in ("k", "keep", "g", "garder", "h", "histoire"):
            return KEEP
        elif answer in ("y", "yes", "o", "oui", "r", "rules", "regles"):
            return True
        elif not receipt.may_keep or answer in ("", "n", "no", "non"):
            return False


def progress(done: int, total: int) -> None:
    filled = 30 * done // total
    bar = f"{say('Replaying')} [{'#' * filled:-<30}] {100 * done // total}%"
    click.echo("\r" + (bar if done < total else " " * len(bar) + "\r"), err=True, nl=False)
