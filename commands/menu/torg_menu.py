"""The commands of Torg Eternity, kept apart from it so that `--help` loads no game."""

from campaign_journal.commands.menu import CommandList, listed
from campaign_journal.journal.words import N_

_READ_A_FILE = {"deck": "campaign_journal.commands.torg.decks"}

MENU = CommandList(N_("Torg Eternity"), tuple(listed("torg", _READ_A_FILE)))
