"""S6-S8: what follows a bout: its end, phobias and manias, sleep and treatment."""

from typing import Annotated, Literal, Self

from pydantic import Field

from campaign_journal.journal.coc.checks import Test, able, actor, make, score_of
from campaign_journal.journal.coc.keys import CARED_AT, TREATED
from campaign_journal.journal.coc.levels import percentile
from campaign_journal.journal.coc.madness import (
    MANIA,
    PHOBIA,
    end_bout,
    enter_phase,
    new_day,
    recover,
    regain_sanity,
    set_back,
    sleep,
)
from campaign_journal.journal.coc.tables import Rows, adopted, read_chart
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.dice import dice
from campaign_journal.journal.rules.events import Action, People, Prose, Who
from campaign_journal.journal.rules.inputs import Argument, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.words import (
    Word,
    bad,
    good,
    joined,
    quiet,
    say,
)


class EndBout(Action):
    kind = "coc.bout-ended"
    verb = "bout"
    usage = Usage("crise", "End a bout of madness.", "bout odile end")
    who: People
    end: Annotated[
        Literal["end"], Argument({"end": Word("end", "fin")}, "That the bout ends.", required=True)
    ] = "end"

    def apply(self, table: Table) -> None:
        people = list(table.living(self.who))
        seized = [who for who in people if who["phase"] == "bout"]
        if not seized:
            names = joined(who.name for who in people)
            table.forbid(say("No bout of madness is under way for {who}.", who=names), "S6")
        for who in seized or people:
            end_bout(table, who)


class _Affliction(Action):
    """S7: a 1D100 number, the Keeper's words, or both."""

    dice = ("check",)
    who: Who
    text: Annotated[Prose, Argument(takes.TEXT)] = Field(default="", max_length=200)
    rows: Rows = ""

    def resolve(self, state: State) -> Self:
        rows = self.rows or adopted(state, f"{self.verb}s")
        if rows and self.text.isdecimal():  # `phobia odile 2`: the die, at the end of the line
            return super().resolve(state).but(text=read_chart(rows).row(int(self.text)), rows="")
        rows = "" if self.text else rows
        return super().resolve(state).but(rows=rows and str(read_chart(rows)))

    def apply(self, table: Table) -> None:
        who, key = actor(table, self.who, awake=False), f"{self.verb}s"
        word, text = PHOBIA if self.verb == "phobia" else MANIA, self.text
        if self.rows:
            number, text = None, read_chart(self.rows).throw(table, "check", who, word)[1]
        elif text:
            number = table.offered(percentile(0), "check", who)
        else:
            number = table.roll(percentile(0), "check", who, purpose=word)
        new = " ".join(filter(None, [text, f"({number})" if number else ""]))
        table.adjust(who, key, lambda held: f"{held}; {new}" if held else new, "S7")
        table.tell(who, who.name, bad("new {what}: {text}", what=word, text=new))


class Phobia(_Affliction):
    kind = "coc.phobia-gained"
    verb = "phobia"
    usage = Usage(
        "phobie",
        "Put a phobia on the sheet.",
        'phobia odile "deep water"',
        more="Give the Keeper’s words, a 1D100 number as its die, or both.",
    )


class Mania(_Affliction):
    kind = "coc.mania-gained"
    verb = "mania"
    usage = Usage(
        "manie",
        "Put a mania on the sheet.",
        'mania odile "counting steps"',
        more="Give the Keeper’s words, a 1D100 number as its die, or both.",
    )


class Sleep(Action):
    """A night's sleep. It does not move the clock, which the whole party shares."""

    kind = "coc.slept"
    verb = "sleep"
    usage = Usage(
        "dormir",
        "A night’s sleep.",
        "sleep all",
        more="It does not move the clock: use time for that.",
    )
    who: People

    def apply(self, table: Table) -> None:
        for who in table.members(self.who):
            able(table, who, awake=False)
            table.tell(who, who.name, say("sleeps"))
            tally = who["san-today"]
            sleep(table, who)
            if tally:
                table.add(quiet("the day’s SAN tally starts again"))


PLACES = {
    "home": Word("home", "domicile", "maison"),
    "institution": Word("institution", "institution", "asile"),
}


class Treat(Action):
    """S8: a month of treatment."""

    kind = "coc.treated"
    verb = "treat"
    usage = Usage(
        "traiter",
        "A month of treatment for indefinite insanity.",
        "treat odile home --dice 40,2,35",
        more="It does not move the clock: use time for that.",
    )
    dice = ("care", "gain", "loss", "check")
    who: Who
    place: Annotated[Literal["home", "institution"], Argument(PLACES, "Where they are treated.")]

    def apply(self, table: Table) -> None:
        who = actor(table, self.who, awake=False)
        begin_treatment(table, who, self.place)
        month_of_care(table, who, self.place)


def begin_treatment(table: Table, who: Character, place: str) -> None:
    score_of(table, who, "san")
    if who["insanity"] != "indefinite":
        table.forbid(
            say("Treatment is for indefinite insanity, which {who} does not have.", who=who.name),
            "S8",
            say("Temporary insanity ends with sleep; permanent insanity never does."),
        )
    else:
        table.set(who, TREATED, True)
        table.set(who, CARED_AT, place)
        enter_phase(table, who, "treatment", "S8")


def month_of_care(table: Table, who: Character, place: str) -> None:
    at_home = place == "home"
    new_day(table, who)
    table.tell(
        who,
        who.name,
        say("a month of care at home") if at_home else say("a month in an institution"),
    )
    care = table.roll(percentile(0), "care", who)
    table.add(say("rolled {n}", n=care))
    if care >= 96:
        set_back(table, who, table.roll(dice("1d6"), "loss", who), "S8")
    elif care > (95 if at_home else 50):
        table.add(say("no progress"))
    else:
        regain_sanity(table, who, table.roll(dice("1d3"), "gain", who), "S8")
        if make(table, Test(who, "san", who["san"], "sanity")).passed:
            recover(table, who)
            table.add(good("cured"))
