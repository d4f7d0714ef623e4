"""A casebook as plain data. A player's holds nothing that they may not see."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from campaign_journal.journal.rules.topics import KINDS, opening_of
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, Word

How = Literal["at", "from", "leads", "mentions"]
SORTS: dict[str, Word] = {**KINDS, "lead": Word("Lead", "Piste")}


class When(NamedTuple):
    session: int
    date: str  # empty if the campaign had none
    scene: str
    place: str
    entry: int | None  # only the game master has numbers


class Finding(NamedTuple):
    when: When
    by: tuple[str, ...] = ()  # names
    alone: bool = False
    roll: tuple[str, Said] | None = None  # who made the test that found it, and of what


class Link(NamedTuple):
    how: How
    key: str  # of the page at the other end


class Step(NamedTuple):
    """A line of the timeline, or a hit of a search."""

    when: When
    kind: str  # scene, session, note, found, or the verb of any other entry
    text: str
    who: tuple[str, ...] = ()
    key: str = ""  # the page that it concerns
    secret: bool = False


@dataclass(slots=True)
class Page:
    """A person, a place, a clue, a handout or a lead."""

    key: str
    kind: str
    name: str
    text: str = ""
    notes: str = ""  # the game master's
    file: str = ""
    noted: bool = False  # it is a tagged note, and its name is its opening words
    character: str = ""  # the name on their sheet, if they have one
    hero: bool = False
    extra: bool = False  # a sheet and no more: nobody has met or prepared them
    solved: bool = False
    held: set[str] = field(default_factory=set)  # for the game master: what changed in secret since
    everyone: bool = False  # the whole party knows of it
    knowers: list[str] = field(default_factory=list)  # otherwise, those who do
    findings: list[Finding] = field(default_factory=list)
    last_seen: When | None = None  # a person met, or a place visited
    mentions: list[Step] = field(default_factory=list)  # the notes that speak of it
    links: list[Link] = field(default_factory=list)
    backlinks: list[Link] = field(default_factory=list)

    @property
    def known(self) -> bool:
        return self.everyone or bool(self.knowers)

    @property
    def opening(self) -> str:
        """Its text in brief, unless its name already is that."""
        brief = opening_of(self.text)
        return "" if brief.rstrip(".") == self.name else brief


@dataclass
class Casebook:
    title: str
    gm: bool
    pages: dict[str, Page]  # by kind, then by name
    names: dict[str, str]  # the key of the page that each folded name leads to
    timeline: list[Step]
    deeds: list[Step]  # the other entries, if they were asked for
    here: str = ""  # the key of the present scene's place
    drafts: dict[str, dict[str, Any]] = field(
        default_factory=dict
    )  # the game master's, for `prepare`

    def named(self, name: str) -> Page | None:
        return self.pages.get(self.names.get(fold(name), ""))

    def of_kind(self, *kinds: str) -> list[Page]:
        return [page for page in self.pages.values() if page.kind in kinds]

    def linked(self, links: Iterable[Link], *hows: How) -> Iterator[Page]:
        return (self.pages[one.key] for one in links if one.how in hows)

    def whereabouts(self, page: Page) -> list[str]:
        """The keys of where it is, and of where the person is who can tell of it."""
        holders = [page, *self.linked(page.links, "from")]
        return [place.key for one in holders for place in self.linked(one.links, "at")]
