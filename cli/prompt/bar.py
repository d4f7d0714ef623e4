"""The party, kept in sight under the prompt, in the room that the screen can spare."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from campaign_journal.cli.terminal import columns, harmless
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.words import Joined, Said, Text, joined, say, toned
from campaign_journal.projections.page import Block, Grid, Row
from campaign_journal.projections.status import at_the_table, heading, party_grid, reminder
from campaign_journal.projections.views import views_of

Line = list[tuple[str, str]]
"""Pieces of text, each with its tone. Nothing in the text is read as markup."""

NAME_WIDTH = 14
SITUATION_ROWS = 2
_SUFFIX = re.compile(r"[IVX]+|[JS]r\.?")
_URGENCY = {"grave": 0, "bad": 1}


def spans(said: Said, tone: str = "") -> Line:
    if isinstance(said, Joined | Text):
        tone = tone or said.tone
    if not isinstance(said, Joined):
        return [(tone, harmless(str(said)))]
    line: Line = []
    for n, part in enumerate(said.parts):
        line += [(tone, said.between)] * bool(n) + spans(part, tone)
    return line


def width_of(line: Line) -> int:
    return sum(columns(text) for _, text in line)


def clipped(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    kept: Line = []
    room = width - 1
    for tone, text in line:
        if columns(text) > room:
            fitting = sum(used <= room for used in accumulate(map(columns, text[:width])))
            return [*kept, (tone, text[:fitting] + "…")]
        kept.append((tone, text))
        room -= columns(text)
    return kept


def party_bar(state: State, width: int, height: int) -> list[Line]:
    """The living player characters always have a line. The room that is left goes first to what waits, then
    to the fight, to one line for everyone else, and to the party's conditions where they overflow.
    """
    people = at_the_table(state)
    names = [who["name"] for who in people]
    grid: list[list[Said]] = [
        [toned("quiet" if who["npc"] else "strong", _short(who["name"], names)), *row[1:]]
        for who, row in zip(people, party_grid(state).rows, strict=True)
        if not who["dead"]
    ]
    players = sum(not (who["npc"] or who["dead"]) for who in people)
    rows = _aligned(grid, width)
    others = rows[players:]
    foot = _waiting(state)
    room = height - 1 - players - len(foot)
    spare = max(0, min(SITUATION_ROWS, room - bool(others)))
    situation = list(_flat(views_of(state).situation(state)))[:spare]
    room -= len(situation)
    lines = [_title(state, width)]
    for first, *more in rows[:players]:
        fits = len(more) <= room - bool(others)
        lines += [first, *more] if fits else [_run_on(first, more)]
        room -= len(more) * fits
    if len(others) <= room:
        lines += [_run_on(first, more) for first, *more in others]
    else:
        lines += _packed(grid[players:], width, room)
    return [clipped(line, width) for line in (*lines, *situation, *foot)]


def _short(name: str, names: list[str]) -> str:
    """Whole words that fit and are nobody else's: the end of the name, or else its start."""
    words = name.split()
    ends = (" ".join(words[n:]) for n in range(len(words)) if words[n][0].isupper() or not n)
    starts = (" ".join(words[:n]) for n in range(len(words), 0, -1))
    for short in (*ends, *starts):
        own = short == name or sum(f" {short} " in f" {one} " for one in names) == 1
        if own and (short == name or not _SUFFIX.fullmatch(short)) and columns(short) <= NAME_WIDTH:
            return short
    return name


def _packed(rows: list[list[Said]], width: int, room: int) -> list[Line]:
    """Several characters to a line, each with one figure and their gravest condition."""
    lines: list[Line] = []
    for n, (name, *cells, marks) in enumerate(rows if room > 0 else []):
        item = clipped(spans(name), NAME_WIDTH)
        for piece in [*map(spans, filter(None, cells))][:1] + _by_urgency(marks)[:1]:
            item += [("", " "), *piece]
        if lines and width_of(lines[-1] + item) + len(" · ") + len("  +99") <= width:
            lines[-1] += [("quiet", " · "), *item]
        elif len(lines) < room:
            lines.append(item)
        else:
            lines[-1].append(("quiet", f"  +{len(rows) - n}"))
            break
    return lines


def _title(state: State, width: int) -> Line:
    whole = heading(state)
    parts = list(whole.parts) if isinstance(whole, Joined) else [whole]
    while len(parts) > 1 and width_of(spans(joined(parts, " · "))) > width - 4:
        del parts[0]  # the round and the clock matter more than the campaign's title
    line = [("quiet", "─ "), *spans(joined(parts, " · ")), ("", " ")]
    return [*line, ("quiet", "─" * (width - width_of(line)))]


def _aligned(rows: list[list[Said]], width: int) -> list[list[Line]]:
    """For each character: a line, and more of them if their conditions overflow."""
    cells = [[clipped(spans(row[0]), NAME_WIDTH), *map(spans, row[1:-1])] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    laid = []
    for row, (*_, marks) in zip(cells, rows, strict=True):
        line: Line = []
        for cell, wide in zip(row, widths, strict=True):
            line += [*cell, ("", " " * (wide + 2 - width_of(cell)))] if wide else []
        lines, gap = [line], ""
        for mark in _by_urgency(marks):
            if width_of([*lines[-1], ("", gap), *mark]) > width:
                lines.append([("", " " * (widths[0] + 2))])
                gap = ""
            lines[-1] += [("", gap), *mark]
            gap = " · "
        laid.append(lines)
    return laid


def _by_urgency(marks: Said) -> list[Line]:
    return sorted(_marks(marks), key=lambda mark: _URGENCY.get(mark[0][0], 2))


def _marks(said: Said) -> Iterator[Line]:
    if isinstance(said, Joined) and said.between == " · ":
        for part in said.parts:
            yield from _marks(part)
    elif str(said):
        yield spans(said)


def _run_on(first: Line, more: list[Line]) -> Line:
    """On one line, with no padding to spare if it overflows."""
    if not more:
        return first
    tight = [(tone, "  " if text.isspace() and len(text) > 2 else text) for tone, text in first]
    for _, _, *marks in more:
        tight += [("", " · " if tight[-1][1].strip() else ""), *marks]
    return tight


def _flat(page: Iterable[Block]) -> Iterator[Line]:
    for block in page:
        if isinstance(block, Grid):
            yield from (spans(joined(filter(None, row), "  ")) for row in block.rows)
        elif isinstance(block, Row) or not block.command:
            yield from [spans(block.text)] * bool(str(block.text))
        else:
            yield spans(joined([block.text, say(": "), toned("strong", block.line)], ""))


def _waiting(state: State) -> list[Line]:
    """What is owed, due or in conflict. The `!` makes it stand out without colour too."""
    advice = reminder(state)
    if advice is None:
        return []
    command: Said = advice.line
    owed = state.troubled("owed")
    if owed and len(owed) == len(state.troubles) and not any(state.game.due(state)):
        command = step("settle", entry=owed[0].entry)  # the prompt then asks for each die
    return [[("alarm", harmless(f" ! {advice.text}{say(': ')}{command} "))]]
