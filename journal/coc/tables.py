"""S17: the Keeper's own tables. An entry holds its table as one line: `2d6 | 2-6 fog | 7-12 rain`."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple, Self

from campaign_journal.journal.coc.keys import OWN_TABLE
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.dice import Sum, dice
from campaign_journal.journal.rules.events import Action, Named, Prose
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold, pick
from campaign_journal.journal.words import Said, Word, counted, say, toned

RULED = {
    "bouts": Word("bouts", "crises", "bout,crise,bouts in rounds"),
    "summary-bouts": Word("summary bouts", "crises résumées", "bouts in hours,bouts summary"),
    "phobias": Word("phobias", "phobies", "phobia,phobie"),
    "manias": Word("manias", "manies", "mania,manie"),
}
"""The tables that a rule throws on by itself."""
_DICE = re.compile(r"[0-9]*d[0-9][0-9d+-]*", re.I)
_ROW = re.compile(r"([0-9]{1,4})(?:\s*[-–]\s*([0-9]{1,4}))?\s*[:=]\s*(.+)", re.S)
Rows = Annotated[
    Prose,
    Flag(
        "--lignes",
        "The table, if it is in no file: fog|rain, or 2d6|2-6=fog|7-12=rain.",
        takes.TEXT,
    ),
]


class Chart(NamedTuple):
    thrown: Sum
    rows: tuple[tuple[int, int, str], ...]

    def __str__(self) -> str:
        rows = (f"{low}{f'-{high}' * (high > low)}={text}" for low, high, text in self.rows)
        return "|".join((self.thrown.expression, *rows))

    def throw(self, table: Table, die: str, who: Character | None, name: Said) -> tuple[int, str]:
        face = table.roll(self.thrown, die, who, purpose=name)
        return face, self.row(face)

    def row(self, face: int) -> str:
        for low, high, text in self.rows:
            if low <= face <= high:
                return text
        raise Refused(say("The table has no row {n}.", n=face), rule="S17")


@lru_cache(maxsize=64)
def read_chart(typed: str) -> Chart:
    """A row with no number follows the one before. With no dice, it is one die with a face for each."""
    parts = [part.strip() for part in typed.split("|") if part.strip()]
    thrown = dice(parts.pop(0)) if parts and _DICE.fullmatch(parts[0]) else None
    rows: list[tuple[int, int, str]] = []
    for part in parts:
        if found := _ROW.fullmatch(part):
            low, high = (
                100 if end == "00" else int(end) for end in (found[1], found[2] or found[1])
            )
            rows.append((low, high, found[3]))
        else:
            face = rows[-1][1] + 1 if rows else thrown.least if thrown else 1
            rows.append((face, face, part))
    if not rows:
        raise Refused(say("The table has no row."), rule="S17")
    rows.sort()
    thrown = thrown or dice(f"1d{rows[-1][1]}")
    expected = thrown.least
    for low, high, _ in (*rows, (thrown.most + 1, thrown.most + 1, "")):
        if low != expected or high < low:
            raise Refused(
                say("The table is wrong at {n}.", n=min(low, expected)),
                say(
                    "Each result of {dice}, from {low} to {high}, needs exactly one row.",
                    dice=thrown.expression.upper(),
                    low=thrown.least,
                    high=thrown.most,
                ),
                rule="S17",
            )
        expected = high + 1
    return Chart(thrown, tuple(rows))


def table_key(name: str) -> str:
    own = (key for key, word in RULED.items() if fold(name) in map(fold, word.spellings))
    return next(own, fold(name))


def adopted(state: State, key: str) -> str:
    return state.campaign.get(OWN_TABLE + key, "")


class Consult(Action):
    kind = "coc.table-consulted"
    verb = "table"
    usage = Usage(
        "",
        "Throw on a table of your own.",
        "table weather 7",
        "table bouts --adopt",
        more="Write it in cthulhu.toml, or give --rows.",
    )
    dice = ("row",)
    name: Annotated[Named, Argument(takes.NAME._replace(role="table"))]
    rows: Rows = ""
    adopt: Annotated[
        bool, Flag("--adopter", "Keep it in the campaign, with no throw: for bouts.")
    ] = False

    def resolve(self, state: State) -> Self:
        if self.rows:
            return self.but(rows=str(read_chart(self.rows)))
        known = {
            key: [state.word(f"table:{key}"), key] for key in state.campaign.members(OWN_TABLE)
        }
        unknown = say("No table is called “{typed}”.", typed=self.name)
        key = pick(
            table_key(self.name), known, unknown, say("Write it in cthulhu.toml, or give --rows.")
        )
        return self.but(name=known[key][0], rows=adopted(state, key))

    def apply(self, table: Table) -> None:
        chart = read_chart(self.rows)
        table.tell(None, self.name, chart.thrown.expression.upper())
        if self.adopt:
            table.coin(f"table:{table_key(self.name)}", self.name)
            table.set(table.campaign, OWN_TABLE + table_key(self.name), self.rows)
            table.add(counted("adopted, with {n} row", "adopted, with {n} rows", len(chart.rows)))
        else:
            face, text = chart.throw(table, "row", None, self.name)
            table.add(say("rolled {n}", n=face))
            table.add(toned("strong", text))
