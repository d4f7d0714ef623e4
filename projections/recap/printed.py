"""What a game puts on the sheet that is printed, besides the sections of its views."""

from dataclasses import dataclass, field

from campaign_journal.journal.words import Said


@dataclass
class Score:
    label: Said
    value: Said
    beside: Said = ""  # such as its half and its fifth
    trained: bool = True
    box: bool | None = None  # whether it is ticked, if it has a box


@dataclass
class Gauge:
    """A row of numbers to mark with a pencil, and the states that go with it."""

    label: Said
    value: int
    most: int
    boxes: list[tuple[Said, bool]] = field(default_factory=list)


@dataclass
class Rows:
    title: Said
    headings: list[Said]
    rows: list[list[Said]]


@dataclass
class Printed:
    """`replaces` has the English titles of the sections that this shows in its own way."""

    replaces: tuple[str, ...] = ()
    scores: list[Score] = field(default_factory=list)
    gauges: list[Gauge] = field(default_factory=list)
    skills: list[tuple[Said, list[Score]]] = field(default_factory=list)  # under their headings
    tables: list[Rows] = field(default_factory=list)
    key: Said = ""  # how to read the skills
