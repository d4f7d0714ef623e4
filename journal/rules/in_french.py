"""A recorded command, word for word in French, for the reports that quote one."""

import re
from collections.abc import Iterable, Iterator

from campaign_journal.journal.rules.events import Action
from campaign_journal.journal.rules.inputs import Declared, Figure, Flag, Switches, inputs_of
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.text.names import as_one_word
from campaign_journal.journal.text.quoting import pasteable
from campaign_journal.journal.words import Word, speaking


def quoted(state: State, action: Action, words: Iterable[str]) -> Word:
    """Some words of an action's command. Names and users' text are the same in both languages."""
    french = {"--dice": "--dés", **dict(_verb(action))}
    for one in inputs_of(type(action)):
        french.update(_input(state, one, getattr(action, one.field)))
    words = list(words)
    return Word(pasteable(*words), pasteable(*(_word(word, french) for word in words)))


def _word(word: str, french: dict[str, str]) -> str:
    if (pair := re.fullmatch(r"(.+?)([+-]?=.*)", word)) and f"{pair[1]}=" in french:
        return french[f"{pair[1]}="] + pair[2]
    return french.get(word, word)


def _first(spellings: str, english: str) -> str:
    return (spellings or english).split()[0]


def _verb(action: Action) -> Iterator[tuple[str, str]]:
    if usage := action.usage:
        *head, last = action.verb.split()
        yield last, _first(usage.also.get(action.verb, usage).french, last)
        if head and usage.family:
            yield head[0], _first(usage.family.french, head[0])


def _input(state: State, one: Declared, value: object) -> Iterator[tuple[str, str]]:
    how = one.how
    if isinstance(how, Switches):
        yield from ((flag.name, _first(flag.french, flag.name)) for flag in how.flags)
    elif isinstance(how, Figure):
        yield f"{one.field}=", _first(how.french, one.field)
    elif isinstance(how, Flag):
        yield one.flag, _first(how.french, one.flag)
    if isinstance(value, str) and value in how.choices:
        yield value, as_one_word(how.choices[value].fr)
    elif one.takes.role == "die" and isinstance(die := state.game.die_name(str(value)), Word):
        yield die.en, die.fr
    elif one.takes.role == "figure":
        figures = state.game.named(state, None, "figure")
        yield from ((f"{w.en}=", as_one_word(w.fr)) for w in figures if isinstance(w, Word))
    elif one.takes.role in ("field", "skill", "attribute"):
        given = value if isinstance(value, tuple | dict) else [value] if value else []
        for key in (str(getattr(item, "field", item)) for item in given):
            if ":" not in key:
                with speaking("fr"):
                    name = as_one_word(state.game.field(state, key).word)
                yield key + "=" * one.is_pairs, name
