"""N3 and Z4: losing the link to one's own reality, and finding it again."""

from typing import Annotated, Self

from pydantic import Field

from campaign_journal.journal.rules.events import Action, Named, People, Who
from campaign_journal.journal.rules.inputs import Argument, Usage
from campaign_journal.journal.rules.state import State
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.text.names import fold, matches
from campaign_journal.journal.torg import cosms, perks, sheet
from campaign_journal.journal.torg.checks import actor, alive, make
from campaign_journal.journal.torg.figures import WithAxioms, show_axioms
from campaign_journal.journal.torg.keys import AXIOMS, CUT_OFF_BY, SURGING
from campaign_journal.journal.torg.rolls import Testing
from campaign_journal.journal.words import good, grave, joined, say

HOSTILITY = {"dominant": -4, "pure": -8}  # Z4


class Disconnect(Action):
    kind = "torg.disconnected"
    verb = "disconnect"
    usage = Usage("déconnecter", "Cut a character off from their reality.", "disconnect kaya")
    who: People = Field(min_length=1)

    def apply(self, table: Table) -> None:
        for who in table.members(self.who):
            if alive(table, who)["disconnected"]:
                table.forbid(say("That would change nothing for {who}.", who=who.name), "N3")
            table.set(who, "disconnected", True, "N3")
            table.set(who, CUT_OFF_BY, None)
            table.tell(who, who.name, grave("disconnected", who=who.name))


class Reconnect(Testing):
    kind = "torg.reconnection-tested"
    verb = "reconnect"
    usage = Usage("reconnecter", "Test Reality to reconnect.", "reconnect kaya 14")
    who: Who

    def apply(self, table: Table) -> None:
        who = actor(table, self.who)
        if not who["disconnected"]:
            table.forbid(say("{who} is not disconnected.", who=who.name), "N3")
        state, test = table.state, self.test(who, "reality")
        zone = "mixed" if who[SURGING] else table.campaign["zone"]
        penalty = min(0, HOSTILITY.get(zone, 0) + 4 * perks.has(state, who, "realm-runner"))
        if penalty:
            test.modifiers.append((say("{zone} zone", zone=cosms.ZONES[zone]), penalty))
        at_a_price = make(table, test).doomed and bool(cosms.here(state))
        if at_a_price:
            sheet.set_adds(table, who, "reality", max(0, sheet.adds(who, "reality") - 1))
            table.add(grave("loses an add in Reality"))
        if test.level or at_a_price:
            table.set(who, "disconnected", None, "N3")
            table.set(who, CUT_OFF_BY, None)
            table.add(good("reconnects"))


class Corruption(Testing):
    kind = "torg.corruption-tested"
    verb = "corruption"
    usage = Usage("corruption", "Test against the corruption of Orrorsh.", "corruption kaya 14")
    who: Who

    def apply(self, table: Table) -> None:
        cosms.require(table, "orrorsh")
        who = alive(table, table.character(self.who))
        skill = "willpower" if "willpower" in who else "spirit"
        if not make(table, self.test(who, skill, means=say("corruption"))).level:
            old = sheet.value_of(table, who, "charisma")
            sheet.set_attribute(table, who, "charisma", max(0, old - 1), "Z6")
            terms = {"field": table.word("charisma"), "old": old, "new": who["charisma"]}
            table.add(grave("{field} {old} → {new} for good", **terms))


class Axioms(WithAxioms):
    kind = "torg.axioms-set"
    verb = "axioms"
    usage = Usage(
        "axiomes",
        "Change the axioms of a cosm, or make up a cosm.",
        "axioms pan-pacifica spirit=10",
        "axioms Akasha magic=4 social=27 spirit=6 tech=29",
    )
    cosm: Annotated[Named, Argument(cosms.COSM)]

    def resolve(self, state: State) -> Self:
        whole = None not in self.figures().values()
        if whole and not matches(self.cosm, cosms.spellings(state)):
            return self
        return self.but(cosm=cosms.find(state, self.cosm))

    def apply(self, table: Table) -> None:
        cosm = fold(self.cosm)
        if cosm not in cosms.COSMS:
            table.coin(f"cosm:{cosm}", self.cosm)
        given = {key: value for key, value in self.figures().items() if value is not None}
        axioms = cosms.axioms(table.state, cosm) | given
        table.set(table.campaign, AXIOMS + cosm, list(axioms.values()))
        table.tell(None, cosms.word(table.state, cosm), joined(show_axioms(axioms)))
