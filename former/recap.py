"""Turns of phrase that recaps had in release 0.1.0. Each now gives the plain sentence."""

from campaign_journal.journal.rules.outcome import Verdict
from campaign_journal.journal.words import Name, Said, joined
from campaign_journal.projections.recap.attempts import attempt
from campaign_journal.projections.recap.goals import read_goal
from campaign_journal.projections.recap.prose import Voice, listed

FOLDED = 3


def likewise(who: Name, test: Verdict, rescue: Said) -> Said:
    return attempt(Voice(), who, test.word, "pass" if test.passed else "fail", "", rescue)


def discovery(voice: Voice, who: Name, aim: str) -> Said:
    return attempt(voice, who, "", "pass", aim, "") if read_goal(aim) else joined([who, aim], ": ")


def successes(deeds: list[tuple[Name, str]]) -> Said:
    return listed(discovery(Voice(), who, aim) for who, aim in deeds)
