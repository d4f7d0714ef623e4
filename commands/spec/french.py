"""The French of commands that are written by hand. An action declares its own.

Each value is one or more spellings, space-separated. Help shows the first.
"""

from campaign_journal.journal.rules.takes import PLACEHOLDERS

GLOBAL_FLAGS = {"--journal": "--campagne", "--lang": "--langue", "--json": "--json"}

FRENCH = {
    **GLOBAL_FLAGS,
    "--help": "--aide",
    "--version": "--version",
    # Whatever records
    "--dice": "--dés --dé",
    "--dry-run": "--essai",
    "--entry": "--entrée",
    "--for": "--pour",
    "--label": "--étiquette",
    "--secret": "--secret",
    "--seen-by": "--vu-par",
    "--why": "--motif --pourquoi",
    # The live table
    "--lan": "--réseau",
    "--no-browser": "--sans-navigateur",
    "--plays": "--joue",
    "--port": "--port",
    "--url": "--url",
    "--watch": "--spectateur",
    "URL": "URL",
    # For any game's commands
    "--about": "--sur",
    "--count": "--nombre",
    "--first": "--premier",
    "--like": "--comme",
    "--lose": "--perdre --perdu",
    "--npc": "--pnj",
    "--on": "--sur",
    "--place": "--lieu",
    "--player": "--joueur --joueuse",
    "--system": "--système --jeu",
    "--tag": "--genre --mot-clé",
    "--to": "--à",
    "--with": "--avec",
    # Corrections
    "--after": "--après",
    "--all": "--tout --tous --toutes",
    "--before": "--avant",
    "--details": "--détails --détail",
    "--without": "--sans",
    "--force": "--forcer",
    "--keep-story": "--garder-histoire --garder-l-histoire",
    "--roll": "--lancer",
    # Reports and files
    "--as-known": "--tel-que-connu",
    "--at": "--à",
    "--file": "--fichier",
    "--format": "--format",
    "--gm": "--mj",
    "--grep": "--chercher",
    "--kind": "--type",
    "--last": "--dernières --derniers",
    "--line": "--ligne",
    "--name": "--nom",
    "--output": "--sortie",
    "--part": "--partie",
    "--pc": "--pj",
    "--post": "--publier",
    "--quiet": "--silence",
    "--raw": "--brut",
    "--rebuild": "--reconstruire",
    "--salvage": "--récupérer",
    "--session": "--séance",
    "--templates": "--modèles",
    "--who": "--qui",
    # Subcommands
    "end": "fin finir terminer",
    "start": "début commencer",
    # What help writes in place of a value
    **{one.en: one.fr for one in PLACEHOLDERS.values()},
    "ARGUMENTS": "ARGUMENTS",
    "FOLDER": "DOSSIER",
    "NEW": "NOUVELLE",
    "OPTIONS": "OPTIONS",
    "PATH": "CHEMIN",
}
