"""The core knows no game, and the one that docs/new-game.md builds can be played."""

import os
import re
import shlex
import subprocess
import tomllib

from game_master import JOURNAL, ROOT

PAGE = ROOT / "docs" / "new-game.md"
GAMES = re.compile(r"(?<![a-z])(coc|cthulhu|torg)(?![a-z])", re.I)


def install(folder, page):
    """What pip would leave in site-packages."""
    for source, name in re.findall(r"^```(?:py|toml)\n(# (\S+)\n.*?)^```$", page, re.M | re.S):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source, "utf-8")
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    info = folder / "embers-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: embers\nVersion: 1.0\n", "utf-8")
    groups = project["entry-points"].items()
    (info / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n{key} = {value}\n" for group, one in groups for key, value in one.items()
        ),
        "utf-8",
    )


def test_the_game_of_the_manual_plays_as_shown(tmp_path):
    page = PAGE.read_text("utf-8")
    install(tmp_path, page)

    def journal(line):
        done = subprocess.run(
            [JOURNAL, *shlex.split(line)],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(tmp_path)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        return done.stdout + done.stderr

    [shown] = re.findall(r"^```text\n(.*?)^```$", page, re.M | re.S)
    lines = re.findall(r"^\$ journal (.*)$", shown, re.M)
    today = "".join(f"$ journal {line}\n{journal(line)}" for line in lines)
    if os.environ.get("REWRITE_SAMPLES"):
        PAGE.write_text(page.replace(shown, today), "utf-8")
        shown = today
    assert today == shown
    assert "Test Grit against 9." in journal("--help")
    assert "embers 0" in journal("status")
    assert "First Light" in journal("recap --all")


def test_nothing_in_the_core_names_a_game():
    core = [
        path
        for package in ("journal", "projections", "cli")
        for path in (ROOT / package).rglob("*")
        if path.is_file()
        and not {"importers", "locale", "__pycache__"} & set(path.relative_to(ROOT).parts)
        and not GAMES.search(str(path.relative_to(ROOT)))
    ]
    assert ROOT / "journal" / "table.py" in core
    named = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in core
        for line in path.read_text("utf-8").splitlines()
        if GAMES.search(line)
    ]
    assert not named
