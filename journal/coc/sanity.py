"""S1, S2, S9 and S10: Sanity tests, and how much they cost."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from campaign_journal.journal.coc.checks import Test, able, actor, make, score_of
from campaign_journal.journal.coc.flags import Result, Summary
from campaign_journal.journal.coc.keys import BOUT_KIND, MONSTER
from campaign_journal.journal.coc.levels import Level
from campaign_journal.journal.coc.madness import MADNESS_DICE, lose_sanity
from campaign_journal.journal.coc.rolls import called
from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.dice import Sum, dice
from campaign_journal.journal.rules.events import Action, People, Prose, Title, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.outcome import Advice, Outcome
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import Said, Word, good, quiet, say

Reaction = Literal["jump", "scream", "move", "strike-out", "freeze"]
REACTIONS = {
    "jump": Word("jumps", "sursaute", "sursaut"),
    "scream": Word("screams", "hurle", "cri,crie"),
    "move": Word("moves without meaning to", "bouge sans le vouloir", "mouvement"),
    "strike-out": Word("strikes out", "frappe par réflexe", "coup"),
    "freeze": Word("freezes", "se fige"),
}


def read_loss(typed: str) -> tuple[Sum, Sum]:
    """`1/1D6`: the loss on a pass, and on a failure."""
    if typed.count("/") != 1:
        raise Refused(
            say("“{typed}” is not a Sanity loss.", typed=typed),
            say("Write the loss on a pass, then on a failure: 1/1d6."),
        )
    on_pass, on_failure = map(dice, typed.split("/"))
    return on_pass, on_failure


def sanity_test(
    table: Table,
    who: Character,
    loss: str,
    *,
    monster: str = "",
    mythos: bool = False,
    summary: bool = False,
    aplomb: bool = True,
    reaction: Said = "",
    result: Level | None = None,
) -> Test:
    on_pass, on_failure = read_loss(loss)
    test = make(table, Test(who, "san", score_of(table, who, "san"), "sanity", called=result))
    if reaction and not test.passed:
        table.add(reaction)
    thrown = on_pass if test.passed else on_failure
    room = _room_left(table, who, monster, on_failure.most)
    if test.result == Level.FUMBLE:
        points = thrown.most  # no die: the next one on the line is the INT test's
    elif room == 0 or who["phase"] == "bout":
        if thrown.sides:
            table.offered(thrown, "loss", who)  # it may have been thrown, though it cannot matter
        points = thrown.most
    else:
        points = table.amount(thrown, "loss", who)
    if who["phase"] != "bout" and points > 0:
        if aplomb and who["aplomb"] and room != 0:
            table.add(quiet("aplomb spares {n}", n=min(points, who["aplomb"])))
            points -= who["aplomb"]
        if room is not None and points > room:
            table.add(quiet("hardened to {monster}", monster=monster))
            points = room
        if monster and points > 0:
            table.change(who, MONSTER + fold(monster), points, "S2")
    lose_sanity(table, who, points, mythos=mythos, summary=summary)
    return test


def _room_left(table: Table, who: Character, monster: str, most: int) -> int | None:
    """S2: how much this kind of monster can still cost, if there is a limit."""
    if not monster:
        return None
    key = MONSTER + fold(monster)
    if table.option("monster-loss") == "rulebook":
        return max(0, most - int(who[key])) if key in who else None
    return 0 if key in who else None


LOSS = takes.Takes(
    "PASS/FAIL", "RÉUSSITE/ÉCHEC", "The loss on a success and on a failure.", "number"
)


class San(Action):
    kind = "coc.sanity-tested"
    verb = "san"
    usage = Usage(
        "",
        "A Sanity test.",
        'san odile 1/1d6 67,5 --source "the thing in the brine"',
        "san all 0/1d4 --dice odile=67,odile.loss=3,barnaby=12",
    )
    dice = ("check", "loss", *MADNESS_DICE)
    who: People
    loss: Annotated[Title, Argument(LOSS, before_dice=True)] = (
        ""  # by default, the `san-loss` on the monster's sheet
    )
    source: Annotated[Prose, Flag("--source", "What they saw.")] = ""
    monster: Annotated[
        Title, Flag("--monstre", "A kind of monster costs SAN only once.", takes.KIND)
    ] = ""
    mythos: Annotated[bool, Flag("--mythe", "Insanity from this teaches Cthulhu Mythos.")] = False
    summary: Summary = False
    reaction: Annotated[
        Reaction | None, Flag("--réaction", "What they do on a failure.", REACTIONS)
    ] = None
    result: Result = None

    def resolve(self, state: State) -> Self:
        people = state.find_all(self.who)
        if len(people) > 1:
            people = [who for who in people if not who["unconscious"]] or people
        loss, monster = self.loss, self.monster
        if not loss:
            creature = state.find(monster) if monster else None
            if not (creature and creature["san-loss"]):
                raise Refused(
                    say("The Sanity loss is missing."),
                    say("Give it, as in 1/1d6, or name a --monster whose sheet has a san-loss."),
                )
            # Ghoul 1 and Ghoul 2 are one kind.
            loss, monster = creature["san-loss"], creature["name"].rstrip("0123456789 ") or monster
        loss = "/".join(side.expression for side in read_loss(loss))
        return self.but(who=tuple(who.id for who in people), loss=loss, monster=monster)

    def apply(self, table: Table) -> None:
        for who in table.members(self.who):
            with table.apart():
                sanity_test(
                    table,
                    able(table, who),
                    self.loss,
                    monster=self.monster,
                    mythos=self.mythos,
                    summary=self.summary,
                    reaction=REACTIONS[self.reaction] if self.reaction else "",
                    result=called(self.result),
                )

    def cause(self) -> Said:
        return self.source or self.monster

    def advice(self, state: State, outcome: Outcome) -> Iterator[Advice]:
        for effect in outcome.effects:
            who = state.characters.get(effect.who)
            if who and effect.field == BOUT_KIND and effect.new and effect.new[1] >= 9:
                verb = "phobia" if effect.new[1] == 9 else "mania"
                yield Advice(say("Put it on the sheet"), step(verb, who=who, text=...))


class Reality(Action):
    """S9."""

    kind = "coc.reality-checked"
    verb = "reality"
    usage = Usage("réalité", "A reality check.", "reality odile 42")
    dice = San.dice
    who: Who
    summary: Summary = False
    result: Result = None

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        if sanity_test(table, who, "0/1", summary=self.summary, result=called(self.result)).passed:
            table.add(good("sees through the delusion"))

    def cause(self) -> Said:
        return say("reality check")
