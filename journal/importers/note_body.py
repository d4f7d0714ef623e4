"""The body of a Markdown note: what players may read, what is the game master's, and a stat block."""

import re
from dataclasses import dataclass, field
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.importers.reading import read_sheets
from campaign_journal.journal.importers.sheet import Sheet
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said

# One that is never closed hides all the rest, as in Obsidian.
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.S)
_MASTER = {"keeper", "keepers", "gm", "gms", "dm", "gamemaster", "master", "secret", "secrets"}
_MASTER |= {"gardien", "gardienne", "mj", "maitre", "maitresse", "meneur", "meneuse"}
_FILLERS = set(
    """the for only s game note notes info information eyes section
    le la l du de des au pour jeu arcanes reserve reservee seulement uniquement infos""".split()  # noqa: SIM905
)
_FIGURES = re.compile(
    r"\b(?:STR|FOR|CON|SIZ|TAI|DEX|POW|POU|INT|APP|EDU|ÉDU|Str|Siz|Dex|Pow)\b"
    r"|\b(?:Attribut(?:e?s)|Charism[ae])\b\W{0,4}(?::|\d)"
)
_OF_A_SHEET = {"combat", "attacks", "attaques", "skills", "competences", "spells", "sortileges"}
_BELOW_HEADINGS = 7


@dataclass
class Body:
    text: str
    notes: str
    sheet: Sheet | None = None
    remarks: list[Said] = field(default_factory=list)


@dataclass
class _Block:
    text: str
    level: int = 0  # of a heading
    title: str = ""
    fenced: bool = False
    secret: bool = False


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt().enable("table").disable(["inline", "html_block", "reference"])


@cache
def _with_matter() -> MarkdownIt:
    parser = MarkdownIt("zero").use(front_matter_plugin)
    return parser.disable("inline")


def front_matter(content: str) -> tuple[str | None, int, str]:
    """The front matter if there is one, the number of its first line, and the rest."""
    start = content.lstrip()
    tokens = _with_matter().parse(start)
    if not (tokens and tokens[0].type == "front_matter" and tokens[0].map):
        return None, 1, content
    skipped = content.count("\n") - start.count("\n")
    return tokens[0].content, skipped + 2, "\n".join(start.split("\n")[tokens[0].map[1] :])


def split_body(body: str, name: str, game: Game | None) -> Body:
    """With a game, a stat block for it is looked for."""
    comments = [(one[1] or one[2] or "").strip() for one in _COMMENT.finditer(body)]
    blocks = _blocks(re.sub(r" ?\0 ?", _gap, _COMMENT.sub("\0", body)))
    under = 0  # the level of the game master's heading
    for block in blocks:
        under = 0 if 0 < block.level <= under else under
        if not under and _is_for_the_master(block.title):
            under, block.text = block.level, ""
        callout = re.match(r">\s*\[!([^\]\n]{1,40})\]", block.text)
        block.secret = bool(under or (callout and _is_for_the_master(callout[1])))
    if blocks and blocks[0].level and fold(blocks[0].title) == fold(name):
        del blocks[0]
    blocks += (_Block(comment, fenced=True, secret=True) for comment in comments)
    found = Body("", "")
    if game:
        _take_stat_block(found, blocks, name, game)
    found.text, found.notes = (
        "\n\n".join(one.text for one in blocks if one.secret == secret and one.text)
        for secret in (False, True)
    )
    return found


def _gap(comment: re.Match[str]) -> str:
    """A comment leaves no trace of having been there."""
    return " " if comment[0] == " \0 " else ""


def _blocks(body: str) -> list[_Block]:
    lines = body.split("\n")
    tokens = _markdown().parse(body)
    starts: dict[int, _Block] = {}
    for token, inner in zip(tokens, [*tokens[1:], *tokens[:1]], strict=True):
        if token.map is None:
            continue
        if token.type == "heading_open" and (not token.level or _is_for_the_master(inner.content)):
            starts[token.map[0]] = _Block("", int(token.tag[1]), inner.content)
            starts.setdefault(token.map[1], _Block(""))
        elif not token.level:
            starts[token.map[0]] = _Block("", fenced=token.type == "fence")
        # `**GM:**` alone on its line, or `#GM` without its space, is meant as a heading.
        for n in range(*token.map) if token.type == "paragraph_open" else ():
            if re.match(r"[#*_]|.*:\s*$", lines[n]) and _is_for_the_master(lines[n]):
                starts[n] = _Block("", lines[n].count("#", 0, 6) or _BELOW_HEADINGS, lines[n])
                starts.setdefault(n + 1, _Block(""))
    places = sorted(starts)
    for start, end in zip(places, [*places[1:], len(lines)], strict=False):
        starts[start].text = "\n".join(line.rstrip() for line in lines[start:end]).strip("\n")
    return [starts[start] for start in places if starts[start].text]


def _is_for_the_master(title: str) -> bool:
    """`Keeper`, `GM notes` or `Pour le MJ`, but not `The lighthouse keeper`."""
    head = re.split(r"[:(—–]| - ", title[:200].replace("G.M.", "GM").replace("M.J.", "MJ"))
    parts = (set(fold(part).split("-")) - _FILLERS for part in head if part.strip())
    return any(words and words <= _MASTER for words in parts)


def _take_stat_block(found: Body, blocks: list[_Block], name: str, game: Game) -> None:
    """Wherever it stands, it is secret. It runs to the next heading that is not its own."""
    end = 0
    for start, first in enumerate(blocks):
        if start < end or first.level or not _FIGURES.search(first.text):
            continue
        end = start + 1
        while end < len(blocks) and not (first.fenced or blocks[end].fenced):
            if blocks[end].level and fold(blocks[end].title) not in _OF_A_SHEET:
                break
            end += 1
        written = "\n".join(one.text for one in blocks[start:end])
        if len(re.findall(r"\d+", written)) < 3:
            continue
        try:
            bare = re.sub(r"(?m)^(?:```|~~~).*|^[#>]+ ?|^[-*] |\*\*|__", "", written)
            found.sheet = read_sheets(f"{name}\n{bare}".encode(), game)[0]
            found.sheet.name, found.sheet.npc = name, True
        except Refused as error:
            if len(_FIGURES.findall(written)) < 3:
                continue
            found.remarks.append(error.cause)
        for block in blocks[start - bool(start and blocks[start - 1].level) : end]:
            block.secret = True
        return
