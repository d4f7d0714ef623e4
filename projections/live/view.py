"""All that one viewer sees now. Each field is a region of their screen, sent when it changes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from campaign_journal.journal.rules.clock import date_of, show_time
from campaign_journal.journal.rules.events import actions_of
from campaign_journal.journal.rules.keys import IN_SESSION
from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.rules.secrecy import STRANGERS
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import Someone
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, grave, quiet
from campaign_journal.projections.live.feed import Feed, Item
from campaign_journal.projections.live.labels import label
from campaign_journal.projections.live.rich import Rich
from campaign_journal.projections.page import Grid, Row, dotted
from campaign_journal.projections.sheet import sections, standing
from campaign_journal.projections.status import LISTED, at_the_table
from campaign_journal.projections.viewer import GM, Viewer, own
from campaign_journal.projections.views import AtHand, Fighter, views_of

T = TypeVar("T")
OTHERS = 12


@dataclass(frozen=True)
class Heading:
    title: str
    game: str
    session: int
    in_session: bool
    scene: str
    place: str
    date: str
    round: int


@dataclass(frozen=True)
class Offer:
    """A step to take. With no verb it is only something to know."""

    text: Rich
    label: str = ""
    verb: str = ""
    inputs: dict[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Figure:
    key: str
    label: str
    value: int
    most: int | None = None


@dataclass(frozen=True)
class Held:
    title: str
    things: tuple[Offer, ...]


@dataclass(frozen=True)
class Card:
    """A character at a glance."""

    who: str  # as it is typed
    name: str
    player: str
    npc: bool
    own: bool
    figures: tuple[Figure, ...]
    marks: tuple[Rich, ...]
    holds: tuple[Held, ...]
    acts: bool  # it is their turn


@dataclass(frozen=True)
class Score:
    key: str
    label: str
    value: int
    skill: bool
    trained: bool  # not just its base
    ticked: bool


@dataclass(frozen=True)
class Part:
    title: str
    items: tuple[Rich, ...]


@dataclass(frozen=True)
class Sheet:
    who: str
    name: str
    scores: tuple[Score, ...]
    parts: tuple[Part, ...]
    steps: tuple[Offer, ...]


@dataclass(frozen=True)
class Place:
    who: str
    name: str
    npc: bool
    turn: str = ""  # now, waiting, done or down
    note: str = ""


@dataclass(frozen=True)
class Stage:
    """The order of play, and what else lies on the table."""

    order: tuple[Place, ...]
    props: tuple[tuple[Rich, ...], ...]
    steps: tuple[Offer, ...]  # for the game master: those of whoever's turn it is


@dataclass(frozen=True)
class Trouble:
    entry: int
    text: Rich


@dataclass(frozen=True)
class Waiting:
    troubles: tuple[Trouble, ...]
    due: tuple[Offer, ...]


@dataclass(frozen=True)
class View:
    heading: Heading
    stage: Stage
    party: tuple[Card, ...]
    others: tuple[Place, ...]  # for the game master: the latest to enter of those with no card
    sheets: tuple[Sheet, ...]  # the viewer's own
    steps: tuple[Offer, ...]  # what the table usually does next
    waiting: Waiting
    chances: tuple[Offer, ...]  # what may be done about the latest entry
    feed: tuple[Item, ...]


class Watcher:
    """Makes one viewer's views, in one language. What has not changed is not made again."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._made: dict[object, tuple[object, Any]] = {}

    def view(self, feed: Feed) -> View:
        viewer = self.viewer
        state = feed.seen_by(viewer)
        theirs, order = own(state, viewer), views_of(state).order(state)
        present = {who.id: who for who in at_the_table(state)}
        if viewer.gm:
            present |= {one.who.id: one.who for one in order if one.turn != "down"}
        acting = {one.who.id for one in order if one.turn == "now"}
        due = state.game.due(state) if viewer.gm or theirs else ()
        return View(
            heading(state),
            Stage(
                tuple(
                    Place(
                        one.who.handle,
                        one.who["name"],
                        bool(one.who["npc"]),
                        one.turn,
                        str(one.note),
                    )
                    for one in order
                ),
                tuple(_props(state)),
                tuple(_turn_steps(state, order)) if viewer.gm else (),
            ),
            tuple(self._kept(card, state, who, acts=who.id in acting) for who in present.values()),
            tuple(islice(_others(state, present), OTHERS)) if viewer.gm else (),
            tuple(self._kept(sheet, state, who) for who in theirs),
            tuple(_table_steps(state)) if viewer.gm else (),
            Waiting(tuple(_troubles(state)), open_to(state, viewer, due)),
            chances(state, viewer, feed),
            feed.items(gm=viewer.gm),
        )

    def _kept(self, make: Callable[..., T], state: State, who: Character, **more: bool) -> T:
        """No value on a sheet is changed in place, so a shallow copy tells whether it has moved."""
        source = (dict(who), dict(state.campaign), more)
        if self._made.get((make, who.id), (None,))[0] != source:
            self._made[make, who.id] = (source, make(state, who, self.viewer, **more))
        made: T = self._made[make, who.id][1]
        return made


def chances(seen: State, viewer: Viewer, feed: Feed) -> tuple[Offer, ...]:
    theirs = (feed.chances.get(who.id) for who in own(seen, viewer))
    steps = (step for chance in theirs if chance for step in chance.steps)
    return open_to(seen, viewer, feed.advice if viewer.gm else steps)


def heading(state: State) -> Heading:
    campaign = state.campaign
    return Heading(
        campaign["title"],
        str(state.game.title),
        campaign["session"],
        bool(campaign[IN_SESSION]),
        campaign.get("scene", ""),
        campaign.get("place", ""),
        str(show_time(state)) if date_of(state) else "",
        campaign["round"],
    )


def offer(state: State, advice: Advice, viewer: Viewer) -> Offer:
    """Without its step, if this viewer may not take it."""
    one, text = advice.step, Rich(advice.text)
    action = actions_of(state.game.key).get(one.verb) if one else None
    if not (one and action):
        return Offer(text)
    actor = one.inputs.get(action.people[0]) if action.people else None
    actors = actor if isinstance(actor, list) else [actor] * bool(actor)
    is_theirs = all(getattr(who, "id", "") in viewer.plays for who in actors)
    if not (viewer.gm or (viewer.plays and is_theirs and one.verb in state.game.players_may)):
        return Offer(text)
    inputs = {key: _typed(state, value) for key, value in one.inputs.items() if key not in one.open}
    title: list[Said] = [label(state, action)]
    if (
        viewer.gm
        and len(actors) == 1
        and (who := state.characters.get(getattr(actors[0], "id", "")))
    ):
        title.append(who.name)
    return Offer(text, str(dotted(title)), one.verb, inputs)


def _typed(state: State, value: Any) -> Any:
    if isinstance(value, list):
        return [_typed(state, one) for one in value]
    return state.spell(value.id) if isinstance(value, Someone) else value


def open_to(state: State, viewer: Viewer, advice: Iterable[Advice]) -> tuple[Offer, ...]:
    offers = (offer(state, one, viewer) for one in advice)
    return tuple(one for one in offers if one.verb)


def steps_of(
    state: State, who: Character | None, viewer: Viewer, verbs: Iterable[str]
) -> Iterator[Offer]:
    actions = actions_of(state.game.key)
    for verb in (one for one in verbs if one in actions):
        actor = {actions[verb].people[0]: who} if who and actions[verb].people else {}
        if viewer.gm or verb in state.game.players_may:
            inputs = {key: one.handle for key, one in actor.items() if verb != "note"}
            yield Offer(Rich(""), str(label(state, actions[verb])), verb, inputs)


def _turn_steps(state: State, order: list[Fighter]) -> Iterator[Offer]:
    match [one.who for one in order if one.turn == "now"]:
        case [who]:
            yield from steps_of(state, who, GM, views_of(state).usual(state, who)[:4])


def _others(state: State, present: Collection[str]) -> Iterator[Place]:
    for who in reversed(state.characters.values()):
        if who["npc"] and not (who["dead"] or who.id in present):
            yield Place(who.handle, who["name"], npc=True)


def _table_steps(state: State) -> Iterator[Offer]:
    usual = views_of(state).usual(state, None)
    verbs = (*usual, "note") if state.campaign["round"] else ("scene", "note", "time", *usual)
    if not state.campaign[IN_SESSION]:
        verbs = ("session start", *verbs)
    elif not state.campaign["round"]:
        verbs = (*verbs, "session end")
    return steps_of(state, None, GM, verbs)


def card(state: State, who: Character, viewer: Viewer, *, acts: bool = False) -> Card:
    views = views_of(state)
    figures = (
        Figure(key, str(state.field(who, key).word), value, who.get(most) if most else None)
        for key, most in views.gauges(state, who)
        if (value := state.value(who, key)) is not None
    )
    unknown = [quiet("unknown to the players")] * (who.id in state.campaign.get(STRANGERS, ()))
    marks: list[Said] = [
        *standing(who),
        *([] if who["dead"] else views.marks(state, who)),
        *unknown,
    ]
    holds = (
        Held(str(title), tuple(offer(state, one, viewer) for one in things))
        for title, things in views.holdings(state, who)
        if things
    )
    return Card(
        who.handle,
        who["name"],
        who.get("player", ""),
        bool(who["npc"]),
        who.id in viewer.plays,
        tuple(figures),
        tuple(map(Rich, marks)),
        tuple(holds),
        acts,
    )


def scores(state: State, who: Character) -> tuple[Score, ...]:
    """All that they can test: attributes in the game's order, then skills by name."""
    attributes = state.game.named(state, who, "attribute")
    fields = (state.field(who, key) for key in state.game.spellings(state, who))
    found = [
        Score(
            one.key,
            str(one.word),
            value,
            one.word not in attributes,
            one.key in who,
            bool(who[f"tick:{one.key}"]),
        )
        for one in fields
        if (one.skill or one.word in attributes)
        and (value := state.value(who, one.key)) is not None
    ]
    return tuple(sorted(found, key=lambda one: (one.skill, fold(one.label) * one.skill)))


def sheet(state: State, who: Character, viewer: Viewer) -> Sheet:
    parts = (
        Part(str(one.title), tuple(map(Rich, one.items)))
        for one in sections(state, who)
        if not isinstance(one, AtHand)
    )
    verbs = (
        views_of(state).usual(state, who) if viewer.gm else views_of(state).on_a_phone(state, who)
    )
    steps = steps_of(state, who, viewer, (verb for verb in verbs if verb != "roll"))
    return Sheet(who.handle, who["name"], scores(state, who), tuple(parts), tuple(steps))


def _props(state: State) -> Iterator[tuple[Rich, ...]]:
    for block in views_of(state).props(state):
        if isinstance(block, Row | Grid):
            rows = block.rows if isinstance(block, Grid) else [[block.text]]
            yield from (tuple(map(Rich, row)) for row in rows)


def _troubles(state: State) -> Iterator[Trouble]:
    for one in list(state.troubles.values())[:LISTED]:
        owed = grave("Entry {entry} owes dice", entry=one.entry)
        title = (
            owed if one.kind == "owed" else grave("Entry {entry} is in conflict.", entry=one.entry)
        )
        yield Trouble(one.entry, Rich(dotted([title, one.cause])))
