"""`deck FILE`: a spreadsheet of the game master's own cards, a row to each."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from campaign_journal.commands.caller import Caller
from campaign_journal.commands.spec.derive import wrapping
from campaign_journal.journal import limits
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.text.files import reason, text_of
from campaign_journal.journal.torg.own_decks import MOST, Deck, column_of
from campaign_journal.journal.words import say

_RESERVED = str.maketrans(";|\n", ",, ")  # what stands between two cells or cards of the action


def _cards(text: str) -> Iterator[str]:
    text = text.lstrip()
    between = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=between, skipinitialspace=True)
    columns = [column_of(title) if title.strip() else "" for title in next(rows, [])]
    if twice := [one for one in columns if one and columns.count(one) > 1]:
        raise Refused(say("{field} is given twice.", field=twice[0]))
    for row in rows:
        cells = [
            (n, cell.translate(_RESERVED).strip()) for n, cell in enumerate(row) if cell.strip()
        ]
        if any(n >= len(columns) or not columns[n] for n, _ in cells):
            raise Refused(
                say("Line {line} has a cell under no heading.", line=rows.line_num),
                say("Put a cell that holds a comma in quotes."),
            )
        if cells:
            yield "; ".join(f"{columns[n]}={cell}" for n, cell in cells)


def read(path: Path) -> list[str]:
    try:
        with path.open("rb") as file:
            data = file.read(limits.TEXT_FILE_BYTES + 1)
        cards = list(_cards(text_of(data, limits.TEXT_FILE_BYTES, say("Save it as CSV."))))
    except (OSError, csv.Error) as error:
        cause = reason(error) if isinstance(error, OSError) else str(error)
        raise Refused(say("{place}: {cause}", place=str(path), cause=cause)) from error
    if len(cards) > MOST:
        raise Refused(say("A file holds {n} cards at most.", n=MOST))
    return cards


@wrapping(Deck)
@click.argument("file", required=False, type=click.Path(readable=False))
def deck(caller: Caller, values: dict[str, Any], file: str | None = None) -> Deck:
    cards = (*(read(Path(file)) if file else ()), *values.pop("card", ()))
    return Deck(card=cards, **values)
