"""From sentences to a paragraph: short ones are paired, and a name is not said twice running."""

from dataclasses import replace
from itertools import groupby

from campaign_journal.journal.words import Name, say
from campaign_journal.projections.recap.attempts import successes
from campaign_journal.projections.recap.prose import Passage, Voice, form_of, listed, sentence

FOLDED = 3
SHORT = 170  # characters, for two sentences made one


def weave(passages: list[Passage]) -> str:
    voice, passages = Voice(), _delayed(alike_together(_folded(passages)))
    sentences: list[str] = []
    paired = False
    named: list[Name] = []  # the subjects that the last sentence names
    for n, told in enumerate(passages):
        before, after = passages[n - 1] if n else None, passages[n + 1 : n + 2]
        same = bool(before and before.subject and before.people == told.people)
        # Someone's first sentence had better go with their own second one.
        waits = not same and any(one.people == told.people for one in after)
        pair = (
            _paired(voice, sentences[-1], before, told)
            if before and not (paired or waits)
            else None
        )
        if pair:
            sentences[-1] = pair
            named += [told.subject] if told.subject and not same else []
        else:
            clear = (
                same and told.subject and [one.sex for one in named].count(told.subject.sex) == 1
            )
            pronoun = _by_pronoun(told) if clear else None
            sentences.append(pronoun or told.text)
            named = [told.subject] if told.subject and not pronoun else []
        paired = bool(pair)
    return " ".join(sentences)


def alike_together(passages: list[Passage]) -> list[Passage]:
    """The same news of several characters in a row, told once."""
    merged = []
    for news, group in groupby(passages, lambda told: predicate(told) or id(told)):
        first, *others = alike = list(group)
        if others and len({told.people for told in alike}) == len(alike) and "," not in str(news):
            names = listed(told.subject or "" for told in others)
            start, *cause = first.text.partition(
                str(say("{news} The cause: {cause}", news="", cause=""))
            )
            both = {"news": start.rstrip("."), "names": names}
            said = say("{news}, as did {names}", **both)
            if str(news).startswith("was "):
                said = say("{news}, and {names} too", **both)
            text = sentence(said) + "".join(cause)
            people = tuple(who for told in alike for who in told.people)
            alike = [replace(alike[-1], text=text, people=people, subject=None, headline="")]
        merged += alike
    return merged


def _folded(passages: list[Passage]) -> list[Passage]:
    """Plain successes in a row take one sentence."""
    merged = []
    for form, group in groupby(passages, lambda told: told.subject and form_of(told.aim)[0]):
        run = list(group)
        for start in range(0, len(run), FOLDED):
            first, *others = some = run[start : start + FOLDED]
            if others and form in ("to do", "doing"):
                text = sentence(successes([(told.subject or Name(""), told.aim) for told in some]))
                people = tuple(dict.fromkeys(who for told in some for who in told.people))
                subject = first.subject if len(people) == 1 else None
                some = [replace(first, text=text, people=people, subject=subject)]
            merged += some
    return merged


def _delayed(passages: list[Passage]) -> list[Passage]:
    """`A week later,` joins the sentence that follows."""
    merged: list[Passage] = []
    for told in passages:
        if merged and merged[-1].delay and predicate(told):
            later = say("{span} later, {news}", span=merged.pop().delay, news=told.text)
            told = replace(told, text=sentence(later))
        merged.append(told)
    return merged


def predicate(told: Passage) -> str | None:
    """The sentence without the name that begins it."""
    if told.subject and told.text.startswith(f"{told.subject} "):
        return told.text.removeprefix(f"{told.subject} ")
    return None


def _paired(voice: Voice, said: str, first: Passage, second: Passage) -> str | None:
    rest = predicate(second)
    simple = said.endswith(".") and not {",", ":"} & {*said} and predicate(first)
    if not (simple and rest and len(said + rest) < SHORT):
        return None
    start, contrast = said.removesuffix("."), first.mood * second.mood < 0
    if first.people == second.people:
        if contrast:
            return str(say("{start}, but {end}", start=start, end=rest))
        return str(say("{start}, then {end}", start=start, end=rest))
    if not (first.mood and second.mood) or "," in rest:
        return None
    if contrast:
        return str(say("{start}, but {end}", start=start, end=second.text))
    both = {"start": start, "end": second.text}
    return str(voice.vary(say("{start}, and {end}", **both), say("{start}, while {end}", **both)))


def _by_pronoun(told: Passage) -> str | None:
    rest = predicate(told)
    ways = {"f": say("She {rest}", rest=rest), "m": say("He {rest}", rest=rest)}
    return (
        str(ways[told.subject.sex]) if rest and told.subject and told.subject.sex in ways else None
    )
