"""The commands of Torg Eternity, kept apart from it so that `--help` loads no game."""

from campaign_journal.commands.menu import CommandList, listed
from campaign_journal.journal.words import N_

MENU = CommandList(N_("Torg Eternity"), tuple(listed("torg")))
