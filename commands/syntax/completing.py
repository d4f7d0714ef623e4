"""What may come next on a line, for the prompt and for shells. It knows no game."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import click

from campaign_journal.commands import menu
from campaign_journal.commands.spec.command import Command, Family, translated
from campaign_journal.commands.spec.kit import NAMES, OneOf
from campaign_journal.commands.spec.params import takes_of
from campaign_journal.commands.syntax import shorthand
from campaign_journal.commands.syntax.position import Position, listings, locate
from campaign_journal.journal.rules.fields import YES_OR_NO, Field
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.takes import TARGET
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, Word, language, say
from campaign_journal.projections.status import at_the_table

ALL = Word("all", "tous")
LAST = Word("last", "dernier")
# Whatever a user has called something, what is inserted for it means nothing to a shell.
_INERT = re.compile(r"[\w.,:=+/@-]+")


class Candidate(NamedTuple):
    spellings: Sequence[str]  # as each is typed; the first is the one to offer
    label: str = ""  # how it is listed, if not as it is typed
    meaning: str = ""


class Offer(NamedTuple):
    text: str  # takes the place of the word that is being typed
    label: str
    meaning: str


def offers(state: State | None, words: Sequence[str], typed: str) -> list[Offer]:
    """What `typed` may become, after these words."""
    system = state.game.key if state else ""
    if words and fold(words[0]) in menu.HELP:
        return narrow(_commands(system), typed) if len(words) == 1 else []
    position = locate(system, words)
    if position is None:
        return []
    if position.command is None:
        return narrow(_commands(system, recording=position.inner), typed)
    if isinstance(position.command, Family):
        return narrow(_subcommands(position.command), typed)
    if typed.startswith("-"):
        return flag_offers(position.command, typed, {param for param, _ in position.given})
    return _values(state, position, typed)


def prompt_offers(state: State, words: Sequence[str], typed: str) -> list[Offer]:
    """As `offers`, with the short forms and the prompt's own commands."""
    if not words:
        own = [_spoken("help", menu.HELP[1:]), _spoken("quit", shorthand.QUIT[2:])]
        commands = [one for one in _commands(state.game.key) if "play" not in one.spellings]
        people = _listed(_people(state, several=True), typed, ",")
        return people + (narrow([*commands, *own], typed) if typed else [])
    if len(words) == 1 and shorthand.names_someone(state, words[0]):
        named = narrow(_commands(state.game.key), typed) if typed else []
        theirs = [one for one in named if _takes_who_first(state, one.text)]
        skills = offers(state, ["roll", words[0]], typed)
        return skills + [one for one in theirs if one.text not in {s.text for s in skills}]
    return offers(state, shorthand.expand(state, words), typed)


def narrow(candidates: Iterable[Candidate], typed: str, before: str = "") -> list[Offer]:
    """Those that begin as typed, then those with such a word, then other spellings of either."""
    wanted = fold(typed.strip("\"'«“ "))
    inside = re.compile("-" + "[^-]*-".join(map(re.escape, wanted.split("-"))))
    ranked = []
    for spellings, label, meaning in candidates:
        ranks = [
            ((fold(one) != wanted, n > 0, not fold(one).startswith(wanted)), n)
            for n, one in enumerate(spellings)
            if inside.search(f"-{fold(one)}") and _INERT.fullmatch(before + one)
        ]
        if ranks:
            rank, n = min(ranks)
            ranked.append((rank, Offer(before + spellings[n], label or spellings[n], meaning)))
    return list(dict.fromkeys(offer for _, offer in sorted(ranked, key=lambda pair: pair[0])))


def flag_offers(command: Command, typed: str, used: Iterable[click.Parameter] = ()) -> list[Offer]:
    spent = {param for param in used if not param.multiple}
    flags = (
        _spoken(name, command.flags.spellings[name][1:], translated(option.help or ""))
        for name, option in command.flags.options.items()
        if name.startswith("--") and name != "--help" and not (option.hidden or option in spent)
    )
    return narrow(flags, typed.lstrip("-"))


def kind_of(param: click.Parameter | None) -> str:
    return takes_of(param).role


def _spoken(english: str, french: Sequence[str], meaning: str = "") -> Candidate:
    names = [*french[:1], english, *french[1:]] if language() == "fr" else [english, *french]
    return Candidate(names, "", meaning)


def _named(name: Said, meaning: str = "", after: str = "") -> Candidate:
    others = name.spellings if isinstance(name, Word) else []
    return Candidate([fold(one) + after for one in (str(name), *others)], str(name), meaning)


def _commands(system: str, *, recording: bool = False) -> Iterator[Candidate]:
    for listing in listings(system):
        if not recording or listing.load().records:
            yield _spoken(listing.name, listing.aliases.split(), translated(listing.summary))


def _subcommands(family: Family) -> Iterator[Candidate]:
    for name, command in family.commands.items():
        yield _spoken(name, family.french.get(name, "").split(), translated(command.help or ""))


def _takes_who_first(state: State, command: str) -> bool:
    position = locate(state.game.key, [command])
    return position is not None and kind_of(position.param) == "who"


def _listed(candidates: Iterable[Candidate], typed: str, between: str) -> list[Offer]:
    """The last of a list such as `odile,barn`, without those that it already holds."""
    before, mark, last = typed.rpartition(between)
    taken = set(map(fold, before.split(between)))
    return narrow((one for one in candidates if one.spellings[0] not in taken), last, before + mark)


def _values(state: State | None, position: Position, typed: str) -> list[Offer]:
    param = position.param
    if param is None:
        return []
    if isinstance(param.type, OneOf):
        choices = param.type.choices.items()
        return _listed((_spoken(key, [fold(word.fr)]) for key, word in choices), typed, ",")
    if isinstance(param.type, click.Choice):
        return narrow((Candidate([str(one)]) for one in param.type.choices), typed)
    if state is None:
        return []
    kind, who = kind_of(param), _owner(state, position)
    verb = position.command.name if position.command else ""
    if kind == "who":
        return _listed(_people(state, param.type is NAMES), typed, ",")
    if kind == "skill":
        return _listed(_fields(state, who, skills=True), typed, "+")
    if kind == "entry":
        return narrow(_entries(state, verb or ""), typed)
    if kind == "dice":
        return _listed(_dice(state, position), typed, ",") if typed[-1:].isalpha() else []
    if kind == "option":
        return _assignments(state.game.options, typed)
    if kind == "field" and "=" in (param.metavar or ""):
        keys = state.game.spellings(state, who) if who else state.game.fields
        return _assignments({key: state.game.field(state, key) for key in keys}, typed)
    if kind == "field":
        return narrow(_fields(state, who, skills=False), typed)
    if kind == "figure":
        return []
    names = state.game.named(state, who, kind or verb or "")
    return _listed(map(_named, names), typed, ",")


def _owner(state: State, position: Position) -> Character | None:
    """Whose skills and things come next: the last one named, unless they are a target."""
    named = [
        word
        for param, word in position.given
        if isinstance(param, click.Argument)
        and kind_of(param) == "who"
        and takes_of(param) != TARGET
    ]
    theirs = isinstance(position.param, click.Argument) and kind_of(position.param) != "item"
    return shorthand.subject(state, named[-1 if theirs else 0]) if named else None


def _people(state: State, several: bool) -> Iterator[Candidate]:
    """Those in play first; then the latest to have entered the story."""
    present = [who for who in at_the_table(state) if not who["dead"]]
    for who in {one.id: one for one in (*present, *reversed(state.characters.values()))}.values():
        yield Candidate([who.handle], who["name"])
    if several and state.party:
        yield _named(ALL)


def _fields(state: State, who: Character | None, *, skills: bool) -> list[Candidate]:
    """With their scores: the character's own first, the best of them at the head."""
    if who is None:
        return [_named(one.word) for one in state.game.fields.values() if one.skill or not skills]
    ranked = []
    for key in (shorthand.scores if skills else state.game.spellings)(state, who):
        field, value = state.field(who, key), state.value(who, key)
        named = _named(field.word, "" if value is None else str(field.show(value)))
        best = -value if skills and field.skill and isinstance(value, int) else 0
        ranked.append(((key not in who, field.skill != skills, best), named))
    return [candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0])]


def _assignments(fields: Mapping[str, Field], typed: str) -> list[Offer]:
    name, equals, value = typed.partition("=")
    if not equals:
        names = (
            Candidate([f"{key}=", *_named(field.word, after="=").spellings])
            if language() == "en" or " " in str(field.word)
            else _named(field.word, after="=")
            for key, field in fields.items()
            if field.settable
        )
        return narrow(names, typed)
    for field in fields.values():
        if fold(name) in map(fold, field.spellings):
            choices = YES_OR_NO if field.kind == "flag" else field.choices
            values = (_spoken(key, [fold(word.fr)]) for key, word in choices.items() if key)
            return narrow(values, value, name + equals)
    return []


def _entries(state: State, verb: str) -> Iterator[Candidate]:
    kind = {"settle": "owed", "stand": "conflict"}.get(verb)
    for trouble in state.troubles.values():
        if kind in (None, trouble.kind):
            yield Candidate([str(trouble.entry)], "", str(trouble.cause))
    yield _named(LAST)
    for label, entry in reversed(state.labels.items()):
        yield Candidate([label], "", str(say("entry {entry}", entry=entry)))


def _dice(state: State, position: Position) -> Iterator[Candidate]:
    """The names of the command's dice; of any of the game's for a correction."""
    names = position.command.dice if position.command else ()
    for name in names or state.game.dice:
        yield Candidate([f"{name}="], "", str(state.game.dice.get(name, "")))
