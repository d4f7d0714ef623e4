"""D1 and D4: a hit, and the soak that rides on it."""

from typing import Annotated, Literal, Self

from pydantic import Field

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules import takes
from campaign_journal.journal.rules.events import People, Rider, Who
from campaign_journal.journal.rules.inputs import Argument, Flag, Usage
from campaign_journal.journal.rules.state import Character, State
from campaign_journal.journal.rules.steps import step
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg import deck, harm, possibilities
from campaign_journal.journal.torg.advice import Advised
from campaign_journal.journal.torg.checks import Test, alive, make
from campaign_journal.journal.torg.dice import BONUS_DIE
from campaign_journal.journal.torg.flags import Mod, Total
from campaign_journal.journal.torg.keys import LAST_HIT, Hit
from campaign_journal.journal.torg.powers import disturb
from campaign_journal.journal.torg.rolls import Number
from campaign_journal.journal.torg.sheet import value_of
from campaign_journal.journal.words import Said, good, quiet, say, toned


def wounds_and_shock(excess: int) -> tuple[int, int]:
    """D1, from damage minus toughness."""
    if excess < 5:
        return 0, 2 if excess >= 0 else 1 if excess >= -5 else 0
    return excess // 5, 2 * (excess // 5)


def hit(table: Table, who: Character, damage: int, piercing: int = 0, bonus_dice: int = 0) -> None:
    """One hit, from its bonus dice to the concentration test. It goes on with a line."""
    pierced = min(piercing, who["armor"])
    toughness = value_of(table, who, "toughness") - pierced
    memory = Hit(entry=table.entry.number, before=who["wounds"])
    if bonus_dice:
        table.set(who, LAST_HIT, memory)  # while a die is owed, a soak must not go to an older hit
        purpose = say("bonus die of damage")
        dice = [table.roll(BONUS_DIE, "bd", who, purpose=purpose) for _ in range(bonus_dice)]
        shown = "+".join(map(str, (damage, *dice))) + f" = {damage + sum(dice)}"
        damage += sum(dice)
    else:
        shown = str(damage)
    table.add(say("damage {damage} against toughness {n}", damage=shown, n=toughness))
    if pierced:
        table.add(quiet("armour reduced by {n}", n=pierced))
    wounds, shock = wounds_and_shock(damage - toughness)
    table.add(toned("bad", harm.amounts(wounds, shock)) if shock else say("no effect"))
    soaks = [one for one in table.riders(Soak) if one.who == who.id] if table.waiting else []
    table.set(who, LAST_HIT, memory | {"soakable": True} if shock and not soaks else memory)
    for count, soak in enumerate(soaks):
        with table.apart(), table.riding(soak):
            if count:
                table.forbid(say("{who} has already tried to soak that hit.", who=who.name), "D4")
            wounds, shock = soak.lessen(table, who, wounds, shock)
    if wounds or shock:
        (harm.take if soaks else harm.suffer)(table, who, wounds, shock, "D1")
        disturb(table, who, remembered=not soaks)


TOTAL = takes.Takes("TOTAL", "TOTAL", "The damage total.")
SOAKING = {key: deck.CARDS[key] for key in ("hero", "drama")}


class Damage(Advised):
    kind = "torg.damaged"
    verb = "damage"
    usage = Usage(
        "dommages dégâts", "One hit, before toughness.", 'damage kaya 16 --for "the falling crane"'
    )
    dice = ("bd", "concentration")
    who: People = Field(min_length=1)
    total: Annotated[Number, Argument(TOTAL)]
    ap: Annotated[Number, Flag("--pa --perce-armure", "Armour piercing.")] = 0
    bd: Annotated[int, Flag("--db --dés-bonus", "Bonus dice to add to it.")] = Field(
        default=0, ge=0, le=20
    )

    def apply(self, table: Table) -> None:
        for who in table.members(self.who):
            alive(table, who)
            table.tell(who, who.name)
            with table.apart():
                hit(table, who, self.total, self.ap, self.bd)


class Soak(Advised, Rider):
    """It rides on the last hit that they took, which may be someone else's attack."""

    kind = "torg.soaked"
    verb = "soak"
    usage = Usage(
        "encaisser annulation", "Spend a Possibility against the last hit taken.", "soak kaya 14"
    )
    dice = ("die", "concentration")
    who: Who
    card: Annotated[
        Literal["hero", "drama"] | None,
        Flag("--carte", "Play this card in place of the Possibility.", SOAKING),
    ] = None
    mod: Mod = 0
    total: Total = None

    def resolve(self, state: State) -> Self:
        who = state.find(self.who)
        if LAST_HIT not in who:
            raise Refused(say("{who} has taken no hit.", who=who.name), rule="D4")
        entry = who[LAST_HIT]["entry"]
        if entry in state.troubles and "soakable" not in who[LAST_HIT]:
            raise Refused(
                say("Entry {entry} still owes dice.", entry=entry),
                say("To give them: {command}", command=step("settle", entry=entry, dice=...)),
            )
        return self.but(who=who.id, entry=entry)

    def afford(self, state: State) -> None:
        if not self.card:
            possibilities.afford(state, self.who)
        elif who := state.characters.get(self.who):
            deck.afford(state, who, self.card, deck.playable(state))

    def misplaced(self) -> Said:
        return say("Entry {entry} no longer holds a hit to soak.", entry=self.entry)

    def lessen(self, table: Table, who: Character, wounds: int, shock: int) -> tuple[int, int]:
        """What is left of the hit. It is not on the sheet yet, so its wounds are no penalty."""
        if not shock:
            table.forbid(say("That hit did nothing to {who}.", who=who.name), "D4")
        table.tell(who, who.name, say("tries to soak"))
        if self.card:
            deck.play(table, who, self.card, deck.playable(table.state))
            table.add(say("plays {card}", card=deck.CARDS[self.card]))
        else:
            possibilities.spend(table, who, "D4")
        test = Test(who, "reality", role="soak", called=self.total)
        if self.mod:
            test.modifiers.append((say("modifier"), self.mod))
        level = make(table, test).level
        soaked = wounds if level == 3 else min(wounds, level)
        table.attest("soak" if soaked == wounds else "partial-soak", who, worked=level > 0)
        if not level:
            return wounds, shock
        table.add(good("soaks {amounts}", amounts=harm.amounts(soaked, shock)))
        return wounds - soaked, 0
