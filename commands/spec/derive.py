"""The command of an action, from the inputs that it declares."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, get_args, get_origin

import click

from campaign_journal.commands.spec.command import Command
from campaign_journal.commands.spec.french import FRENCH
from campaign_journal.commands.spec.kit import (
    Decorator,
    assignment,
    assignments,
    at_most_one,
    family,
    records,
)
from campaign_journal.commands.spec.params import NAMES, OneOf, SomeOf, taking
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.inputs import (
    Argument,
    Declared,
    Figure,
    Flag,
    Switches,
    Usage,
    inputs_of,
)
from campaign_journal.journal.text.names import pick
from campaign_journal.journal.words import say

if TYPE_CHECKING:
    from campaign_journal.journal.rules.events import Action


def command_named(name: str, actions: Iterable[type[Action]]) -> Command:
    """The command of one of these actions, or their family if the verbs go on, as `chase` does."""
    found, head = [], None
    for action in actions:
        usage: Usage = vars(action)["usage"]
        for verb, own in {action.verb: usage, **usage.also}.items():
            if verb.split()[0] == name:
                found.append(_derived(action, inputs_of(action), own, verb))
                head = head or own.family
    return family(name, *found) if head else found[0]


def wrapping(action: type[Action], *, asks: bool = False) -> Decorator:
    """For a command that must read a file or ask questions before it has its action.

    The function gets the caller, the declared inputs, and by name the options added to it.
    With `asks`, no input is required.
    """

    def decorate(function: Callable[..., Any]) -> Command:
        return _derived(
            action, inputs_of(action), vars(action)["usage"], action.verb, function, asks
        )

    return decorate


def plain(action: type[Action], *examples: str, more: str = "") -> Command:
    """The command for an action with no `usage`: it takes its arguments, and no option."""
    places = [one for one in inputs_of(action) if isinstance(one.how, Argument)]
    return _derived(action, places, Usage("", "", *examples, more=more), action.verb)


def _derived(
    action: type[Action],
    inputs: Sequence[Declared],
    usage: Usage,
    verb: str,
    wrapper: Callable[..., Any] | None = None,
    asks: bool = False,
) -> Command:
    def build(**given: Any) -> Any:
        caller = click.get_current_context().obj
        return make(caller, values_of(inputs, given, caller), **given)

    def make(caller: Any, values: dict[str, Any], /, **given: Any) -> Any:
        return wrapper(caller, values, **given) if wrapper else action(**values)

    added = reversed(getattr(wrapper, "__click_params__", []))
    params = [*params_of(inputs, asks or bool(usage.alone)), *added]
    open_ended = [one for one in inputs if isinstance(one.how, Argument) and not one.required]
    trailing = all(isinstance(one.how, Argument) and one.how.before_dice for one in open_ended)
    vars(build)["__click_params__"] = params[::-1]
    more = usage.more or (usage.summary if " " in verb else "")
    made = records(action, *usage.examples, more=more, trailing=trailing and bool(action.dice))(
        build
    )
    made.name, made.action, made.make = verb.split()[-1], action, make
    made.alone = usage.alone
    made.aliases, made.own_french = usage.french.split(), dict(french_of(inputs))
    made.french = {**FRENCH, **made.own_french}
    return made


def french_of(inputs: Iterable[Declared]) -> Iterator[tuple[str, str]]:
    for one in inputs:
        yield from zip(takes.words_in(one.takes.en), takes.words_in(one.takes.fr), strict=True)
        if isinstance(one.how, Switches):
            yield from ((flag.name, flag.french) for flag in one.how.flags)
        elif isinstance(one.how, Flag) and one.how.french:
            yield one.flag, one.how.french


def params_of(inputs: Sequence[Declared], asks: bool = False) -> Iterator[click.Parameter]:
    for one in inputs:
        how, required = one.how, one.required and not asks
        if isinstance(how, Switches):
            for flag in how.flags:
                yield click.Option([flag.name, _switch(flag)], is_flag=True, help=flag.help)
        elif isinstance(how, Argument):
            shown = _shown(one)
            shown = shown if required or not shown or shown[0] == "[" else f"[{shown}]"
            many = how.rest or one.is_pairs
            settings = {"type": _type(one), "required": required, "metavar": shown}
            yield taking(
                one.takes, click.Argument([one.field], nargs=-1 if many else 1, **settings)
            )
        elif isinstance(how, Flag):
            yield taking(
                one.takes,
                click.Option([one.flag, one.field], help=how.help, **_flag(one, required)),
            )
    if figures := [
        f"[{one.field}={one.takes.en}]" for one in inputs if isinstance(one.how, Figure)
    ]:
        yield taking(
            takes.FIGURES, click.Argument(["figures"], nargs=-1, metavar=" ".join(figures))
        )


def _flag(one: Declared, required: bool) -> dict[str, Any]:
    if one.scalar is bool:
        return {"is_flag": True}
    settings = {"type": _type(one), "required": required, "metavar": _shown(one)}
    if one.is_list or one.is_pairs:
        return {**settings, "multiple": True}
    if one.how.bare is not None:
        return {
            **settings,
            "metavar": f"[{_shown(one)}]",
            "is_flag": False,
            "flag_value": one.how.bare,
        }
    return settings


def _shown(one: Declared) -> str | None:
    return one.how.shown or (None if one.how.choices else one.takes.en)


def _type(one: Declared) -> Any:
    if one.how.choices:
        return (SomeOf if one.is_list else OneOf)(one.how.choices)
    listed = one.is_list or (one.is_pairs and isinstance(one.how, Flag))
    if listed and one.how.between == ",":
        return NAMES
    return str if one.how.read or one.takes.role == "entry" else one.scalar


def _switch(flag: Flag) -> str:
    return flag.name[2:].replace("-", "_")


def values_of(inputs: Sequence[Declared], given: dict[str, Any], caller: Any) -> dict[str, Any]:
    """The action's fields, taken out of what click has read."""
    values = {}
    for one in inputs:
        if isinstance(how := one.how, Switches):
            switches = {_switch(flag): given.pop(_switch(flag)) for flag in how.flags}
            chosen = at_most_one(**switches, **{how.rival: given.get(how.rival)})
            if chosen in switches:
                values[one.field] = chosen.replace("_", "-")
        elif (typed := given.pop(one.field, ())) != ():
            is_entry = one.takes.role == "entry" and one.scalar is int
            values[one.field] = caller.campaign.entry(typed) if is_entry else _value(one, typed)
    figures = {
        one.field: [one.field, *one.how.french.split()]
        for one in inputs
        if isinstance(one.how, Figure)
    }
    for name, value in assignments(given.pop("figures", ())).items():
        values[pick(name, figures, say("There is no figure “{typed}”.", typed=name))] = value
    return values


def read_input(action: type[Action], field: str, typed: Sequence[str]) -> Any:
    """One input, from the words that would be typed for it."""
    return _value(next(one for one in inputs_of(action) if one.field == field), typed)


def _value(one: Declared, typed: Any) -> Any:
    how = one.how
    if isinstance(how, Flag) and (one.is_list or one.is_pairs):  # the flag may be repeated
        typed = tuple(
            word for some in typed for word in ([some] if isinstance(some, str) else some)
        )
    if one.is_pairs and get_origin(one.info.annotation) is tuple:
        model, parts = get_args(one.info.annotation)[0], ("field", "how", "value")
        return tuple(model(**dict(zip(parts, assignment(word), strict=True))) for word in typed)
    if one.is_pairs:
        whole = (
            word if "=" in word or how.bare is None else f"{word}={how.bare}" for word in typed
        )
        return {name: (how.read or str)(value) for name, value in assignments(whole).items()}
    if isinstance(how, Argument) and how.rest:
        return " ".join(typed).strip()
    if one.is_list and how.between != ",":
        return tuple(
            how.between.join([typed] if isinstance(typed, str) else typed).split(how.between)
        )
    return how.read(typed) if how.read else typed
