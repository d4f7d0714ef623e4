"""The shape of the story: sessions, scenes, rounds, the clock, and notes."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Annotated, Self

from pydantic import Field

from campaign_journal.journal.common import alarms, casebook
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import clock, takes
from campaign_journal.journal.rules.events import Action, Count, Named, Prose, Title
from campaign_journal.journal.rules.game import Game
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.keys import (
    CLOCK,
    DATE,
    IN_SESSION,
    LANGUAGE,
    SESSION_TITLE,
    SESSIONS,
    TOLD_DATE,
)
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.rules.topics import LINK, unlinked
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Moment, Said, Word, grave, joined, say, toned

TAGS = {
    "clue": Word("clue", "indice"),
    "lead": Word("lead", "piste"),
    "npc": Word("met", "rencontre", "pnj"),
    "quote": Word("quote", "citation"),
    "solved": Word("solved", "résolu", "résolue"),
}


SESSION = Usage("séance", "Start or end a session.")


class StartSession(Action):
    kind = "journal.session-started"
    verb = "session start"
    usage = Usage(
        "début commencer", "Start the next session.", 'session start "Low tide"', family=SESSION
    )
    structural = True
    title: Annotated[Title, Argument(takes.TITLE)] = ""

    def dice_in(self, game: Game) -> tuple[str, ...]:
        return game.session_dice

    def apply(self, table: Table) -> None:
        campaign = table.campaign
        table.change(campaign, "session", 1)
        table.set(campaign, SESSIONS, [*campaign.get(SESSIONS, []), table.entry.number])
        table.set(campaign, SESSION_TITLE, self.title or None)
        table.set(campaign, IN_SESSION, True)
        heading = toned("strong", say("Session {n} begins", n=campaign["session"]))
        table.tell(None, heading, *filter(None, [self.title]))
        table.state.game.start_session(table)


class EndSession(Action):
    kind = "journal.session-ended"
    verb = "session end"
    usage = Usage("fin finir terminer", "End the session.", "session end", family=SESSION)
    structural = True

    def resolve(self, state: State) -> Self:
        if not state.campaign[IN_SESSION]:
            raise Refused(
                say("No session is under way."),
                say("Start one: {command}", command=step("session start")),
            )
        return self

    def apply(self, table: Table) -> None:
        table.set(table.campaign, IN_SESSION, None)
        table.tell(None, toned("strong", say("End of the session")))


class Scene(Action):
    kind = "journal.scene-started"
    verb = "scene"
    usage = Usage("scène", "Start a scene.", 'scene "The cellar" --place "Salt House"')
    structural = True
    title: Annotated[Title, Argument(takes.TITLE)] = ""
    place: Annotated[Title, Flag("--lieu", "Where it happens.")] = ""

    def dice_in(self, game: Game) -> tuple[str, ...]:
        return game.scene_dice

    def resolve(self, state: State) -> Self:
        return super().resolve(state).but(place=casebook.place_meant(state, self.place))

    def apply(self, table: Table) -> None:
        table.set(table.campaign, "scene", self.title or None)
        table.set(table.campaign, "place", self.place or None)
        table.set(table.campaign, "round", None)
        table.tell(None, toned("strong", say("New scene")), *filter(None, [self.title, self.place]))
        casebook.learn(table, self.place)
        table.state.game.change_scene(table)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        return casebook.on_arriving(state, self.place)


class Round(Action):
    """End the combat round and begin the next."""

    kind = "journal.round-ended"
    verb = "round"
    usage = Usage("", "End the combat round and begin the next.", "round", "round 5")
    structural = True
    count: Annotated[int, Argument(takes.NUMBER, "How many rounds pass.")] = Field(
        default=1, ge=1, le=100
    )

    def dice_in(self, game: Game) -> tuple[str, ...]:
        return game.round_dice

    def apply(self, table: Table) -> None:
        table.change(table.campaign, "round", self.count)
        table.tell(None, toned("strong", say("Round {n}", n=table.campaign["round"])))
        alarms.ring(table, rounds=self.count)
        for _ in range(self.count):
            table.state.game.end_round(table)
        table.state.game.begin_round(table)

    def spell(self, state: State, field: str) -> str:
        return "" if self.count == 1 else str(self.count)


class Time(Action):
    """Move the clock by a span such as `+3h`, or to a date. The first date only names the day."""

    kind = "journal.time-passed"
    verb = "time"
    usage = Usage(
        "temps",
        "Move the game clock.",
        "time +3h",
        "time 14 March 1925 21:30",
        more="What runs out, runs out. Spans are +10min, +3h, +2d, +1w and +1mo. The first date only names the day.",
    )
    structural = True
    when: Annotated[
        Named,
        Argument(
            takes.SPAN, "A length of time after a +, or a date.", shown="+SPAN|DATE", rest=True
        ),
    ]
    months: Count = Field(default=0, repr=False)
    minutes: Count = Field(default=0, repr=False)

    def resolve(self, state: State) -> Self:
        if self.when.startswith("+"):
            months, minutes = clock.read_span(self.when)
            when = "+" + clock.write_span(months, minutes)
            return self.but(when=when, months=months, minutes=minutes)
        now = clock.date_of(state)
        date = clock.read_date(self.when, state.campaign[LANGUAGE], now)
        if now and date < now:
            raise Refused(
                say(
                    "{date} is in the past: it is already {now}.",
                    date=Moment(date.isoformat()),
                    now=Moment(now.isoformat()),
                ),
                say(
                    "If the clock is wrong, amend the entry that set it: {command}",
                    command=step("log", kind="time"),
                ),
            )
        return self.but(when=date.isoformat(timespec="minutes"))

    def apply(self, table: Table) -> None:
        now = clock.date_of(table.state)
        if self.when.startswith("+"):
            date = clock.later(now, self.months, self.minutes) if now else None
            minutes = self.months * clock.MONTH + self.minutes
        else:
            date, minutes = datetime.fromisoformat(self.when), 0
        notice: Said = ""
        if now and date:
            if date < now and not self.when.startswith("+"):
                date, notice = _overtaken(table, date, now)
            minutes = max(0, (date - now) // timedelta(minutes=1))
        self._keep_told_date(table)
        table.change(table.campaign, CLOCK, minutes)
        table.set(table.campaign, DATE, date.isoformat() if date else None)
        pieces: list[Said] = [Moment(date.isoformat())] if date else []
        if minutes or not date:
            span = clock.show_span(self.minutes if self.months else minutes, self.months)
            pieces.insert(0, say("{span} later", span=span))
        table.tell(None, *pieces, *filter(None, [notice]))
        if minutes:
            alarms.ring(table)
            table.state.game.pass_time(table, minutes)

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        for effect in outcome.effects:
            if effect.field == CLOCK:
                yield from state.game.after_time(state, effect.new - (effect.old or 0))

    def _keep_told_date(self, table: Table) -> None:
        """While time has passed in secret, the players' calendar runs behind."""
        told = table.campaign.get(TOLD_DATE)
        if table.entry.secret:
            told = table.campaign.get(DATE, "") if told is None else told
        elif not self.when.startswith("+"):
            told = None
        elif told:
            told = clock.later(datetime.fromisoformat(told), self.months, self.minutes).isoformat()
        table.set(table.campaign, TOLD_DATE, told)


def _overtaken(table: Table, date: datetime, now: datetime) -> tuple[datetime, Said]:
    """Where the clock goes when a correction has left an entry's date in the past, and why."""
    past = Moment(date.isoformat())
    if table.revision < 2:
        return date, grave("the clock runs back from {now}", now=Moment(now.isoformat()))
    if date.time() == time():  # the log holds a day with no hour as its midnight
        return now, grave("{date} is already past: the clock stays", date=past)
    today = datetime.combine(now, date.time())
    return clock.later(today, 0, clock.DAY * (today < now)), grave(
        "{date} is already past: the next time that hour comes round", date=past
    )


class Note(Action):
    kind = "journal.noted"
    verb = "note"
    usage = Usage(
        "noter",
        "Write down a clue, a lead, a meeting or anything else.",
        'note "The ledger ends in March" --tag clue --about odile',
    )
    text: Annotated[Prose, Argument(takes.TEXT, rest=True)] = Field(min_length=1)
    about: Annotated[tuple[Named, ...], Flag("--sur", "Whom it concerns.", takes.WHO)] = ()
    tag: Annotated[
        tuple[Named, ...],
        Flag("--genre --mot-clé", "clue, lead, npc, quote, solved, or one of your own.", takes.TAG),
    ] = ()

    def resolve(self, state: State) -> Self:
        known = {fold(name): key for key, word in TAGS.items() for name in word.spellings}
        tags = tuple(known.get(fold(tag), fold(tag)) for tag in self.tag)
        pages = {typed: casebook.page_meant(state, typed) for typed in self.about}
        people = self.but(about=tuple(typed for typed, page in pages.items() if not page))
        about = Action.resolve(people, state).about
        return self.but(tag=tags, about=(*about, *dict.fromkeys(filter(None, pages.values()))))

    def cast(self) -> list[str]:
        return [one for one in self.about if not LINK.fullmatch(one)]

    def pages(self) -> list[str]:
        """What else it is about: the casebook's pages, which `about` holds as links."""
        return [unlinked(one) for one in self.about if LINK.fullmatch(one)]

    def as_told(self, state: State) -> Self:
        return self.model_copy(update={"text": unlinked(self.text)}) if "[[" in self.text else self

    def apply(self, table: Table) -> None:
        people = table.members(self.cast(), absent_too=True)
        about: list[Said] = [*(who.name for who in people), *self.pages()]
        table.tell(
            None, joined(TAGS.get(tag, tag) for tag in self.tag) if self.tag else say("Note")
        )
        if about:
            table.add(joined(about))
        table.add(self.text)
