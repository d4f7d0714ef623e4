"""From the bytes of a file to the characters in it, whatever its format."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from campaign_journal.journal import limits
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.importers import (
    dholehouse,
    foundry,
    foundry_coc,
    foundry_torg,
    party,
    roll20,
    statblock,
    torg_block,
)
from campaign_journal.journal.importers.sheet import Sheet, at
from campaign_journal.journal.rules.game import Game, load_game
from campaign_journal.journal.text.files import check_lengths, text_of
from campaign_journal.journal.words import Said, say

_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def read_sheets(data: bytes, game: Game) -> list[Sheet]:
    """The characters in a file, for a campaign of this game. It records nothing."""
    content = decode(data)
    if re.match(r"\s*+(?:\{|\[\s*+[{\[\]])", content):
        sheets = list(islice(_from_json(content), limits.CHARACTERS_AT_ONCE + 1))
    else:
        _check_text(data, content)
        sheets = _from_text(content, game)
    if not sheets:
        raise _unknown(say("No character was found in it."))
    if len(sheets) > limits.CHARACTERS_AT_ONCE:
        raise too_many()
    for sheet in sheets:
        if sheet.system != game.key:
            raise Refused(
                say(
                    "It is for {theirs}, and this campaign plays {ours}.",
                    theirs=load_game(sheet.system).title,
                    ours=game.title,
                ),
                say("Pick another campaign with -j."),
            )
    return sheets


def too_many() -> Refused:
    cause = say("An import takes {n} characters at most.", n=limits.CHARACTERS_AT_ONCE)
    return Refused(cause, say("Split it."))


def decode(data: bytes) -> str:
    way_out = say("Save a spreadsheet as “CSV UTF-8”, and any other text with the encoding UTF-8.")
    return text_of(data, limits.FILE_BYTES, way_out)


def _check_text(data: bytes, content: str) -> None:
    if len(data) > limits.TEXT_FILE_BYTES:
        cause = say("A text or CSV file is {n} MiB at most.", n=limits.TEXT_FILE_BYTES // 2**20)
        raise Refused(cause, say("Split it."))
    check_lengths(enumerate(content.splitlines(), 1))


def _from_text(content: str, game: Game) -> list[Sheet]:
    try:
        return party.read(content, game) or statblock.read(content) or torg_block.read(content)
    except party.Unnamed:
        sheets = statblock.read(content)
        if sheets and all(sheet.name for sheet in sheets):
            return sheets
        raise


def _from_json(content: str) -> Iterator[Sheet]:
    """One document, or several one after another as in a Foundry pack."""
    depth = 0
    for token in _BRACKETS.finditer(content):
        depth += bool(token[1]) - bool(token[2])
        if depth > limits.NESTING:
            raise Refused(say("JSON is nested {n} levels deep at most.", n=limits.NESTING))
    decoder, position = json.JSONDecoder(strict=False, parse_int=_whole), 0
    while start := re.compile(r"\S").search(content, position):
        try:
            document, position = decoder.raw_decode(content, start.start())
        except json.JSONDecodeError as error:
            raise Refused(
                say(
                    "The JSON is broken at line {line}, column {column}.",
                    line=error.lineno,
                    column=error.colno,
                ),
                say("Mend it there, or export it again."),
            ) from error
        yield from map(_recognise, document if isinstance(document, list) else [document])


def _whole(digits: str) -> int | str:
    return int(digits) if len(digits) < 20 else digits


def _recognise(data: Any) -> Sheet:
    system = foundry.system_of(data)
    if at(data, "Investigator"):
        return dholehouse.read(data)
    if at(system, "characteristics"):
        return foundry_coc.read(data)
    if at(system, "attributes.spirit") is not None:
        return foundry_torg.read(data)
    if roll20.attributes_of(data):
        return roll20.read(data)
    raise _unknown(say("This JSON is no character that we know how to read."))


def _unknown(cause: Said) -> Refused:
    return Refused(
        cause,
        say(
            "import reads Dhole’s House, Foundry VTT, Roll20, stat blocks, CSV with a Name column, and logs from export."
        ),
    )
