"""What `sheet` prints, in either language: a name, then titles with their items indented."""

import re

from campaign_journal.journal.importers.sheet import Sheet
from campaign_journal.journal.rules.game import Game, load_game
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import say

_SCORES = re.compile(  # the first of them tells the game
    r"^(?:(?P<coc>Characteristics|Caractéristiques)\n +\w{3} \d+ \(\d+/\d+\)"
    r"|(?P<torg>Attributes|Attributs)\n +\w+ \d+ · )",
    re.M,
)
_CONDITION = re.compile(r"^(?:Condition|État)\n ", re.M)
_SKILL = re.compile(r"(.{1,100}?) (\d+)(?: \(\d+/\d+\)| \(\+(\d+)\))?( ✓| favoured| favorisée)?")
_ARM = re.compile(r"(.{1,100}?) (\d+) · ([^·]+)(?: · (.*))?")
_TORG_ARM = re.compile(r"(.{1,100}?) \(([^,()]+), (?:damage|dommages) ([^,()]+)(?:, ([^()]*))?\).*")
_FIGURES = {
    "range": "range|portée",
    "ammo": "ammo|munitions",
    "malfunction": "jams on|panne sur",
    "ap": "AP|PA",
}
_DERIVED = ("defences", "defenses", "cards", "cartes")


def read(content: str) -> list[Sheet]:
    content = "\n".join(line.rstrip() for line in content.splitlines()).strip()
    scores = _SCORES.search(content)
    if not (scores and _CONDITION.search(content)) or _SCORES.search(content, scores.end()):
        return []
    game = load_game(scores.lastgroup or "")
    keys = {fold(name): key for key, one in game.fields.items() for name in one.spellings}
    heading, *sections = re.split(r"\n+(?=[^\s→])", content)
    name, *about = heading.split(" · ")
    sheet = Sheet(name, say("printed sheet"), game.key)
    for part in about:
        sheet.npc |= fold(part) in ("non-player-character", "personnage-non-joueur")
        if player := re.fullmatch(r"(?:played by|personnage d[e’]) ?(.*)", part):
            sheet.player = player[1]
    for section in sections:
        title, *lines = (line for line in section.split("\n") if line[:1] != "→")
        _take(sheet, game, keys, title, "\n".join(lines))
    return [sheet]


def _take(sheet: Sheet, game: Game, keys: dict[str, str], title: str, body: str) -> None:
    kind = fold(title)
    is_arms = kind in ("weapons", "armes")
    in_columns = bool(re.search(r"\(\d+/\d+\)|\(\+\d+\)", body)) or (is_arms and game.key == "coc")
    if kind in ("backstory", "histoire-personnelle"):
        items = re.split(r"\s{2,}(?=[^\s:][^:\n]{1,40}:)", body)
    else:  # a long line is wrapped, and a grid is not
        items = re.split(r"\s{2,}" if in_columns else r"\s+·\s+", body)
    for n, item in enumerate(" ".join(one.split()) for one in items if one.strip()):
        if kind in _DERIVED or (is_arms and _arm(sheet, keys, item)):
            continue
        if kind in ("skills", "competences") and (skill := _SKILL.fullmatch(item)):
            sheet.skill(skill[1], skill[3] or (skill[2] if game.key == "coc" else None))
            sheet.ticks += [skill[1]] * (skill[4] == " ✓")
            if skill[4] and skill[4] != " ✓":
                favoured = [sheet.fields.get("favored"), keys.get(fold(skill[1]), skill[1])]
                sheet.put("favored", ",".join(filter(None, favoured)))
        elif kind == "possessions" and (n or not re.match(r"(?:cash|argent) \d", item)):
            sheet.carry(*item.split(" ×")[:2])
        elif not _field(sheet, keys, item):
            if kind in ("profile", "profil") and not n and game.key == "coc":
                sheet.put("occupation", item)
            else:
                sheet.note(title, item)


def _field(sheet: Sheet, keys: dict[str, str], item: str) -> bool:
    """`STR 40 (20/8)`, `HP 7/13` or `phobias: still water`."""
    found = re.fullmatch(r"([^:\d]{1,40}?)(?: ?: | (?=[+−-]?\d))(.*?)(?: \(\d+/\d+\))?", item)
    if not found or (key := keys.get(fold(found[1]))) is None:
        return False
    if key in ("hp", "mp", "san", "shock", "wounds") and "/" in found[2]:
        now, _, most = found[2].partition("/")
        sheet.put(key, now)
        sheet.put(f"max-{key}", most if key != "san" else None)  # which follows the Mythos
    else:
        sheet.put(key, found[2].replace("−", "-"))
    return True


def _arm(sheet: Sheet, keys: dict[str, str], item: str) -> bool:
    found = (_ARM if sheet.system == "coc" else _TORG_ARM).fullmatch(item)
    if not found:
        return False
    name, first, damage, rest = found.groups("")
    if sheet.system == "coc":
        dice, _, bonus = damage.partition(" + ")
        share = "half" if re.search("half|moitié|demi|½", bonus) else "full" if bonus else "none"
        rest, impales = re.subn(r"(?:impales|empale)(?: · |$)", "", rest)
        figures = {
            "score": first,
            "damage": dice,
            "db": share,
            "impale": "yes" if impales else "no",
        }
    else:
        figures = {"skill": keys.get(fold(first), first), "damage": damage.split()[-1]}
    others = []
    for part in filter(None, re.split(", | · ", rest.strip(" ·"))):
        for key, words in _FIGURES.items():
            if figure := re.fullmatch(rf"(?:{words}) (?:(\d+)/(?=\d+$))?(\d+(?: \w+)?)", part):
                figures |= {key: figure[2]} | ({"loaded": figure[1]} if figure[1] else {})
                break
        else:
            others.append(part)
    sheet.weapons.append((name, figures))
    sheet.note(name, ", ".join(others))
    return True
