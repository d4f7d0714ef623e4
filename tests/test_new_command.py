"""The steps of docs/new-command.md, followed on a copy of the source."""

import os
import re
import shutil
import subprocess
import sys
from textwrap import indent

from game_master import ROOT

PAGE = (ROOT / "docs" / "new-command.md").read_text("utf-8")
UPCAST = """
def test_the_upcast():
    from campaign_journal.journal.common.belongings import Rob
    from campaign_journal.journal.rules.events import upcast

    assert Rob(**upcast(Rob, {"who": "a", "everything": True}, 1)) == Rob(who="a", items=True)

def test_the_french(journal):
    journal.ok("record -", "init T --system torg --lang fr \\n add Odile")
    assert "Ses objets disparaissent aussi." in journal.ok("dépouiller --aide")
    assert "se fait dépouiller" in journal.ok("dépouiller odile")
"""


def test_a_command_is_one_class_with_its_french_and_its_test(tmp_path):
    copy = tmp_path / "campaign_journal"
    for folder in ("journal", "projections", "commands", "cli", "former"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copytree(ROOT / ".ci", copy / ".ci", ignore=shutil.ignore_patterns("mypy"))
    (copy / "tests").mkdir()
    for helper in ROOT.glob("tests/*.py"):
        shutil.copy(helper, copy / "tests")

    def append(name, text):
        with (copy / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{text}")

    def python(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=copy,
            env={**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    for name, text in re.findall(r"^```p[yo]\n# (\S+)\n(.*?)^```$", PAGE, re.M | re.S):
        append(name, text)
    [later] = re.findall(r"^```py\n(version .*?)^```$", PAGE, re.M | re.S)
    append("journal/common/belongings.py", indent(later.replace("Any", "object"), "    "))
    append("tests/test_belongings.py", UPCAST)
    assert "0 faults" in python(".ci/catalogue.py", "core", "examples")
    chosen = "test_a_robbery or test_the_upcast or test_the_french"
    assert "3 passed" in python("-m", "pytest", "tests/test_belongings.py", "-k", chosen)
