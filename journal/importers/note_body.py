"""The body of a Markdown note: what players may read, what is the game master's, and a stat block."""

import re
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import unquote

from markdown_it import MarkdownIt

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.importers.reading import read_sheets
from campaign_journal.journal.importers.sheet import Sheet
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, say

_LABEL = r"(?:GM|DM|MJ|Keeper|Gardien|Secret|Spoiler)"
_HIDDEN = (  # one that is never closed hides all the rest, as in Obsidian
    r"%%(.*?)(?:%%|\Z)",
    r"<!--(.*?)(?:-->|\Z)",
    r"<details\b[^<>]*>(?:\s*<summary>[^<>]*</summary>)?(.*?)(?:</details>|\Z)",
    r"""<(?P<tag>\w+) [^<>]{0,200}?class=["']?(?:secret|spoiler|gm)[^<>]*>(.*?)(?:</(?P=tag)>|\Z)""",
    rf"\({_LABEL}\s?:((?:[^()]|\([^()]*\))*+)\)?",
    rf"\[{_LABEL}\s?:((?:[^][]|\[\[[^][]*\]\])*+)\]?",
    r"(?<![^\s(])\|\|([^|\n]+)\|\|",
    r"(?<!~)(~~[^~\n]+~~)",
    r"^(\[\^[^][\n]+\]:[^\n]*(?:\n[ \t]+[^\n]+)*)|\^\[([^][]*)\]",  # footnotes
)
_COMMENT = re.compile("|".join(_HIDDEN), re.S | re.I | re.M)
_LOCAL_LINK = re.compile(
    r"(?<![!\[])\[([^\[\]\n]{0,200})\]\(<?([^:<>\n]{1,200}?)\.md(?:#[^()\n]{0,200})?>?\)"
)
_OBSIDIANS = {  # its own marks, which would reach players as they are typed
    r"(?m)(?:^| )\^[A-Za-z0-9-]+$|\[\^[^][\n]+\]|(?:(?:^| )#[^\W\d][\w/-]*+){1,20}+$": "",
    r"(?m)^([> ]*)\[![^][\n]+\][+-]? +(?=\S)": r"\1#### ",
    r"(?m)^[> ]*\[![^][\n]+\][+-]?$\n?": "",
    r"==([^=\s][^=\n]*)==": r"**\1**",
}
# Anywhere in a heading, these keep it from players. "Keeper" does only where it can be the role.
_FOR_THE_MASTER = re.compile(
    r"-(?:gms?|dm|mj|gamemaster|game-masters?|(?:maitre(?:sse)?|meneur|meneuse)-d[eu]-jeu"
    r"|secrete?s?|spoilers?|hidden|truth|behind-the-s(?:cenes|creen)|roleplay(?:ing)?|how-to-play"
    r"|(?:not|don-t)-(?:for|read|show)|des-arcanes|arcane-lore|cachee?s?|verite|en-realite"
    r"|coulisses|ne-pas-(?:lire|montrer|dire)|comment-l(?:e|a|es)-jouer)-"
    r"|(?:^|-(?:the|for|to|le|la|du|au))-(?:keepers?|gardien(?:ne)?)-(?!(?:of|de|du|des|d)-)"
)
_MASTER = {"keeper", "keepers", "gm", "gms", "dm", "gamemaster", "master", "secret", "secrets"}
_MASTER |= {"gardien", "gardienne", "mj", "maitre", "maitresse", "meneur", "meneuse"}
_MASTER |= {"spoiler", "spoilers"}
_FILLERS = set(
    """the for only s game note notes info information eyes section
    le la l du de des au pour jeu arcanes reserve reservee seulement uniquement infos""".split()  # noqa: SIM905
)
_FIGURES = re.compile(
    r"\b(?:STR|FOR|CON|SIZ|TAI|DEX|POW|POU|INT|APP|EDU|ÉDU|Str|Siz|Dex|Pow)\b"
    r"|\b(?:Attribut(?:e?s)|Charism[ae])\b\W{0,4}(?::|\d)"
)
_OF_A_SHEET = set(
    """combat attacks attaques weapons armes skills competences spells sortileges sorts armor armour
    armure protection powers pouvoirs perks atouts sanity-loss perte-de-san""".split()  # noqa: SIM905
)
_BELOW_HEADINGS = 7


@dataclass
class Body:
    text: str
    notes: str
    sheet: Sheet | None = None
    headings: list[str] = field(default_factory=list)  # those that players will read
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


def split_body(body: str, name: str, game: Game | None) -> Body:
    """With a game, the first stat block is read as a sheet. In doubt, a passage is secret."""
    comments = [one[one.lastindex or 0].strip() for one in _COMMENT.finditer(body)]
    body = re.sub(r" ?\0 ?", _gap, _COMMENT.sub("\0", _LOCAL_LINK.sub(_as_wiki_link, body)))
    blocks, found = _blocks(body), Body("", "")
    if blocks and blocks[0].level and fold(blocks[0].title) == fold(name):
        del blocks[0]
    under = 0  # the level of the game master's heading
    for block in blocks:
        under = 0 if 0 < block.level <= under else under
        if not under and _is_the_masters_name(block.title):
            under = block.level
            block.text = block.text if len(re.findall(r"\w+", block.title)) > 3 else ""
        elif not under and _speaks_of_the_master(block.title):
            under = block.level
            found.remarks.append(say("“{text}” is kept from players.", text=block.title))
        block.secret = bool(under or block.secret)
    blocks += (_Block(comment, fenced=True, secret=True) for comment in comments)
    _take_stat_blocks(found, blocks, name, game)
    found.text, found.notes = (
        "\n\n".join(one.text for one in blocks if one.secret == secret and one.text)
        for secret in (False, True)
    )
    for mark, plain in _OBSIDIANS.items():
        found.text = re.sub(mark, plain, found.text)
    found.headings = [one.title for one in blocks if one.level and not one.secret]
    return found


def _as_wiki_link(link: re.Match[str]) -> str:
    """Obsidian writes links this way too."""
    return f"[[{unquote(link[2]).rpartition('/')[2]}|{link[1]}]]"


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
        is_heading = token.type == "heading_open"
        if is_heading and (not token.level or _speaks_of_the_master(inner.content)):
            starts[token.map[0]] = _Block("", int(token.tag[1]), inner.content)
            starts.setdefault(token.map[1], _Block(""))
        elif not token.level:
            secret = _speaks_of_the_master(token.info)  # a fence such as `ad-secret`
            starts[token.map[0]] = _Block("", fenced=token.type == "fence", secret=secret)
        for n in range(*token.map) if token.type in ("paragraph_open", "tr_open") else ():
            # `**GM:**` alone on its line, or `#GM` without its space, is meant as a heading.
            if _is_a_title(lines[n]):
                starts[n] = _Block("", lines[n].count("#", 0, 6) or _BELOW_HEADINGS, lines[n])
                starts.setdefault(n + 1, _Block(""))
            elif _opens_an_aside(lines[n]):
                starts[n] = _Block("", secret=True)
    places = sorted(starts)
    for start, end in zip(places, [*places[1:], len(lines)], strict=False):
        starts[start].text = "\n".join(line.rstrip() for line in lines[start:end]).strip("\n")
    return [starts[start] for start in places if starts[start].text]


def _is_a_title(line: str) -> bool:
    if re.fullmatch(r"#+\w[^:]*|([*_]{1,3})[^*_]*\1\s*:?\s*", line):
        return _speaks_of_the_master(line) and (
            line[:2] in ("**", "__") or _is_the_masters_name(line)
        )
    return bool(re.fullmatch(r"[^:>]*:[\s*_]*", line)) and _is_the_masters_name(line)


def _opens_an_aside(line: str) -> bool:
    """`[!gm]`, `[!note] For the Keeper`, `GM: she lies` or `#secret`. It runs to the end of its block."""
    if callout := re.match(r"[>\s]*\[!([^\]]{1,40})\](.*)", line):
        return any(map(_speaks_of_the_master, callout.groups()))
    if any(map(_is_the_masters_name, re.findall(r"(?<!\S)#([\w-]+)", line))):
        return True
    label = re.match(r"[>\s*_+|\d.-]*([^:|*—–]{1,40})(?:[:|—–]|\*\*| - )", line)
    return label is not None and _is_the_masters_name(label[1])


def _spelt(title: str) -> str:
    return title[:200].replace("G.M.", "GM").replace("M.J.", "MJ")


def _is_the_masters_name(title: str) -> bool:
    """`Keeper`, `GM notes` or `Pour le MJ`, and nothing more."""
    head = re.split(r"[:(—–]| - ", _spelt(title))
    parts = (set(fold(part).split("-")) - _FILLERS for part in head if part.strip())
    return any(words and words <= _MASTER for words in parts)


def _speaks_of_the_master(title: str) -> bool:
    """`What the Keeper knows` too, but not `The lighthouse keeper`."""
    return _is_the_masters_name(title) or bool(_FOR_THE_MASTER.search(f"-{fold(_spelt(title))}-"))


def _take_stat_blocks(found: Body, blocks: list[_Block], name: str, game: Game | None) -> None:
    """Wherever one stands, it is secret. It runs to the next heading that is not its own."""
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
        is_a_block = len(set(_FIGURES.findall(written))) > 2 or "Charism" in written
        if game and not found.sheet:
            try:
                bare = re.sub(r"(?m)^(?:```|~~~).*|^[#>]+ ?|^[-*] |\*\*|__", "", written)
                found.sheet, is_a_block = read_sheets(f"{name}\n{bare}".encode(), game)[0], True
                found.sheet.name, found.sheet.npc = name, True
            except Refused as error:
                found.remarks += [error.cause] * is_a_block
        for block in blocks[start - bool(start and blocks[start - 1].level) : end]:
            block.secret |= is_a_block
