"""The core knows no game, and the one that docs/new-game.md builds can be played."""

import os
import re

from game_master import ROOT
from plug_in import install, transcript

PAGE = ROOT / "docs" / "new-game.md"
GAMES = re.compile(r"(?<![a-z])(coc|cthulhu|torg)(?![a-z])", re.I)


def test_the_game_of_the_manual_plays_as_shown(tmp_path):
    page = PAGE.read_text("utf-8")
    journal = install(tmp_path, page)
    shown, today = transcript(page, journal)
    if os.environ.get("REWRITE_SAMPLES"):
        PAGE.write_text(page.replace(shown, today), "utf-8")
        shown = today
    assert today == shown
    assert "Test Grit against 9." in journal("--help")
    assert "embers 0" in journal("status")
    recap = journal("recap --all")
    assert ("Wren dared" in recap, "Wren faltered" in recap) == (True, True), recap


def test_nothing_in_the_core_names_a_game():
    core = [
        path
        for package in ("journal", "projections", "commands", "cli")
        for path in (ROOT / package).rglob("*")
        if path.is_file()
        and not {"importers", "locale", "__pycache__"} & set(path.relative_to(ROOT).parts)
        and not GAMES.search(str(path.relative_to(ROOT)))
    ]
    assert ROOT / "journal" / "rules" / "table.py" in core
    named = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in core
        for line in path.read_text("utf-8").splitlines()
        if GAMES.search(line)
    ]
    assert not named
