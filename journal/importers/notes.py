"""Markdown notes, as Obsidian keeps them: finding the files, and reading their front matter."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

import yaml

from campaign_journal.journal import limits
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.importers.front_matter import front_matter
from campaign_journal.journal.importers.note_body import split_body
from campaign_journal.journal.importers.sheet import Sheet
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.topics import EXPORTED, KINDS, LINK, read_link
from campaign_journal.journal.store import files
from campaign_journal.journal.text.files import reason, text_of
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, joined, say

SUFFIXES = (".md", ".markdown")
MOST_FAULTS = 10  # named at once
_TYPES = {fold(name): kind for kind, word in KINDS.items() for name in word.spellings}
_PROPERTIES = {
    spelling: name
    for name, spellings in {
        "type": "type",
        "at": "at a lieu",
        "from_": "from de source aupres-de",
        "leads_to": "leads-to leadsto mene-a vers",
        "notes": "notes",
        "aliases": "aliases alias",
        "file": "file fichier",
    }.items()
    for spelling in spellings.split()
}
_TAKES = {"person": ("at",), "place": (), "clue": ("at", "from_", "leads_to"), "handout": ("at",)}
_TEMPLATES = {"template", "templates", "modele", "modeles"}
_TYPE = re.compile(r"""(?im)^["']?type["']?\s*:(.*(?:\n\s*- .*)*)""")
_EMBED = re.compile(
    r"!\[\[([^\[\]|\n]{1,400}\.(?:png|jpe?g|gif|webp|pdf))(?:[|#][^\[\]\n]{0,200})?\]\]"
    r"|!\[[^\[\]\n]{0,400}\]\(<?([^:<>()\n]{1,400}\.(?:png|jpe?g|gif|webp|pdf))>?\)",
    re.I,
)
_ANY_EMBED = re.compile(r"!\[\[[^][\n]{1,400}\]\]|!\[[^][\n]{0,400}\]\([^()\n]{1,400}\)")


@dataclass
class Note:
    """What one file says. `inputs` has all of those that its kind takes, empty or not."""

    path: Path
    kind: str
    name: str
    inputs: dict[str, str | list[str]]
    file: bytes = b""
    sheet: Sheet | None = None
    aliases: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)  # those that players will read
    remarks: list[Said] = field(default_factory=list)


class Broken(Refused):
    def __init__(self, line: int, cause: Said, way_out: Said | None = None) -> None:
        super().__init__(cause, way_out)
        self.line = line


def read_notes(paths: Iterable[Path], game: Game) -> tuple[list[Note], list[str]]:
    """The notes, and the other files. If a note is broken, it refuses and names each."""
    notes: dict[str, Note] = {}
    left_out: list[str] = []
    faults: list[Refused] = []
    size = 0
    for folder, path in _files(paths):
        try:
            if (note := _read(path, folder, game)) is None:
                left_out.append(path.relative_to(folder.root).as_posix())
            elif (twin := notes.setdefault(fold(note.name), note)) is not note:
                cause = say("{file} has the same name.", file=str(twin.path))
                raise Broken(1, cause, say("Rename one of them."))
            size += len(note.file) if note else 0
        except Refused as fault:
            place = say("{file}, line {line}", file=str(path), line=getattr(fault, "line", 1))
            faults.append(
                Refused(say("{title}: {text}", title=place, text=fault.cause), fault.way_out)
            )
        if size > limits.HANDOUT_BYTES_AT_ONCE:
            most = limits.HANDOUT_BYTES_AT_ONCE // 2**20
            raise Refused(say("Handouts come {n} MiB at a time at most.", n=most), say("Split it."))
        if len(faults) == MOST_FAULTS:
            break
    if faults:
        way_out = filter(None, [faults[-1].way_out, say("Nothing was written.")])
        raise Refused(joined((one.cause for one in faults), "\n"), joined(way_out, " "))
    _follow_aliases(notes)
    return list(notes.values()), left_out


def _follow_aliases(notes: dict[str, Note]) -> None:
    names = {fold(one): note.name for note in notes.values() for one in note.aliases}
    names = {alias: name for alias, name in names.items() if alias not in notes}

    def link(found: re.Match[str]) -> str:
        name, shown = read_link(found[1])
        return f"[[{names[fold(name)]}|{shown}]]" if fold(name) in names else found[0]

    for note in notes.values() if names else ():
        for key, value in note.inputs.items():
            if isinstance(value, list):
                note.inputs[key] = list(dict.fromkeys(names.get(fold(one), one) for one in value))
            elif key not in ("text", "notes"):
                note.inputs[key] = names.get(fold(value), value)
            elif len(linked := LINK.sub(link, value)) <= limits.TEXT_LENGTH:
                note.inputs[key] = linked


def first_note(folder: Path) -> Path | None:
    """One that `prepare` would read, if this folder holds any."""
    for path in (one for one in _walk(folder) if one.suffix.lower() in SUFFIXES):
        with suppress(Refused):
            if _opened(path):
                return path
    return None


@dataclass
class _Folder:
    """Where a note's picture is looked for."""

    root: Path
    by_name: dict[str, Path] = field(default_factory=dict)

    def find(self, beside: Path, name: str) -> Path | None:
        name = name.replace("\\", "/")
        near = (folder / name for folder in (beside, self.root) if "\0" not in name)
        anywhere = self.by_name.get(_plain(name.rpartition("/")[2]))
        for path in filter(None, (*near, anywhere)):
            if os.path.isfile(path) and path.resolve().is_relative_to(self.root.resolve()):  # noqa: PTH113
                return path
        return None


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _files(paths: Iterable[Path]) -> list[tuple[_Folder, Path]]:
    found: dict[Path, tuple[_Folder, Path]] = {}
    for given in paths:
        with _reading(given):
            given.stat()
        folder = _Folder(given if given.is_dir() else given.parent)
        for path in _walk(given) if given.is_dir() else [given]:
            folder.by_name.setdefault(_plain(path.name), path)
            if path.suffix.lower() in SUFFIXES or (path is given and path.suffix.lower() == ".txt"):
                found.setdefault(path.absolute(), (folder, path))
            if len(found) > limits.NOTES_AT_ONCE:
                cause = say("Notes come {n} at a time at most.", n=limits.NOTES_AT_ONCE)
                raise Refused(cause, say("Give a smaller folder."))
    if not found:
        raise Refused(say("No Markdown note was found."), say("A note’s name ends in .md."))
    return list(found.values())


def _walk(folder: Path) -> Iterator[Path]:
    """Without what is hidden, such as Obsidian's settings and its bin."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(one for one in folders if not one.startswith((".", "__MACOSX")))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$")))
        yield from filter(Path.is_file, paths)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = say("{file} cannot be read: {error}.", file=str(path), error=reason(error))
        raise Refused(cause) from error


def _opened(path: Path) -> bytes | None:
    """Its bytes, if it means to be a note. What is wrong with any other file is not our business."""
    with _reading(path), path.open("rb") as file:
        data = file.read(limits.TEXT_FILE_BYTES + 1)
    top = data[: 2 * limits.LINE_LENGTH].replace(b"\0", b"").decode("ascii", "ignore")
    top = re.sub(r"\r\n?", "\n", top).lstrip()
    matter = re.split(r"\n---", top, maxsplit=1)[0] if top.startswith("---") else ""
    typed = _TYPE.search(matter)
    if not typed or f"\n{EXPORTED}:" in matter:  # a vault's page lists links that may be secret
        return None
    return data if any(f"-{one}-" in f"-{fold(typed[1])}-" for one in _TYPES) else None


def _read(path: Path, folder: _Folder, game: Game) -> Note | None:
    is_template = _TEMPLATES.intersection(map(fold, path.relative_to(folder.root).parts[:-1]))
    if is_template or (data := _opened(path)) is None:
        return None
    content = re.sub(r"\r\n?", "\n", text_of(data, limits.TEXT_FILE_BYTES))
    matter, first, body = front_matter(unicodedata.normalize("NFC", content))
    if matter is None:
        raise Broken(1, say("The front matter is never closed."), say("End it with a line of ---."))
    properties = _properties(matter, first)
    kinds = (_TYPES.get(fold(one)) for one in properties.get("type", (0, []))[1])
    if (kind := next(filter(None, kinds), None)) is None:
        return None
    name = unicodedata.normalize("NFC", path.stem).strip()
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Broken(1, say("A name is {n} characters at most.", n=limits.NAME_LENGTH))
    too_long = Broken(
        content.count("\n") - body.count("\n") + 1,
        say("A text is {n} characters at most.", n=limits.TEXT_LENGTH),
        say("Split the note in two."),
    )
    if len(body) > 3 * limits.TEXT_LENGTH:  # neither part can fit, so it is not even parsed
        raise too_long
    parts = split_body(body, name, game if kind == "person" else None)
    note = Note(path, kind, name, {}, sheet=parts.sheet, remarks=parts.remarks)
    text = _take_file(note, folder, parts.text, properties) if kind == "handout" else parts.text
    note.aliases, note.headings = properties.get("aliases", (0, []))[1], parts.headings
    # Of what is embedded, players would get only the name, and that may tell too much.
    if embeds := _ANY_EMBED.findall(text):
        text = re.sub(r"\n{3,}", "\n\n", _ANY_EMBED.sub("", text))
        note.remarks.append(say("“{text}” is kept from players.", text=" ".join(embeds)))
    text = text.strip()
    notes = "\n\n".join(filter(None, [*properties.get("notes", (0, []))[1], parts.notes, *embeds]))
    note.inputs = {"text": text, "notes": notes}
    if max(len(text), len(notes)) > limits.TEXT_LENGTH:
        raise too_long
    for key in ("at", "from_", "leads_to"):
        line, values = properties.get(key, (0, []))
        if key in _TAKES[kind]:
            note.inputs[key] = _names(key, line, values)
        elif values:
            typed = key.strip("_").replace("_", "-")
            note.remarks.append(say("“{name}” is not for this type, and is left out.", name=typed))
    return note


def _properties(matter: str, first: int) -> dict[str, tuple[int, list[str]]]:
    """Those that we know, each with its line and its values. Nothing is built but text."""
    quoting = say('Put a link, or a text with a colon, in quotes: `at: "[[The Quay]]"`')
    if len(matter) > limits.LINE_LENGTH:
        raise Broken(first, say("A text is {n} characters at most.", n=limits.LINE_LENGTH))
    try:
        root = yaml.compose(matter.replace("\xa0", " "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        marks = (getattr(error, name, None) for name in ("context_mark", "problem_mark"))
        is_scan = isinstance(error, yaml.scanner.ScannerError) or "flow" in str(error)
        lines = [mark.line for mark in marks if mark] or [0]
        line = first + min(lines[0 if is_scan else -1], matter.count("\n"))
        raise Broken(line, say("The front matter cannot be read."), quoting) from error
    found: dict[str, tuple[int, list[str]]] = {}
    for key, node in root.value if isinstance(root, yaml.MappingNode) else ():
        name = _PROPERTIES.get(fold(key.value)) if isinstance(key, yaml.ScalarNode) else None
        line = first + key.start_mark.line
        if name in found:
            raise Broken(line, say("{field} is given twice.", field=key.value))
        if name:
            found[name] = line, [one for one in _values(node, line) if one not in ("", "~", "null")]
    return found


def _values(node: yaml.Node, line: int, depth: int = 0) -> list[str]:
    if isinstance(node, yaml.ScalarNode):
        return [node.value.strip()]
    if isinstance(node, yaml.MappingNode) or depth > 1 or len(node.value) > limits.LINKS:
        raise Broken(line, say("This property takes a name, or a list of names."))
    match node.value:  # to YAML, a link without its quotes is a list in a list
        case [yaml.SequenceNode(flow_style=True) as inner] if getattr(
            node, "flow_style", False
        ) and all(isinstance(one, yaml.ScalarNode) for one in inner.value):
            return [f"[[{', '.join(one.value for one in inner.value)}]]"]
    return [value for one in node.value for value in _values(one, line, depth + 1)]


def _names(key: str, line: int, values: list[str]) -> str | list[str]:
    names: list[str] = []
    for value in values:
        links = [read_link(inside)[0] for inside in LINK.findall(value)]
        names += links or (value.split(",") if key == "leads_to" and not values[1:] else [value])
    names = list(dict.fromkeys(filter(None, (" ".join(name.split()) for name in names))))
    if any(len(name) > limits.NAME_LENGTH - 4 for name in names):
        raise Broken(line, say("A name is {n} characters at most.", n=limits.NAME_LENGTH - 4))
    if len(names) > (limits.LINKS if key == "leads_to" else 1):
        raise Broken(line, say("This property has too many names."))
    return names if key == "leads_to" else "".join(names)


def _take_file(
    note: Note, folder: _Folder, text: str, properties: dict[str, tuple[int, list[str]]]
) -> str:
    """Read the `file` of a handout, or else the first picture in its text. Returns the text without it."""
    line, given = properties.get("file", (1, []))
    embed = _EMBED.search(text)
    embedded = (embed[1] or unquote(embed[2])) if embed else ""
    link = LINK.fullmatch(given[0]) if given else None
    name = (link[1].partition("|")[0] if link else given[0]) if given else embedded
    if not name:
        return text
    if (path := folder.find(note.path.parent, name)) is None:
        cause = say("There is no file {file} in the folder of the notes.", file=name)
        raise Broken(line, cause, say("Put it beside the note."))
    try:
        with _reading(path), path.open("rb") as file:
            note.file = file.read(limits.HANDOUT_BYTES + 1)
        files.name_for(note.file)
    except Refused as error:
        cause = say("{title}: {text}", title=name, text=error.cause)
        raise Broken(line, cause, error.way_out) from error
    return text.replace(embed[0], "", 1).strip() if embed and embedded == name else text
