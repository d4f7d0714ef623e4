"""A test with its goal, as one sentence."""

from typing import Literal

from campaign_journal.journal.rules.outcome import Verdict
from campaign_journal.journal.words import Name, Said, Text, joined, say
from campaign_journal.projections.recap.prose import Voice, form_of, listed, noun, with_aside
from campaign_journal.projections.recap.witness import Beat

Grade = Literal["triumph", "ease", "pass", "fail", "disaster"]


def attempt(voice: Voice, who: Name, skill: Said, grade: Grade, goal: str, rescue: Said) -> Said:
    form, words = form_of(goal)
    if rescue and grade in ("ease", "pass"):
        grade = "pass"
    if form == "to do":
        ways, aside = _to_do(who, noun(words))[grade], ""
    elif form == "doing":
        ways, aside = _doing(who, words)[grade], ""
    else:
        ways, aside = _plain(who, noun(skill))[grade], words
    said = with_aside(voice.vary(*ways), aside)
    return joined([said, rescue]) if rescue else said


def likewise(who: Name, test: Verdict, rescue: Said) -> Said:
    """The goal and the result of the sentence before, for someone else."""
    said = (
        say("{who} did the same", who=who) if test.passed else say("{who} did no better", who=who)
    )
    return joined([said, rescue]) if rescue else said


def together(beat: Beat, tests: list[Verdict]) -> Said:
    """One goal for several, who each roll, or let one roll for them all."""
    party = beat.everyone and len(beat.cast) > 2
    names = say("the companions") if party else listed(person.name for person in beat.cast)
    passed = [beat.people[test.who].name for test in tests if test.passed]
    if beat.given("lowest"):
        end = (
            say("fortune smiled on {names}", names=names)
            if passed
            else say("fortune frowned on {names}", names=names)
        )
    elif len(passed) == len(tests):
        end = say("everyone came through") if party else say("{names} came through", names=names)
    elif len(passed) == 1:
        end = say("only {who} succeeded", who=passed[0])
    elif passed:
        end = say("only {names} succeeded", names=listed(passed))
    else:
        end = say("nobody succeeded") if party else say("{names} fell short", names=names)
    form, goal = form_of(beat.goal)
    if form == "to do":
        return say("When the time came to {goal}, {end}", goal=noun(goal), end=end)
    if form == "doing":
        return say("When it came to {goal}, {end}", goal=goal, end=end)
    return say(
        "In a test of {skill} ({goal}), {end}", skill=noun(tests[0].word), goal=goal, end=end
    )


def successes(deeds: list[tuple[Name, str]]) -> Said:
    """Several plain successes whose goals have one form, with the verb said once."""
    parts: list[Said] = []
    for n, (who, aim) in enumerate(deeds):
        form, words = form_of(aim)
        both = {"who": who, "goal": noun(words)}
        if form == "to do":
            ways = (
                say("{who} managed to {goal}", **both),
                say("{who} to {goal}", **both),
                say("to {goal}", **both),
            )
        else:
            ways = (
                say("{who} succeeded in {goal}", **both),
                say("{who} in {goal}", **both),
                say("in {goal}", **both),
            )
        parts.append(ways[0 if not n else 1 + (who == deeds[n - 1][0])])
    return listed(parts)


def discovery(voice: Voice, who: Name, aim: str) -> Said:
    """A success that brought a clue."""
    found = voice.vary(
        say("{who} made a discovery", who=who),
        say("{who} hit on something", who=who),
        say("{who} learned something new", who=who),
    )
    form, goal = form_of(aim)
    start = with_aside(found, goal)
    if form == "to do":
        start = say("Setting out to {goal}, {news}", goal=noun(goal), news=found)
    elif form == "doing":
        start = say("While {goal}, {news}", goal=goal, news=found)
    return start


def _to_do(who: Name, goal: Name) -> dict[Grade, list[Text]]:
    both = {"who": who, "goal": goal}
    return {
        "triumph": [
            say("{who} set out to {goal}, and could not have done it better", **both),
            say("In a stroke of brilliance, {who} managed to {goal}", **both),
        ],
        "ease": [
            say("It took {who} no effort to {goal}", **both),
            say("{who} managed to {goal} with ease", **both),
        ],
        "pass": [
            say("{who} managed to {goal}", **both),
            say("{who} found a way to {goal}", **both),
            say("{who} was able to {goal}", **both),
        ],
        "fail": [
            say("{who} tried in vain to {goal}", **both),
            say("{who} failed to {goal}", **both),
            say("{who} could not {goal}", **both),
        ],
        "disaster": [
            say("{who} tried to {goal}, and it went horribly wrong", **both),
            say("An attempt by {who} to {goal} ended in disaster", **both),
        ],
    }


def _doing(who: Name, goal: str) -> dict[Grade, list[Text]]:
    both = {"who": who, "goal": goal}
    return {
        "triumph": [
            say("{who} worked wonders {goal}", **both),
            say("{who} did a masterly job of {goal}", **both),
        ],
        "ease": [
            say("{who} made short work of {goal}", **both),
            say("{who} had no trouble {goal}", **both),
        ],
        "pass": [
            say("{who} succeeded in {goal}", **both),
            say("{who} made a good job of {goal}", **both),
            say("{who} did well {goal}", **both),
        ],
        "fail": [
            say("{who} had no luck {goal}", **both),
            say("{who} did not succeed in {goal}", **both),
            say("{who} fell short when it came to {goal}", **both),
        ],
        "disaster": [
            say("{who} made a terrible mess of {goal}", **both),
            say("{who} came to grief {goal}", **both),
        ],
    }


def _plain(who: Name, skill: Name) -> dict[Grade, list[Text]]:
    both = {"who": who, "skill": skill}
    return {
        "triumph": [
            say("{who} gave a dazzling display of {skill}", **both),
            say("{who} was inspired in a test of {skill}", **both),
        ],
        "ease": [
            say("{who} sailed through a test of {skill}", **both),
            say("{who} made light of a test of {skill}", **both),
        ],
        "pass": [
            say("{who} passed a test of {skill}", **both),
            say("{who} came through a test of {skill}", **both),
        ],
        "fail": [
            say("{who} failed a test of {skill}", **both),
            say("{who} fell short in a test of {skill}", **both),
        ],
        "disaster": [
            say("{who} botched a test of {skill}", **both),
            say("A test of {skill} went badly wrong for {who}", **both),
        ],
    }
