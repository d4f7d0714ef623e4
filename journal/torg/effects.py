"""V3: `effect`, for whatever changes a number for a while."""

from typing import Annotated, Literal, Self

from pydantic import Field

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Named, People, Title
from campaign_journal.journal.rules.inputs import Argument, Flag, Switches, Usage
from campaign_journal.journal.rules.state import EVERYONE, Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold, matches
from campaign_journal.journal.torg import figures, lasting, perks, powers
from campaign_journal.journal.torg.checks import able
from campaign_journal.journal.words import say

CHANGE = takes.Takes("CHANGE…", "CHANGEMENT…", "Such as strength+2, dodge-1 or damage+2.")


class Effect(Action):
    kind = "torg.effect-set"
    verb = "effect"
    usage = Usage(
        "effet",
        "Change numbers for a while. It ends by itself.",
        "effect tomas strength+2 --rounds 3 --name Enhance",
        "effect kaya toughness+3 --concentrate --by tomas",
        "effect tomas enhance --end",
        more="It lasts for the scene by default. It can also change tests, damage, defenses and hand-size.",
    )
    who: People = Field(min_length=1)
    changes: Annotated[Named, Argument(CHANGE, rest=True)]
    name: Annotated[Title, Flag("--nom", "What it is called.", takes.NAME)] = ""
    rounds: Annotated[int | None, Flag("--rounds", "It lasts this many rounds.")] = Field(
        default=None, ge=1, le=9999
    )
    minutes: Annotated[int | None, Flag("--minutes", "It lasts this many minutes.")] = Field(
        default=None, ge=1, le=9999
    )
    lasts: Annotated[
        Literal["scene", "act", "concentrate", "end"] | None,
        Switches(
            Flag("--scène", "It lasts for the scene.", name="--scene"),
            Flag("--acte", "It lasts for the act.", name="--act"),
            Flag("--concentration", "It lasts while someone concentrates.", name="--concentrate"),
            Flag("--fin", "End the effect of that name, or all of them.", name="--end"),
            rival="rounds",
        ),
    ] = None
    by: Annotated[Title, Flag("--par", "Who concentrates on it, if not they.", takes.WHO)] = ""

    def resolve(self, state: State) -> Self:
        found = super().resolve(state)
        lasts = self.lasts or ("concentrate" if self.by else None)
        if sum(map(bool, (lasts, self.rounds, self.minutes))) > 1 or (
            self.by and lasts != "concentrate"
        ):
            raise Refused(say("An effect has one duration."), rule="V3")
        if lasts == "end":
            return found
        changes = lasting.read_changes(state, state.characters[found.who[0]], self.changes)
        return found.but(changes=changes, lasts=lasts)

    def apply(self, table: Table) -> None:
        for who in table.living(self.who):
            if self.lasts == "end":
                self._end(table, who)
            elif self.lasts == "concentrate":
                caster = able(table, table.character(self.by) if self.by else who)
                table.tell(caster, caster.name)
                held = powers.hold(table, caster, self.name or self.changes)
                table.tell(who, who.name)
                lasting.begin(table, who, self.name, self.changes, "concentration", **held)
            else:
                rounds = self.rounds or (self.minutes or 0) * lasting.ROUNDS_A_MINUTE
                table.tell(who, who.name)
                lasting.begin(
                    table, who, self.name, self.changes, str(rounds or self.lasts or "scene")
                )

    def _end(self, table: Table, who: Character) -> None:
        held = {key: figures.read(stored) for key, stored in who.members("effect").items()}
        known = {
            key: [str(lasting.label(table.state, who, key)), one.get("changes", "")]
            for key, one in held.items()
            if one["lasts"] != "always" or key not in map(fold, perks.owned(who))
        }
        passing = [key for key in known if held[key]["lasts"] != "always"]
        ending = passing if fold(self.changes) in EVERYONE else matches(self.changes, known)
        if not ending:
            cause = say("{who} is under no effect “{typed}”.", who=who.name, typed=self.changes)
            table.forbid(cause, "V3")
        table.tell(who, who.name)
        for key in ending:
            lasting.end(table, who, key)
        for key in ending:
            if caster := table.state.characters.get(held[key].get("by", "")):
                powers.release(table, caster, held[key]["power"])
