"""A party from a spreadsheet: a row to a character, or a column to each."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from campaign_journal.journal import limits
from campaign_journal.journal.errors import JournalError, Refused
from campaign_journal.journal.importers.sheet import Sheet, brief, is_blank, number, text
from campaign_journal.journal.importers.values import first_figure, parse
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import say

Rows = list[tuple[int, list[str]]]

_OTHER_NAMES = {
    "name": "character,character name,investigator,hero,storm knight,pc,personnage,"
    "nom du personnage,investigateur,héros,pj,last name,surname,nom de famille",
    "player": "player name,played by,joueuse,nom du joueur",
    "sex": "gender,genre",
    "occupation": "job,métier",
    "db": "bd,bonus aux dommages",
    "mov": "move rate,movement,mouvement",
    "cash": "money",
    **{key: key[:3] for key in ("charisma", "dexterity", "mind", "spirit")},
    "strength": "str,for",
    "home": "home cosm,cosm d'origine",
    "": "id,no,n,index,unnamed 0,half,fifth,moitié,cinquième",
}
_FIRST_NAME = ("firstname", "givenname", "prenom")
_CURRENT = re.compile("^current|current$|actuel(?:le)?s?$")
_NO_SKILL = re.compile(
    r"\b(?:start|starting|initiale?|depart|max|weight|poids|height|year|annee)\b"
)
_TOTALS = ("total", "totals", "totaux", "sum", "average", "mean", "moyenne", "somme")
_ABOVE_HEADER = 50


class Unnamed(Refused):
    """A table with no column of names, which may yet be a stat block under its heading."""


def read(content: str, game: Game) -> list[Sheet] | None:
    """None if the text has no header row with any separator."""
    known = {
        _bare(name): key
        for key, field in game.fields.items()
        for name in (*field.spellings, *_OTHER_NAMES.get(key, key).split(","))
    }
    known |= dict.fromkeys(map(_bare, _OTHER_NAMES[""].split(",")), "")
    for separator in ",;\t|":
        try:
            start = list(islice(_rows(content, separator, strict=False), _ABOVE_HEADER))
        except Refused:
            continue
        upright = _header(start, known) is not None
        if upright or _header(_turned(start), known) is not None:
            rows = list(_rows(content, separator, strict=True))
            rows = rows if upright else _turned(rows)
            return _sheets(rows[_header(rows, known) :], known, game)
    return None


def _bare(title: str) -> str:
    """A heading without the base value or the unit that may follow it: `Listen (20%)`."""
    return fold(re.sub(r"\([0-9 %$€£]*\)$", "", title[: limits.NAME_LENGTH])).replace("-", "")


def _rows(content: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(content, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [text(cell.replace("\xa0", " ").replace("\u200b", "")) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > limits.FIELDS:
                raise Refused(say("A sheet has {n} fields at most.", n=limits.FIELDS))
            if strict and cells and _swallows(cells[-1], separator, content):
                raise csv.Error
            if any(
                cell.strip("-:") for cell in cells
            ):  # not empty, nor the rule of a Markdown table
                yield reader.line_num, cells
    except csv.Error as error:
        cause = say(
            "A quotation mark is never closed, at line {line} or above.", line=reader.line_num
        )
        raise Refused(cause) from error


def _swallows(cell: str, separator: str, content: str) -> bool:
    """Whether a cell has taken in the rest of the file, rows and all."""
    last = cell.rpartition("\n")[2]
    return "\n" in cell and separator in last and content.rstrip().endswith(last)


def _turned(rows: Rows) -> Rows:
    table = [cells for _, cells in rows if len(cells) > 1][: limits.FIELDS]
    return [(0, list(cells)) for cells in zip_longest(*table, fillvalue="")]


def _header(rows: Rows, known: dict[str, str]) -> int | None:
    for place, (_, cells) in enumerate(rows[:_ABOVE_HEADER]):
        keys = [key for cell in cells if (key := known.get(_bare(cell)))]
        if len(keys) > 2 or (len(keys) == 2 and "name" in keys):
            return place
    return None


def _keys(titles: list[str], known: dict[str, str]) -> list[str | None]:
    """The field of each column. Beside `Current HP`, plain `HP` is the maximum."""
    keys = [known.get(_bare(title)) for title in titles]
    for place, title in enumerate(titles):
        if keys[place] is None and (key := known.get(_CURRENT.sub("", _bare(title)))):
            other = None if key == "san" else known.get(_bare(f"max-{key}"))
            keys = [other if one == key else one for one in keys]
            keys[place] = key
    return keys


def _name_columns(rows: Rows, keys: list[str | None]) -> list[int]:
    """A first name and a last name, or the untitled column before the first title."""
    (_, titles), *body = rows
    places = [place for place, title in enumerate(titles) if _bare(title) in _FIRST_NAME]
    places += [place for place, key in enumerate(keys) if key == "name"]
    before = next(place for place, title in enumerate(titles) if title) - 1
    filled = before >= 0 and any(cells[before] for _, cells in body if len(cells) > before + 1)
    if not (places or filled):
        raise Unnamed(say("No column holds the names."), say("Head one of them “Name” or “Nom”."))
    return places or [before]


def _sheets(rows: Rows, known: dict[str, str], game: Game) -> list[Sheet]:
    (top, titles), *body = rows
    keys = _keys(titles, known)
    for place, key in enumerate(keys):
        if key and key in keys[:place]:
            twice = say("{field} is given twice.", field=game.fields[key].word)
            raise Refused(_at(top, titles[place], twice), say("Remove one of the two columns."))
    named = _name_columns(rows, keys)
    keys = ["" if place in named else key for place, key in enumerate(keys)]
    sheets, skipped = [], []
    for line, cells in body:
        name = " ".join(cells[place] for place in named if place < len(cells)).strip()
        caption = sum(map(bool, cells)) == 1 or any(
            fold(one) in _TOTALS for one in (name, cells[0])
        )
        units = not name and not any(re.search("[0-9]", cell) for cell in cells)
        if caption or units:
            skipped.append(" ".join(filter(None, cells)))
        elif list(map(_bare, cells)) != list(map(_bare, titles)):
            if len(cells) > len(titles):
                raise Refused(
                    say("Line {line} has more cells than the header.", line=line),
                    say("Put quotes around a value that holds the separator."),
                )
            if not name:
                raise Refused(say("Line {line} has no name.", line=line))
            sheets.append(Sheet(name, "CSV", game.key))
            for title, key, cell in zip(titles, keys, cells, strict=False):
                _fill(sheets[-1], game, line, title, key, cell)
        if len(sheets) > limits.CHARACTERS_AT_ONCE:
            break  # which is enough for the caller to refuse
    if not sheets:
        raise Refused(say("No character stands under the header."))
    sheets[-1].leave_out(skipped)
    return sheets


def _fill(sheet: Sheet, game: Game, line: int, title: str, key: str | None, cell: str) -> None:
    if key == "" or (is_blank(cell) and (key, fold(cell)) != ("db", "none")):
        return
    if key is None:
        if title and number(cell) is not None and not _NO_SKILL.search(fold(title)):
            sheet.skill(re.sub(r" ?\([0-9 %]*\)$", "", title), cell)
        else:
            sheet.note(title or "?", cell)
        return
    if key == "player":
        sheet.player = cell
        return
    if key == "cosm" and number(cell) is None:
        key = "home"  # the field of that name counts cards
    field = game.fields[key]
    cell = "yes" if field.kind == "flag" and cell.lower() in ("x", "y", "o", "✓") else cell
    try:
        value = parse(field, cell)
    except JournalError as error:
        if key != "sex" and first_figure(field, cell) is None:
            raise Refused(
                _at(line, sheet.name, error.cause), error.way_out, code=error.code
            ) from error
    else:
        sheet.npc = sheet.npc or (key == "npc" and value)
    if key != "npc":
        sheet.put(key, "0" if (key, fold(cell)) == ("db", "none") else cell)


def _at(line: int, name: str, cause: object) -> str:
    place = say("Line {line}, {name}", line=line, name=brief(name)) if line else brief(name)
    return str(say("{title}: {text}", title=place, text=cause))
