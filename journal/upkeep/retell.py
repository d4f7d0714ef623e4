"""The corrected story as the commands that would have recorded it right the first time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from campaign_journal.journal.common.narration import Narrate
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.history.replay import Story
from campaign_journal.journal.rules.events import Action, Die, Rider
from campaign_journal.journal.rules.groups import as_played
from campaign_journal.journal.rules.outcome import Entry, Outcome
from campaign_journal.journal.rules.playing import play
from campaign_journal.journal.rules.state import State

Told = tuple[Entry, Outcome, list[str]]
APPLIES = ("played", "owed")


def retell(
    story: Story, *, conflicts: bool = False, latest: Callable[[Entry], int] | None = None
) -> Iterator[Told]:
    """Each entry and rider that applies, with its outcome and the words of its command.

    `conflicts` adds those in conflict. A caller who records the commands with others between them
    says through `latest` what number the entry just told was given.
    """
    replay = story.replay()
    state = replay.state
    renumbered: dict[int, int] = {}
    wanted = (*APPLIES, "conflict") if conflicts else APPLIES
    for entry in replay.entries():
        if entry.void:
            continue
        spoken = _split(entry.action, state, _aim(entry, state, renumbered))
        outcome = play(state, entry)
        covers_nothing = isinstance(entry.action, Narrate) and entry.action.entry not in renumbered
        if outcome.status not in wanted or covers_nothing:
            continue
        if outcome.left_out:
            spoken = _split(as_played(outcome), state, [])
        riders = [one for one in entry.riders if outcome.status_of(one) in wanted]
        for one in (entry, *riders):
            scope = 0 if one is entry else one.number
            dice = [die for die in outcome.dice if die.rider == scope]
            verb, arguments, flags = spoken if one is entry else _split(one.action, state, [])
            flags += _options(one, dice, state)
            if any(word.startswith("-") for word in arguments):
                yield one, outcome, [*verb, *flags, "--", *arguments]
            else:
                yield one, outcome, [*verb, *arguments, *flags]
            renumbered[one.number] = latest(one) if latest else len(renumbered) + 1


def _split(action: Action, state: State, more: list[str]) -> tuple[list[str], list[str], list[str]]:
    """A command's verb, arguments and options. An argument may well look like an option."""
    words = action.command(state)
    start = end = len(action.verb.split())
    spelled = [action.spell(state, field) for field in action.arguments]
    while end < len(words) and (
        words[end] in spelled or "=" in words[end] or not words[end].startswith("--")
    ):
        with suppress(ValueError):
            spelled.remove(words[end])
        end += 1
    return words[:start], words[start:end], [*words[end:], *more]


def _aim(entry: Entry, state: State, renumbered: dict[int, int]) -> list[str]:
    """An action such as a push names its target only if an insertion has come between them."""
    target = getattr(entry.action, "entry", 0)
    if target in renumbered and not isinstance(entry.action, Rider):
        with suppress(Refused):
            if getattr(entry.action.but(entry=0).resolve(state), "entry", 0) == target:
                return []
        return ["--entry", str(renumbered[target])]
    return []


def _options(entry: Entry, dice: list[Die], state: State) -> Iterable[str]:
    several = len({die.who for die in dice}) > 1 or len(entry.action.cast()) > 1
    named = []
    for die in dice:
        who = state.spell(die.who) if several and die.who else ""
        named.append(f"{who}.{die.name}={die.shown}".removeprefix("."))
    flags = {"--dice": ",".join(named), "--for": entry.goal, "--label": entry.event.label}
    words = [word for flag, value in flags.items() if value for word in (flag, value)]
    return words + ["--secret"] * entry.secret
