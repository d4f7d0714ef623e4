"""Commands that correct the past."""

from collections.abc import Callable
from typing import Any

import click

from campaign_journal.commands import amending, dispatch
from campaign_journal.commands.caller import Caller, Report
from campaign_journal.commands.spec.kit import (
    NAMES,
    Command,
    Decorator,
    Request,
    at_most_one,
    command,
    shared_options,
    take_details,
)
from campaign_journal.journal.recording.recorder import Details, Receipt
from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import N_, say


def correction(
    name: str, *examples: str, more: str = "", dice: bool = False, **settings: Any
) -> Decorator:
    """A command whose function takes the caller and the shared options, and returns a receipt."""

    def decorate(function: Callable[..., Receipt]) -> Command:
        made = command(name, *examples, more=more, **settings)(function)
        made.params += shared_options(dice=dice, why=True)
        more_help = N_("List each conflict, and each entry that comes out differently.")
        made.params.append(click.Option(["--details", "detailed"], is_flag=True, help=more_help))

        @click.pass_obj
        def correct(caller: Caller, /, **given: Any) -> Report:
            details, detailed = take_details({**given}), given.pop("detailed")
            own = {key: value for key, value in given.items() if key not in Details.__annotations__}
            if given["goal"] == "" and "without" in own:
                own["without"] += (("for",),)
            receipt = function(caller, details, **own)
            report = caller.receipt(receipt, details.get("dry_run", False))
            if detailed:
                from campaign_journal.projections.receipt import detail_page

                at = len(report.page) - bool(details.get("dry_run"))
                report.page[at:at] = detail_page(receipt)
            return report

        made.callback = correct
        return made

    return decorate


def _inner(caller: Caller, words: tuple[str, ...], details: Details) -> Action:
    """The command after `--`. Its options join those given before."""
    request = dispatch.prepare(caller, words, only_recording=True)
    if not isinstance(request, Request):
        raise click.UsageError(str(say("`{name}` cannot be an entry of the story.", name=words[0])))
    _add_dice(details, (request.details.pop("dice", ""),))
    details.update(request.details)
    return request.action


def _add_dice(details: Details, thrown: tuple[str, ...]) -> None:
    details["dice"] = ",".join(filter(None, (details.get("dice"), *thrown)))


_entry = click.argument("entry")
_keep = click.option(
    "--keep-story",
    is_flag=True,
    help=N_("Every later entry stays as it was played, and nobody’s fate changes."),
)
_steps = click.argument("steps", type=click.IntRange(min=1), default=1, metavar="[N]")
_command = click.argument("words", nargs=-1, metavar="[-- COMMAND…]")


@correction("undo", "undo", "undo 3", more=N_("Corrections can be undone too."))
@_steps
@click.option("--force", is_flag=True, help=N_("Even if someone else recorded it."))
def undo(caller: Caller, details: Details, steps: int, force: bool) -> Receipt:
    return caller.campaign.undo(steps, force=force, **details)


@correction("redo", "redo")
@_steps
def redo(caller: Caller, details: Details, steps: int) -> Receipt:
    return caller.campaign.redo(steps, **details)


@correction(
    "amend",
    'amend 5 --dice check=57 --why "misread the tens die"',
    "amend 6 brawl=50",
    "amend 12 --hard --keep-story",
    "amend 9 -- damage odile 4",
    more=N_(
        "ENTRY is a number, a label or last. Give dice, a field, any flag of its command, or new text; the rest stays."
    ),
    dice=True,
    ignore_unknown_options=True,
)
@_entry
@_command
@click.option(
    "--without",
    type=NAMES,
    multiple=True,
    metavar="NAME",
    help=N_("Take off a flag or a field; `for` is the goal."),
)
@_keep
def amend(
    caller: Caller,
    details: Details,
    entry: str,
    words: tuple[str, ...],
    without: tuple[tuple[str, ...], ...],
    keep_story: bool,
) -> Receipt:
    campaign, action = caller.campaign, None
    gone = [name for names in without for name in names]
    others = [name for name in gone if fold(name) not in ("for", "pour", "goal", "but")]
    if words:
        typed = click.get_current_context().meta["typed"]
        words = amending.with_text(campaign.game.key, campaign.action_at(entry), words, typed)
    if words and amending.command_in(campaign.game.key, words):
        action = _inner(caller, words, details)
    elif others or not all(word[:1].isdigit() for word in words):
        action, dice = amending.changed(caller, campaign.action_at(entry), words, others)
        _add_dice(details, tuple(dice))
    else:  # as after a test, dice may end the line
        _add_dice(details, words)
    return campaign.amend(entry, action, keep_story=keep_story, no_goal=gone != others, **details)


@correction("insert", "insert --before 12 -- san odile 0/1 --dice 90", dice=True)
@click.option("--before", metavar="ENTRY", help=N_("It happened just before this entry."))
@click.option("--after", metavar="ENTRY", help=N_("It happened just after this entry."))
@_command
@_keep
def insert(
    caller: Caller,
    details: Details,
    before: str | None,
    after: str | None,
    words: tuple[str, ...],
    keep_story: bool,
) -> Receipt:
    if not (at_most_one(before=before, after=after) and words):
        raise click.UsageError(str(say("Give --before or --after, then -- and the command.")))
    action = _inner(caller, words, details)
    side: Any = "after" if before is None else "before"
    return caller.campaign.insert(
        side, before or after or "", action, keep_story=keep_story, **details
    )


@correction("void", 'void 12 --why "that was a dream"')
@_entry
@_keep
def void(caller: Caller, details: Details, entry: str, keep_story: bool) -> Receipt:
    return caller.campaign.void(entry, keep_story=keep_story, **details)


@correction("restore", "restore 12")
@_entry
@_keep
def restore(caller: Caller, details: Details, entry: str, keep_story: bool) -> Receipt:
    return caller.campaign.restore(entry, keep_story=keep_story, **details)


@correction("reveal", "reveal 12")
@_entry
def reveal(caller: Caller, details: Details, entry: str) -> Receipt:
    return caller.campaign.reveal(entry, **details)


@correction("settle", "settle 12 --dice bout-length=3,bout=2", "settle 12 --roll", dice=True)
@_entry
@click.option("--roll", is_flag=True, help=N_("Let the engine roll what is not given."))
@click.argument("words", nargs=-1, metavar="[DICE]")
def settle(
    caller: Caller, details: Details, entry: str, words: tuple[str, ...], roll: bool
) -> Receipt:
    _add_dice(details, words)
    if not (roll or details.get("dice") or caller.campaign.ask):
        raise click.UsageError(str(say("Use --dice, or --roll for the engine.")))
    return caller.campaign.settle(entry, roll=roll, **details)


@correction(
    "stand", "stand 14", "stand --all", more=N_("Refusals are waived, and costs stop at zero.")
)
@click.argument("entry", required=False)
@click.option("--all", "every", is_flag=True, help=N_("Every entry in conflict that can."))
def stand(caller: Caller, details: Details, entry: str | None, every: bool) -> Receipt:
    if every == (entry is not None):
        raise click.UsageError(str(say("Give an entry, or --all.")))
    return caller.campaign.stand(entry, **details)


@correction(
    "upgrade",
    "upgrade --dry-run",
    more=N_("Until then, a campaign keeps the rules that it began with."),
)
def upgrade(caller: Caller, details: Details) -> Receipt:
    return caller.campaign.upgrade(**details)
