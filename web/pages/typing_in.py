"""The command bar: one line, as at the prompt."""

from campaign_journal.commands.caller import Report
from campaign_journal.projections.receipt import receipt_page
from campaign_journal.web import acting
from campaign_journal.web.acting import Choice
from campaign_journal.web.pages.drawing import render, report
from campaign_journal.web.pages.keypad import Keypad, thrown
from campaign_journal.web.pages.panels import Filled, panel, toast
from campaign_journal.web.visit import Visit
from campaign_journal.web.writing import Terms, Undecided, once

_CHOICES: dict[str, Choice] = {"rules": "rules", "keep": "keep"}


@panel("command", gm=True)
def command(visit: Visit, filled: Filled) -> str:
    line, pad, grave = filled.one("line"), Keypad([]), None
    if filled.one("_for") != line:  # dice given for another line
        for name in ("_asked", "_answer", "_meaning"):
            filled.pop(name, None)
    if filled.go != "look":
        words, writes = acting.words_of(visit, line)
        choice = _CHOICES.get(filled.go, "ask")

        def run(terms: Terms) -> Report:
            nonlocal grave
            try:
                return once(visit, terms, lambda: acting.run(visit, words, terms, choice))
            except Undecided as undecided:
                grave = undecided.receipt
                return Report(list(receipt_page(grave, choosing=True)))

        pad = (
            thrown(visit, filled, run)
            if writes
            else Keypad([], done=acting.report_on(visit, words))
        )
    if pad.done and pad.done.entries:
        return toast(visit, pad.done)
    told = pad.done and report(visit, pad.done.page)
    return render(
        "command.html", line=line, pad=pad, told=told, raw=pad.done and pad.done.raw, grave=grave
    )
