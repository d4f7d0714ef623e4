"""What a player may do and ask. The game master may do all but use the server's files."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from click.core import ParameterSource

from campaign_journal.commands.menu import ASK, MEND, RECORD, Listing, game_menus
from campaign_journal.commands.spec.kit import Request
from campaign_journal.commands.spec.params import takes_of
from campaign_journal.commands.spec.paths import no_files
from campaign_journal.commands.syntax.parsing import Call
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.errors import BadDice, Denied, JournalError, Refused
from campaign_journal.journal.history import undo
from campaign_journal.journal.recording.new_dice import read_offers
from campaign_journal.journal.recording.recorder import Details, Receipt
from campaign_journal.journal.rules.events import Action, Event, Rider
from campaign_journal.journal.rules.inputs import inputs_of
from campaign_journal.journal.rules.outcome import Entry
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.secrecy import as_recalled
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.text.names import EVERYONE, fold
from campaign_journal.journal.words import Text, say
from campaign_journal.projections.live.feed import Feed
from campaign_journal.projections.viewer import Viewer, heard, seen_by

QUESTIONS = {
    "status": (),
    "sheet": ("who",),
    "why": ("who", "field"),
    "log": ("who", "session", "grep", "last"),
    "recap": ("session", "whole", "who", "form", "part"),
    "casebook": ("name", "grep", "whole"),
    "stats": ("who", "session"),
}
"""The reports that any seat may ask for, each with the parameters that a player may give."""


def game_masters_alone() -> Denied:
    return Denied(say("Only the game master may do this."))


def check_listing(listing: Listing, viewer: Viewer, state: State) -> None:
    """Before any of a line's other words is read."""
    menus = (RECORD, MEND, ASK, *game_menus().values())
    if listing.name in QUESTIONS:
        return
    if not viewer.gm:
        verbs = {verb.split()[0] for verb in (*state.game.players_may, "undo")}
        if not (viewer.plays and listing.name in verbs):
            raise game_masters_alone()
    elif not any(listing in menu.commands for menu in menus):
        raise no_files()


def check_call(call: Call) -> None:
    """For a player, before the command reads the campaign."""
    source, allowed = call.context.get_parameter_source, QUESTIONS.get(call.listing.name)
    for one in call.command.params:
        if source(str(one.name)) is ParameterSource.COMMANDLINE and call.context.params.get(
            str(one.name)
        ):
            is_barred = one.name not in (allowed or ())
            if takes_of(one).role == "entry" or (is_barred and not call.command.records):
                raise _not_theirs(one.opts[-1])


def inputs_open_to(viewer: Viewer, state: State, action: type[Action]) -> Collection[str]:
    if viewer.gm:
        return [one.field for one in inputs_of(action)]
    if not (viewer.plays and action.verb in state.game.players_may):
        raise game_masters_alone()
    return state.game.players_may[action.verb]


def check_inputs(
    viewer: Viewer, state: State, action: type[Action], given: Collection[str]
) -> None:
    allowed = inputs_open_to(viewer, state, action)
    for one in inputs_of(action):
        if one.field in given and one.field not in allowed:
            raise _not_theirs(one.field)


def _not_theirs(name: str) -> Denied:
    return Denied(say("“{name}” is for the game master to give.", name=name))


def as_a_player(request: Request, viewer: Viewer, feed: Feed) -> Action:
    """A player's action, checked and aimed by what they know alone."""
    action, seen = request.action, feed.seen_by(viewer)
    allowed = inputs_open_to(viewer, seen, type(action))
    given = (
        one.field
        for one in inputs_of(type(action))
        if getattr(action, one.field) != one.info.default
    )
    if barred := [
        name for name in (*given, *request.details) if name not in (*allowed, "dice", "goal")
    ]:
        raise _not_theirs(barred[0])
    named = {
        field: _identities(seen, viewer, getattr(action, field), field == action.people[0])
        for field in action.people
    }
    action = action.but(**named).by_a_player()
    for field in action.people[:1]:
        if field not in seen.game.mentions and not named[field]:
            raise Refused(say("“{name}” is needed.", name=field))
    dice = read_offers(request.details.get("dice", ""), seen, [action])
    if any(die.who not in ("", *viewer.plays) for die in dice):
        raise _not_their_die()
    if "entry" in type(action).model_fields and action.cast():
        chance = feed.chances.get(action.cast()[0])
        if chance is None:
            raise Refused(
                say(
                    "{who} has made no such test lately.",
                    who=seen.characters[action.cast()[0]].name,
                )
            )
        return action.but(entry=chance.tested or chance.entry)  # never a roll that they did not see
    return action


def record_as_known(campaign: Campaign, action: Action, details: Details) -> Receipt:
    """A player's rider goes to the last test or hit that they know of."""
    return campaign.write(
        lambda decision: decision.record(action, as_recalled(decision.state)), details
    )


def _identities(
    seen: State, viewer: Viewer, typed: str | tuple[str, ...], acts: bool
) -> str | tuple[str, ...]:
    names = typed if isinstance(typed, tuple) else tuple(filter(None, [typed]))
    try:
        found = tuple(who.id for who in seen.find_all(names)) if names else ()
    except Refused as unknown:
        if not acts:
            raise
        raise Denied(
            say("A player acts for their own characters alone."), unknown.cause
        ) from unknown
    if acts and (not {*found} <= {*viewer.plays} or any(fold(name) in EVERYONE for name in names)):
        raise Denied(say("A player acts for their own characters alone."))
    return found if isinstance(typed, tuple) else "".join(found[:1])


def _not_their_die() -> Denied:
    return Denied(say("A player gives their own dice alone."))


def vet(viewer: Viewer, receipt: Receipt) -> None:
    """Once the rule has run."""
    event = receipt.event
    if event.secret or (receipt.outcome and receipt.outcome.entry.secret):
        raise not_just_now()
    if any(not die.engine and die.who not in ("", *viewer.plays) for die in event.dice):
        raise _not_their_die()


def not_just_now() -> Refused:
    return Refused(say("This cannot be done just now."), say("Ask the game master."))


@contextmanager
def discreet(campaign: Campaign, viewer: Viewer, action: Action, feed: Feed) -> Iterator[None]:
    """A refusal of a player's action gives its cause only if they could have known it."""
    try:
        yield
    except BadDice as error:
        lists_dice = isinstance(error.way_out, Text) and "names" in error.way_out.values
        raise BadDice(
            heard(error.cause, campaign.state), None if lists_dice else error.way_out
        ) from None
    except Refused as error:
        whole = campaign.state
        with suppress(Refused):  # a card is a rider only once it is known which
            action = (
                action
                if "entry" in type(action).model_fields
                else action.resolve(as_recalled(whole))
            )
        if not (isinstance(action, Rider) or action.second_try_at()):
            raise (_on_what_they_know(seen_by(whole, viewer), action) or not_just_now()) from None
        if getattr(action, "entry", 0) in feed.altered_unseen:
            raise not_just_now() from None
        raise _unnumbered(heard(error.cause, whole), error.rule) from None


def check_proposal(seen: State, action: Action) -> None:
    """Before another player is troubled with it."""
    if refusal := _on_what_they_know(seen, action):
        raise refusal


def _on_what_they_know(seen: State, action: Action) -> Refused | None:
    state = State(seen.game, seen.campaign, seen.characters)
    try:
        action = action.resolve(state)
        event = Event[Action].model_construct(number=1, action=action)
        play(state, Entry(1, (1, 0), event, action, "", False), recording=1)
    except Refused as error:
        return _unnumbered(error.cause, error.rule)
    except JournalError:
        pass
    return None


def _unnumbered(cause: object, rule: str) -> Refused:
    """Its way out is left out too: that is a command for the game master."""
    if not isinstance(cause, Text):
        return not_just_now()
    if "entry" not in cause.values:
        return Refused(cause, rule=rule)
    if reason := cause.values.get("reason"):
        return Refused(say("Not on this test: {reason}.", reason=reason), rule=rule)
    return not_just_now()


def may_take_back(feed: Feed, author: str, begun: int) -> bool:
    """The last that players saw, if this player began it and the game master has not ruled on it."""
    last = feed.last_open
    return bool(
        last and (last.number, last.event.author) == (begun, author) and not last.corrections
    )


def take_back(campaign: Campaign, feed: Feed, number: int) -> Receipt:
    """What follows unseen, and does not rest on it, is no obstacle: a refusal would tell of it."""
    if not may_take_back(feed, campaign.author, number):
        raise Denied(
            say("A player takes back only their own last entry, while nothing follows it."),
            say("Ask the game master."),
        )
    if next(undo.in_force(campaign.story.log)).number == number:
        return campaign.undo()
    ripple = campaign.void(number, dry_run=True).ripple
    if ripple and (ripple.troubles or ripple.shifts):
        raise not_just_now()
    return campaign.void(number)
