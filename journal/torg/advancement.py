"""K3 and K4: perks, and what experience buys."""

from typing import Annotated, Self

from pydantic import Field

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import Action, Named, Title, Who
from campaign_journal.journal.rules.inputs import Argument, Figure, Flag, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold, matches
from campaign_journal.journal.torg import cosms, lasting, perks, sheet
from campaign_journal.journal.torg.checks import alive
from campaign_journal.journal.torg.effects import CHANGE
from campaign_journal.journal.torg.figures import WithAxioms
from campaign_journal.journal.torg.flags import Lose, Number
from campaign_journal.journal.torg.keys import XP_SPENT
from campaign_journal.journal.torg.skills import ATTRIBUTES
from campaign_journal.journal.words import Word, good, say

CLEARANCES = {
    1000: Word("omega", "oméga"),
    500: Word("delta", "delta"),
    200: Word("gamma", "gamma"),
    50: Word("beta", "bêta"),
    0: Word("alpha", "alpha"),
}
CEILINGS = (  # in the order of `ATTRIBUTES`
    (Word("human", "humain", "humaine"), (13, 13, 13, 13, 13)),
    (Word("dwarf", "nain", "naine"), (12, 12, 13, 13, 14)),
    (Word("elf", "elfe"), (15, 15, 15, 14, 11)),
    (Word("edeinos", "edeinos"), (10, 14, 10, 15, 13)),
)


def earned(who: Character) -> int:
    return int(who["xp"] + who[XP_SPENT])


def clearance(who: Character) -> Word:
    return next(word for least, word in CLEARANCES.items() if earned(who) >= least)


def ceiling(who: Character, attribute: str) -> int | None:
    """None for a race that we do not know."""
    race = fold(who.get("race", "human"))
    known = (most for word, most in CEILINGS if race in map(fold, word.spellings))
    return next((most[list(ATTRIBUTES).index(attribute)] for most in known), None)


def spend(table: Table, who: Character, cost: int, rule: str) -> None:
    table.pay(who, "xp", cost, rule)
    table.change(who, XP_SPENT, cost)


def _list_perk(table: Table, who: Character, name: str, how: str) -> None:
    field = table.state.game.fields["perks"]
    table.set(who, "perks", field.combined(who.get("perks"), name, how) or None, "K3")


def gain_perk(table: Table, who: Character, name: str, changes: str, **more: object) -> None:
    """It goes on with a line."""
    _list_perk(table, who, name, "+=")
    if not changes and perks.key_of(name) == "prodigy":
        changes = "possibilities-per-act+1"
    if changes or any(more.values()):
        lasting.begin(table, who, name, changes, "always", **more)
    else:
        table.add(name)


def _perk_name(typed: str) -> str:
    if len(perks.listed(typed)) != 1:
        raise Refused(say("Name one perk at a time."), rule="K3")
    return perks.KNOWN[typed].en if typed in perks.KNOWN else typed


class Perk(WithAxioms):
    kind = "torg.perk-set"
    verb = "perk"
    usage = Usage(
        "atout",
        "Put a perk on the sheet, at no cost.",
        "perk kaya Whirlwind",
        'perk tomas "Thick hide" effect=toughness+2 cosm=living-land',
    )
    who: Who
    name: Annotated[Named, Argument(takes.NAME)]
    effect: Annotated[Title, Figure("effet", "What it changes, as in dodge+1.", CHANGE)] = ""
    cosm: Annotated[Title, Figure("cosm", "The only cosm that supports it.", cosms.COSM)] = ""
    lose: Lose = False

    def resolve(self, state: State) -> Self:
        who, name = state.find(self.who), _perk_name(self.name)
        if self.lose and len(found := matches(name, {one: [one] for one in perks.owned(who)})) == 1:
            name = found[0]
        effect = self.effect and lasting.read_changes(state, who, self.effect)
        cosm = self.cosm and cosms.find(state, self.cosm)
        return self.but(who=who.id, name=name, effect=effect, cosm=cosm)

    def apply(self, table: Table) -> None:
        who = table.character(self.who)
        table.tell(who, who.name)
        if not self.lose:
            gain_perk(table, who, self.name, self.effect, cosm=self.cosm, **self.figures())
            return
        if self.name not in perks.owned(who):
            table.forbid(say("{who} has no “{typed}”.", who=who.name, typed=self.name), "K3")
        _list_perk(table, who, self.name, "-=")
        lasting.lift(table, who, f"effect:{fold(self.name)}")
        table.add(say("loses {item}", item=self.name))


WHAT = takes.Takes(
    "WHAT", "QUOI", "An attribute, a skill, or the name of a perk.", "skill", wordy=True
)


class Advance(Action):
    kind = "torg.advanced"
    verb = "advance"
    usage = Usage(
        "progresser",
        "Spend experience on an attribute, a skill or a perk.",
        "advance kaya dodge",
        "advance kaya strength --by 2",
        "advance kaya Whirlwind --perk",
    )
    who: Who
    what: Annotated[Named, Argument(WHAT)]
    by: Annotated[int, Flag("--rangs --points", "How many points or adds.")] = Field(
        default=1, ge=1, le=20
    )
    perk: Annotated[bool, Flag("--atout", "It is a perk.")] = False
    effect: Annotated[Title, Flag("--effet", "What the perk changes, as in dodge+1.", CHANGE)] = ""
    cost: Annotated[
        Number | None, Flag("--coût", "The experience that it takes, if not the usual.")
    ] = None

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        if not (self.perk or self.effect or perks.key_of(self.what) in perks.KNOWN):
            return self.but(who=who.id, what=sheet.find_skill(state, who, self.what))
        if self.by > 1:
            raise Refused(say("Name one perk at a time."), rule="K3")
        effect = self.effect and lasting.read_changes(state, who, self.effect)
        return self.but(who=who.id, what=_perk_name(self.what), perk=True, effect=effect)

    def apply(self, table: Table) -> None:
        who = alive(table, table.character(self.who))
        usual = self._perk_price(table, who) if self.perk else self._price(table, who)
        cost = usual if self.cost is None else self.cost
        spend(table, who, cost, "K4")
        table.tell(who, who.name, say("spends {n} XP", n=cost))
        key, old = self.what, table.read(who, self.what) if not self.perk else 0
        if self.perk:
            gain_perk(table, who, key, self.effect)
        else:
            if key in ATTRIBUTES:
                sheet.set_attribute(table, who, key, old + self.by, "K4")
            else:
                table.set(who, key, (old or 0) + self.by, "K4")
            table.add(good("{field} {old} → {new}", field=table.word(key), old=old, new=who[key]))
        table.add(say("now has {n} XP", n=who["xp"]))

    def _perk_price(self, table: Table, who: Character) -> int:
        if perks.key_of(self.what) in map(perks.key_of, perks.owned(who)):
            table.forbid(say("That would change nothing for {who}.", who=who.name), "K4")
        return 2 * max(2, len(perks.owned(who))) + 1

    def _price(self, table: Table, who: Character) -> int:
        """From what is their own: neither an effect nor a passing injury counts."""
        key, value = self.what, sheet.value_of(table, who, self.what)
        own = (value if key in ATTRIBUTES else sheet.adds(who, key)) - lasting.lent(who, key)
        own += who[f"injury:{key}"]
        total = sum(range(own + 1, own + self.by + 1))
        if key not in ATTRIBUTES:
            return max(0, total)
        if (most := ceiling(who, key)) and own + self.by > most:
            terms = {"who": who.name, "field": table.word(key), "n": most}
            table.forbid(say("{field} stops at {n} for {who}.", **terms), "K4")
        return max(0, 2 * total)
