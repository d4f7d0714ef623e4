"""A game that a page of the manual builds, installed and played as the page shows."""

import os
import re
import shlex
import subprocess
import tomllib

from game_master import JOURNAL


def install(folder, page):
    """Leave in the folder what pip would in site-packages. Returns a way to run `journal` there."""
    for source, name in re.findall(r"^```(?:py|toml)\n(# (\S+)\n.*?)^```$", page, re.M | re.S):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source, "utf-8")
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    info = folder / "embers-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: embers\nVersion: 1.0\n", "utf-8")
    groups = project["entry-points"].items()
    points = (
        f"[{group}]\n{key} = {value}\n" for group, one in groups for key, value in one.items()
    )
    (info / "entry_points.txt").write_text("".join(points), "utf-8")

    def journal(line):
        done = subprocess.run(
            [JOURNAL, *shlex.split(line)],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(folder)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        return done.stdout + done.stderr

    return journal


def transcript(page, journal):
    """The session that the page shows, and the same as it prints today."""
    [shown] = re.findall(r"^```text\n(.*?)^```$", page, re.M | re.S)
    lines = re.findall(r"^\$ journal (.*)$", shown, re.M)
    return shown, "".join(f"$ journal {line}\n{journal(line)}" for line in lines)
