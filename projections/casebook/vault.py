"""The casebook and the sessions as an Obsidian vault: Markdown pages, files and a canvas."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.rules.topics import EXPORTED, LINK, read_link
from campaign_journal.journal.words import Said, say
from campaign_journal.projections import recap as recaps
from campaign_journal.projections.casebook import board, reports
from campaign_journal.projections.casebook.model import Page, Step
from campaign_journal.projections.casebook.questions import questions
from campaign_journal.projections.casebook.reading import casebook
from campaign_journal.projections.sheet import sections
from campaign_journal.projections.viewer import GM, ONLOOKER, seen_by

NAME_BYTES = 100  # well within any file system's, and leaves room in a Windows path
_UNFIT = re.compile(r'[\\/*?"<>:|#^\[\]%\x00-\x1f\x7f]')
_RESERVED = re.compile(r"(?i)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|\Z)")
_LOCAL_LINK = re.compile(r"!?\[([^\[\]\n]{0,400})\]\((?!https?://|mailto:)[^()\n]{0,400}\)")
_COLOURS = {"person": "5", "place": "4", "clue": "3", "handout": "2", "lead": "1"}
_WIDTH, _HEIGHT, _GAP = 360, 200, 40


def file_name(name: str) -> str:
    """One that Windows takes, and that breaks no link."""
    name = " ".join(_UNFIT.sub(" ", unicodedata.normalize("NFC", name)).split())
    name = name.encode(errors="ignore")[:NAME_BYTES].decode(errors="ignore").strip(". ") or "_"
    return f"_{name}" if _RESERVED.match(name) else name


def vault(campaign: Campaign, *, gm: bool = False) -> Iterator[tuple[str, bytes]]:
    """Each file, with its path from the vault's root. It is what every player knows, unless `gm`."""
    return _Vault(campaign, gm).files()


class _Vault:
    def __init__(self, campaign: Campaign, gm: bool) -> None:
        self.campaign, self.book = campaign, casebook(campaign, GM if gm else ONLOOKER)
        self._taken: set[str] = set()
        self.home, self.canvas = self._stem(say("Casebook")), self._stem(say("Board"))
        self.steps: dict[int, list[Step]] = defaultdict(list)
        self.finds: dict[str, list[Step]] = defaultdict(list)
        for step in self.book.timeline:
            self.steps[step.when.session].append(step)
            for name in step.who if step.kind == "found" else ():
                self.finds[name].append(step)
        for page in self.book.pages.values():  # a test that found something is a find too
            for one in page.findings:
                if one.roll and not one.by:
                    self.finds[one.roll[0]].append(Step(one.when, "found", "", key=page.key))
        self.state = seen_by(campaign.state, GM if gm else ONLOOKER)
        self.sheets = {who["name"]: who for who in self.state.characters.values()}
        first = 0 if 0 in self.steps else 1
        self.sessions = {
            n: self._stem(say("Session {n}", n=n) if n else say("Before the first session"))
            for n in range(first, campaign.state.campaign["session"] + 1)
        }
        self.stems = {key: self._stem(page.name) for key, page in self.book.pages.items()}
        self.folders = {kind: str(title) for kind, title in reports.HEADINGS.items()}

    def _stem(self, name: Said) -> str:
        """No two are alike, even but for their case, so a link needs no folder."""
        stem = first = file_name(str(name))
        n = 1
        while (key := unicodedata.normalize("NFKC", stem).upper().casefold()) in self._taken:
            n += 1
            stem = f"{first} ({n})"
        self._taken.add(key)
        return stem

    def path(self, page: Page, ending: str = "md") -> str:
        folder = say("Characters") if page.hero else self.folders[page.kind]
        return f"{folder}/{self.stems[page.key]}.{ending}"

    def files(self) -> Iterator[tuple[str, bytes]]:
        yield f"{self.home}.md", _markdown(self._home())
        yield (
            f"{self.canvas}.canvas",
            json.dumps(self._canvas(), ensure_ascii=False, indent=1).encode(),
        )
        for n, stem in self.sessions.items():
            yield f"{say('Sessions')}/{stem}.md", _markdown(self._session(n))
        for page in self.book.pages.values():
            data = self.campaign.story.log.file(page.file) if page.file else None
            attached = self.path(page, page.file.rpartition(".")[2]) if data else ""
            yield self.path(page), _markdown(self._page(page, attached))
            if data:
                yield attached, data

    # Links

    def link(self, page: Page, shown: str = "") -> str:
        stem = self.stems[page.key]
        shown = " ".join(re.sub(r"[\[\]|]|%%", " ", shown or page.name).split())
        return f"[[{stem}]]" if shown in (stem, "") else f"[[{stem}|{shown}]]"

    def linked(self, text: str) -> str:
        """A user's text. A link to what has no page becomes its words, so none is dead."""
        pieces = LINK.split(_LOCAL_LINK.sub(r"\1", text))
        for n, piece in enumerate(pieces):
            if n % 2:
                name, shown = read_link(piece)
                page = self.book.named(name)
                pieces[n] = self.link(page, shown) if page else shown
            else:
                pieces[n] = re.sub(r"\[(?=\[|\Z)|%(?=%)", r"\g<0>" + "\u200b", piece)
        return "".join(pieces)

    def _bullets(self, title: Said, lines: Iterable[str]) -> Iterator[str]:
        if listed := "\n".join(f"- {' '.join(line.split())}" for line in dict.fromkeys(lines)):
            yield from (f"## {title}", listed)

    # Pages

    def _home(self) -> Iterator[str]:
        book = self.book
        yield f"# {self.linked(book.title)}"
        if book.gm:
            yield f"> [!warning] {say('This vault holds secrets: do not send it to the players.')}"
        yield f"[[{self.canvas}.canvas|{self.canvas}]]"
        for _, title, pages in questions(book):
            yield from self._bullets(title, map(self.link, pages))
        yield from self._bullets(say("Sessions"), (f"[[{one}]]" for one in self.sessions.values()))
        heroes = (one for one in book.pages.values() if one.hero)
        yield from self._bullets(say("Characters"), map(self.link, heroes))
        for kind, title in reports.HEADINGS.items():
            yield from self._bullets(
                title, (self.link(one) for one in book.of_kind(kind) if not one.hero)
            )

    def _session(self, n: int) -> Iterator[str]:
        yield _front_matter({"type": "session", "session": n})
        yield self.linked(recaps.markdown(recaps.recap(self.campaign, n, gm=self.book.gm))).strip()
        pages = (self.book.pages[one.key] for one in self.steps[n] if one.key)
        people = (self.book.named(name) for one in self.steps[n] for name in one.who)
        yield from self._bullets(
            say("In the casebook"), map(self.link, filter(None, (*pages, *people)))
        )
        near = [f"[[{self.sessions[one]}]]" for one in (n - 1, n + 1) if one in self.sessions]
        yield " · ".join([f"[[{self.home}]]", *near])

    def _page(self, page: Page, attached: str) -> Iterator[str]:
        related = reports.related(self.book, page)
        properties: dict[str, object] = {"type": "character" if page.hero else page.kind}
        if self.stems[page.key] != page.name:
            properties["aliases"] = [LINK.sub(r"\1", page.name).replace("[[", "[ [")]
        for key, _, pages in related:
            links = [f"[[{self.stems[one.key]}]]" for one in pages]
            if key in ("at", "from", "leads-to"):
                properties[key] = links if key == "leads-to" else links[0]
        properties |= {"discovered": page.known} if self.book.gm else {}
        who = self.sheets.get(page.character)
        properties |= {"player": who["player"]} if who and who["player"] else {}
        yield _front_matter(properties | {EXPORTED: True})
        yield from filter(None, [self.linked(page.text), attached and f"![[{attached}]]"])
        facts = [*reports.facts(page), (say("Who knows"), reports.standing(page))]
        lines = [self.linked(str(say("{title}: {text}", title=a, text=b))) for a, b in facts]
        yield from self._bullets(say("In play"), [] if page.hero else lines)
        for _, title, pages in related:
            yield from self._bullets(title, map(self.link, pages))
        finds = self.finds[page.character] if page.character else []
        found = (self.link(self.book.pages[one.key]) for one in finds if one.key)
        yield from self._bullets(say("Discoveries"), found)
        notes = (
            f"{self.linked(one.text)} ([[{self.sessions[one.when.session]}]])"
            for one in page.mentions
        )
        yield from self._bullets(say("Notes"), notes)
        whens = filter(
            None,
            [*(one.when for one in page.findings), *(one.when for one in finds), page.last_seen],
        )
        sessions = sorted({when.session for when in whens} & self.sessions.keys())
        yield from self._bullets(say("Sessions"), (f"[[{self.sessions[n]}]]" for n in sessions))
        if page.notes:
            yield from (f"## {say('GM')}", self.linked(page.notes))
        # Players do not see one another's sheets.
        for title, items, _ in sections(self.state, who) if who and self.book.gm else ():
            yield from self._bullets(title, (self.linked(str(one)) for one in items))

    def _canvas(self) -> dict[str, object]:
        """A column for each place, with what is there below it."""
        clusters, nodes = board.clusters(self.book), dict[str, dict[str, object]]()
        for column, (place, pages) in enumerate(clusters):
            for row, page in enumerate((place, *pages)):
                if page:
                    nodes[page.key] = {
                        "id": f"n{len(nodes)}",
                        "type": "file",
                        "file": self.path(page),
                        "x": column * (_WIDTH + 5 * _GAP),
                        "y": row * (_HEIGHT + _GAP),
                        "width": _WIDTH,
                        "height": _HEIGHT,
                        **({"color": _COLOURS[page.kind]} if page.known else {}),
                    }
        edges = [
            {
                "id": f"e{n}",
                "fromNode": nodes[start]["id"],
                "toNode": nodes[end]["id"],
                "label": str(board.THREADS[how]),
                **({"color": "1"} if how == "leads" else {}),
            }
            for n, (start, how, end) in enumerate(board.threads(clusters))
        ]
        return {"nodes": list(nodes.values()), "edges": edges}


def _front_matter(properties: dict[str, object]) -> str:
    """JSON is YAML too, and quotes every link."""
    values = (json.dumps(one, ensure_ascii=False) for one in properties.values())
    lines = (f"{key}: {value}" for key, value in zip(properties, values, strict=True))
    return re.sub(r'(?m)^type: "(\w+)"$', r"type: \1", "\n".join(["---", *lines, "---"]))


def _markdown(paragraphs: Iterable[str]) -> bytes:
    return ("\n\n".join(paragraphs) + "\n").encode()
