"""N3: losing the link to one's own reality, and finding it again."""

from pydantic import Field

from campaign_journal.journal.rules.events import Action, People, Who
from campaign_journal.journal.rules.inputs import Usage
from campaign_journal.journal.rules.table import Table
from campaign_journal.journal.torg.checks import actor, alive, make
from campaign_journal.journal.torg.rolls import Testing
from campaign_journal.journal.words import good, grave, say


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
        if make(table, self.test(who, "reality")).level:
            table.set(who, "disconnected", None, "N3")
            table.add(good("reconnects"))
