"""What a seat asks for, carried out within its rights. Pages and the API both come here."""

from typing import Annotated, Any, Literal

from pydantic import Field

from campaign_journal.commands import dispatch, forms, rights
from campaign_journal.commands.caller import Report
from campaign_journal.commands.menu import ASK, HELP, offered
from campaign_journal.commands.spec.kit import Request
from campaign_journal.commands.syntax import hurried
from campaign_journal.commands.syntax.lines import split
from campaign_journal.commands.syntax.parsing import Call, Help, asks_help, find, parse
from campaign_journal.journal import limits
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.recording.recorder import Details
from campaign_journal.journal.rules.events import Action, Prose, Title
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import say
from campaign_journal.projections.page import Row
from campaign_journal.projections.receipt import receipt_page
from campaign_journal.web import requests
from campaign_journal.web.visit import Visit
from campaign_journal.web.writing import Asked, Terms, begun_by, is_theirs, throwing

Line = Annotated[str, Field(max_length=limits.LINE_LENGTH)]
Choice = Literal["ask", "rules", "keep"]


class Recording(Terms):
    """What any action takes besides its inputs."""

    dice: Annotated[Line, Field(description="What the dice showed: 67,5 or check=67.")] = ""
    goal: Prose = ""
    secret: bool = False
    label: Title = ""
    dry_run: bool = False

    @property
    def details(self) -> Details:
        given: Any = {
            key: value for key in Details.__annotations__ if (value := getattr(self, key, None))
        }
        details: Details = given
        return details


class Mending(Recording):
    """A correction. `verb` and `inputs` give the action that `amend` or an insertion puts in."""

    how: Literal["amend", "void", "restore", "reveal", "stand", "settle", "before", "after"]
    entry: Annotated[int, Field(ge=1, le=limits.NUMBER)]
    verb: Title = ""
    inputs: dict[str, Any] = {}  # noqa: RUF012
    no_goal: bool = False
    keep_story: bool = False
    why: Prose = ""


def words_of(visit: Visit, line: str) -> tuple[list[str], bool]:
    """A line that this seat may give, and whether it may write."""
    state, words = visit.look(), split(line)
    if not words:
        raise Refused(say("The line is empty."))
    if _wants_help(words):
        return words, False
    [listing] = find(hurried.understood(state, words)[0], state.game.key)
    rights.check_listing(listing, visit.seat.viewer, state)
    return words, listing not in ASK.commands and listing.name not in rights.QUESTIONS


def _wants_help(words: list[str]) -> bool:
    return fold(words[0]) in HELP or asks_help(words)


def _help(visit: Visit, words: list[str]) -> Report:
    """Never run: as a flag's value, `-h` would leave a command whose rights nobody has checked."""
    system = visit.campaign.game.key
    if len(words) == 1:
        names = [one.name for one in offered(system)]
        return Report([Row(" ".join(names)), Row(say("help COMMAND"))], {"commands": names})
    if not isinstance(found := parse(words, system=system), Help):
        raise Refused(say("Help takes the name of a command, and nothing else."), code="usage")
    return Report(raw=found.text, data=found.command.described(found.text))


def run(visit: Visit, words: list[str], terms: Terms, choice: Choice = "rules") -> Report:
    """A line that may write."""
    if visit.viewer is None:
        with throwing(visit, terms, choice=choice):
            return dispatch.run(visit, words)
    call = _players_call(visit, words)
    return (
        take_back(visit, terms)
        if call.listing.name == "undo"
        else record(visit, call.invoke(visit), terms)
    )


def report_on(visit: Visit, words: list[str]) -> Report:
    """A line that only reads."""
    if _wants_help(words):
        return _help(visit, words)
    if visit.viewer is None:
        return dispatch.run(visit, words)
    report: Report = _players_call(visit, words).invoke(visit)
    return report


def _players_call(visit: Visit, words: list[str]) -> Call:
    call = parse(words, visit.look())
    assert isinstance(call, Call)
    rights.check_listing(call.listing, visit.seat.viewer, visit.look())
    rights.check_call(call)
    return call


def action_of(visit: Visit, verb: str, inputs: dict[str, Any]) -> Action:
    """From inputs as JSON has them."""
    kind = forms.action_named(visit.look(), verb)
    rights.check_inputs(visit.seat.viewer, visit.look(), kind, inputs)
    given = forms.inputs_model(kind).model_validate(inputs)
    return forms.build(visit, kind, {name: getattr(given, name) for name in given.model_fields_set})


def record(visit: Visit, request: Request, terms: Terms, *, rehearsal: bool = False) -> Report:
    """A `rehearsal` only finds out whether a die is needed, or else what would come of it."""
    campaign, viewer = visit.campaign, visit.viewer
    if viewer:
        action = rights.as_a_player(request, viewer, visit.table.feed)
        request = Request(action, request.details)
        if consent := campaign.game.consent.get(action.verb):
            with throwing(visit, terms):
                return Report() if rehearsal else requests.propose(visit, request, *consent)
    details: Details = {**request.details, "dry_run": True} if rehearsal else request.details
    try:
        with throwing(visit, terms):
            if viewer:
                with rights.discreet(campaign, viewer, request.action, visit.table.feed):
                    receipt = rights.record_as_known(campaign, request.action, details)
            else:
                receipt = campaign.record(request.action, **details)
    except Asked as asked:
        if is_theirs(visit, asked.question):
            raise
        return Report() if rehearsal else requests.relay(visit, request, asked)
    if rehearsal:
        return Report([] if viewer else list(receipt_page(receipt)))
    return visit.receipt(receipt, details.get("dry_run", False))


def take_back(visit: Visit, terms: Terms) -> Report:
    """The button: a game master takes back the latest entry, whoever recorded it."""
    with throwing(visit, terms, relayed=True):
        if visit.viewer is None:
            return visit.receipt(visit.campaign.undo(force=True))
        return visit.receipt(
            rights.take_back(visit.campaign, visit.table.feed, begun_by(visit.table, visit.seat))
        )


def mend(visit: Visit, order: Mending, action: Action | None = None) -> Report:
    if visit.viewer:
        raise rights.game_masters_alone()
    campaign, details, entry, keep = visit.campaign, order.details, order.entry, order.keep_story
    action = action_of(visit, order.verb, order.inputs) if order.verb else action
    with throwing(visit, order):
        match order.how:
            case "before" | "after" as side:
                if action is None:
                    raise Refused(say("An insertion needs a verb and its inputs."))
                receipt = campaign.insert(side, entry, action, keep_story=keep, **details)
            case "amend":
                receipt = campaign.amend(
                    entry, action, keep_story=keep, no_goal=order.no_goal, **details
                )
            case "void" | "restore":
                receipt = getattr(campaign, order.how)(entry, keep_story=keep, **details)
            case _:
                receipt = getattr(campaign, order.how)(entry, **details)
    return visit.receipt(receipt, order.dry_run)
