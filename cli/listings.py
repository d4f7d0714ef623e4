"""The commands that need a terminal or its files. Importing this adds them to the menu."""

from campaign_journal.commands.menu import MENUS, CommandList, Listing
from campaign_journal.journal.words import N_

_FILES = "campaign_journal.cli.files"
_SERVING = "campaign_journal.cli.serving"
_PROMPT = "campaign_journal.cli.prompt"

PLAY = CommandList(
    N_("At the table"),
    (
        Listing(
            "serve",
            _SERVING,
            N_("The live table, in a browser and on phones."),
            "servir",
            scriptable=False,
        ),
        Listing("seat", _SERVING, N_("Who may join the live table."), "siège", scriptable=False),
        Listing(
            "play",
            f"{_PROMPT}.play",
            N_("A live prompt, with the party in sight."),
            "jouer",
            scriptable=False,
        ),
        Listing(
            "completion",
            f"{_PROMPT}.shell",
            N_("Set up completion for bash, zsh or fish."),
            "complétion",
            scriptable=False,
        ),
    ),
)
KEEP = CommandList(
    N_("Bring in, take out, keep safe"),
    (
        Listing(
            "record",
            f"{_FILES}.script",
            N_("Run a script: all of it, or none."),
            "enregistrer",
            scriptable=False,
        ),
        Listing(
            "import", f"{_FILES}.importing", N_("Bring in characters, or a whole log."), "importer"
        ),
        Listing("export", f"{_FILES}.exporting", N_("Take the campaign out."), "exporter"),
        Listing(
            "backup",
            f"{_FILES}.checking",
            N_("Copy the campaign, even while it is in use."),
            "sauvegarder",
            scriptable=False,
        ),
        Listing(
            "check",
            f"{_FILES}.checking",
            N_("Look for damage in the log and its caches."),
            "vérifier",
        ),
    ),
)
SEND = CommandList(
    N_("Show and send"),
    (
        Listing(
            "sheet", f"{_FILES}.sheet", N_("A character’s sheet, now or at any entry."), "fiche"
        ),
        Listing(
            "recap",
            f"{_FILES}.recap",
            N_("Tell a session, as the players may see it."),
            "résumé récap",
        ),
        Listing(
            "stats", f"{_FILES}.recap", N_("How the dice have treated everyone."), "statistiques"
        ),
    ),
)
INVESTIGATE = CommandList(
    N_("Keep the casebook"),
    (
        Listing(
            "casebook",
            f"{_FILES}.casebook",
            N_("People, places and clues, and who knows of them."),
            "dossier carnet",
        ),
        Listing(
            "prepare",
            f"{_FILES}.casebook",
            N_("Fill the casebook from Markdown notes."),
            "préparer",
        ),
    ),
)
MENUS[:] = [PLAY, *MENUS, INVESTIGATE, SEND, KEEP]
