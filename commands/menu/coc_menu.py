"""The commands of Call of Cthulhu, kept apart from it so that `--help` loads no game."""

from campaign_journal.commands.menu import CommandList, listed, served_by
from campaign_journal.journal.words import N_

_READ_A_FILE = dict.fromkeys(
    ("weapon", "create", "points", "skill", "talent", "table", "phobia", "mania"),
    "campaign_journal.commands.coc.creation",
)

MENU = CommandList(
    N_("Call of Cthulhu"),
    (
        *listed("coc", _READ_A_FILE),
        *served_by(
            "coc.reports",
            ("experience", "expérience", N_("What is ticked and why, and what is not.")),
            ("madness", "folie", N_("Which phase of madness, since when, and what ends it.")),
        ),
        *served_by(
            "coc.data",
            ("weapons", "armes", N_("List the weapons that need no figures typed.")),
            ("occupations", "professions", N_("List the occupations.")),
        ),
    ),
    {
        "--data": "--données",
        "--formula": "--formule",
        "--credit": "--crédit",
        "--skills": "--compétences",
        "OCCUPATION": "PROFESSION",
    },
)
