"""A recap as plain text and numbers: what the templates and `--json` are given."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Sentence:
    text: str
    entries: list[int]
    facts: list[dict[str, Any]]  # see `facts.py`


@dataclass
class Paragraph:
    text: str
    kind: str = "prose"  # or note, clue, lead, quote, fight, chase
    label: str = ""  # such as "Clue"
    sentences: list[Sentence] = field(default_factory=list)  # in the game master's recap only


@dataclass
class Scene:
    title: str = ""
    setting: str = ""  # the place and the game date
    paragraphs: list[Paragraph] = field(default_factory=list)


@dataclass
class Listing:
    key: str
    title: str
    items: list[str]


@dataclass
class Figure:
    key: str
    label: str
    before: str
    after: str
    most: str = ""  # what it can reach, if anything caps it


@dataclass
class Point:
    step: int
    value: int
    text: str  # the value and its cause


@dataclass
class Band:
    """The steps that a character spent in one state, such as a phase of madness."""

    key: str
    label: str
    start: int
    end: int


@dataclass
class Chart:
    key: str
    title: str
    top: int
    steps: int
    points: list[Point]
    bands: list[Band]
    marks: list[tuple[int, str]]  # the steps at which sessions begin


@dataclass
class Portrait:
    name: str
    byline: str
    figures: list[Figure]
    remarks: list[str]
    milestones: list[str] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)


@dataclass
class Chapter:
    """One session."""

    session: int
    title: str
    dates: str
    previously: list[str]
    scenes: list[Scene]
    ledger: list[Listing]
    dice: list[str]


@dataclass
class Recap:
    title: str
    subtitle: str
    language: str
    chronicle: bool
    headings: dict[str, str]
    chapters: list[Chapter]
    leads: list[str]  # in a chronicle, those still open at its end
    characters: list[Portrait]
    gm: list[Listing] = field(default_factory=list)
    warning: str = ""  # heads the game master's recap
    clues: list[Listing] = field(default_factory=list)  # in a chronicle, by session
    entries: list[Listing] = field(default_factory=list)  # those that the game master's cites
