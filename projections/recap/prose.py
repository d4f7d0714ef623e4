"""The craft of a sentence: lists, variety, and fitting a game master's own words into ours."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from campaign_journal.journal.rules.clock import DAY
from campaign_journal.journal.words import Name, Said, Text, counted, joined, language, say

# How much a thing matters to the story, in any game.
DEATH, RUIN, MADNESS, WOUND, DEFEAT, CLUE, BACKFIRE = 100, 90, 80, 70, 65, 60, 55
NOTABLE, TURN, DEED, DETAIL = 40, 30, 20, 5

Kind = Literal["prose", "note", "clue", "lead", "quote", "fight", "chase"]


class Clause(NamedTuple):
    """What a character did or underwent, without its subject: `took a major wound`."""

    text: Said
    weight: int = DETAIL


@dataclass(slots=True)
class Passage:
    """A sentence or two of the story."""

    text: str
    weight: int
    people: tuple[str, ...]  # whose story it is part of; empty for everyone's
    headline: str = ""  # how to say it away from its scene, if not in the same words
    kind: Kind = "prose"
    subject: Name | None = None  # the one character that it is about
    aim: str = ""  # the goal, if all that it says is that this was reached
    delay: str = ""  # all that it says is that this much time went by
    turns: bool = False  # it brings in something new, and may well begin a paragraph
    mood: int = 0  # 1 for a success and −1 for a failure, which call for `then` or `but`


class Voice:
    """Takes each way of saying a thing in turn, so the same story always gets the same words."""

    def __init__(self, start: int = 0) -> None:
        self._start = start
        self._turns: Counter[str] = Counter()

    def vary(self, *ways: Text) -> Text:
        turn = self._start + self._turns[ways[0].message]
        self._turns[ways[0].message] += 1
        return ways[turn % len(ways)]


def listed(parts: Iterable[Said]) -> Said:
    """`a, b and c`."""
    *others, last = list(parts) or [""]
    return say("{first} and {last}", first=joined(others), last=last) if others else last


def closed(text: str) -> str:
    """With a full stop, unless it has one."""
    return text if re.search(r"[.!?…]\W{0,3}\Z(?<!\))", text) else f"{text}."


def sentence(said: Said, aside: Said = "") -> str:
    text = str(with_aside(said, aside)).strip()
    return closed(text[:1].upper() + text[1:])


def with_aside(said: Said, aside: Said) -> Said:
    """Brackets take any words, whatever their grammar."""
    return joined([said, " (", aside, ")"], "") if aside else said


def about(who: Said, clauses: Iterable[Clause]) -> Said:
    return joined([who, listed(clause.text for clause in clauses)], " ")


def noun(said: Said) -> Name:
    """Lets French write `{skill:de}` for `d’Esquive` or `de Grimper`."""
    return Name(str(said))


def span(minutes: int, months: int = 0) -> Said:
    """A long time, as it is told: to the day."""
    days = minutes // DAY
    parts = [
        counted("a year", "{n} years", months // 12),
        counted("a month", "{n} months", months % 12),
        counted("a week", "{n} weeks", 0 if days % 7 else days // 7),
        counted("a day", "{n} days", days if days % 7 else 0),
    ]
    return listed(part for part in parts if part.values["n"])


def times(count: int) -> Said:
    return {1: say("once"), 2: say("twice"), 3: say("three times")}.get(count) or say(
        "{n} times", n=count
    )


def the(thing: str) -> Said | None:
    """A possession as it reads in a sentence, if its article can be told."""
    if form_of(thing)[0] == "thing":
        return thing
    if language() != "en":
        return None
    return thing if re.match(r"\w+['’]s ", thing) else f"the {thing}"


Form = Literal["to do", "doing", "thing", ""]
_DETERMINER = "(?:the|an?|his|her|their|its|some|every)"
_FORMS: dict[str, list[tuple[Form, str]]] = {
    "en": [
        ("to do", rf"(?:trying )?to (?!{_DETERMINER} )((?-i:[a-z]).*)"),
        (
            "doing",
            r"(?!(?:\w*thing|[kr]ing|wing|s[pt]ring|during|morning|evening|ceiling)\b)"
            r"((?-i:[a-z])+ing\b(?! of\b).*)",
        ),
        ("thing", rf"({_DETERMINER} .*)"),
        (
            "to do",
            r"(?!(?:[a-z]+(?:[^s]s|[^e]ed)|in|on|at|to|of|by|for|from|with|under|behind|after|before"
            r"|against|over|into|about|through|across|up|down|inside|outside|near|during|as|is|if)\b)"
            rf"((?-i:[a-z])+ {_DETERMINER} .*)",
        ),
    ],
    "fr": [
        ("doing", r"(en (?:se |s[’'])?\w+ant\b.*)"),
        ("thing", r"((?:(?:le|la|les|une?|des|son|sa|ses|ce|cet|cette|ces) |l[’']).*)"),
        (
            "to do",
            r"(?:pour )?(?!(?:contre|entre|notre|votre|leur|hier|premier|dernier|derrière|lettre"
            r"|livre|ombre|chambre|fenêtre|grenier|escalier|couloir|miroir|manoir|soir|tir|monstre"
            r"|cadavre|meurtre|danger|cahier|dossier|papier|coffre|registre|rencontre|\w+[uèoar]re"
            r"(?<!boire)(?<!croire)(?<!conclure))\b)"
            r"((?:ne pas )?(?:se |s[’'])?(?-i:[a-zà-ÿ])+(?:er|ir|re)\b.*)",
        ),
    ],
}


def because(said: Said, cause: str) -> str:
    """To be read aloud, and so without brackets. `the floor gives way` is no noun."""
    form, words = form_of(cause)
    if form == "doing":
        return sentence(say("{news} while {goal}", news=said, goal=words))
    if form == "to do":
        return sentence(say("{news} while trying to {goal}", news=said, goal=noun(words)))
    if form == "thing" and language() == "en" and not re.search(r" \w+ .*(?:s|ed)\b", words):
        return sentence(f"{said} because of {words}")
    return sentence(
        say("{news} The cause: {cause}", news=sentence(said), cause=words) if words else said
    )


def is_predicate(words: str) -> bool:
    """Whether some words go on from a name, as `bars the door` does."""
    verb = r"[a-z]+(?:[^s]s|sses|ed)\b" if language() == "en" else r"(?:se |s[’'])?[a-zà-ÿ]+[etd]\b"
    return not form_of(words)[0] and bool(re.match(verb, words))


def form_of(goal: str) -> tuple[Form, str]:
    """Whether a goal reads `pick the lock`, `picking the lock` or `the lock`, and its words.

    It has no form when that is unsure, and then belongs in brackets.
    """
    words = " ".join(goal.split()).rstrip(".")
    for form, pattern in _FORMS.get(language(), ()):
        if found := re.fullmatch(pattern, words, re.IGNORECASE):
            return form, found[1]
    return "", words
