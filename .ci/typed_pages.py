"""Type-check the programs of the manual, today's and each release's, against an installed wheel.

python .ci/typed_pages.py PYTHON    the interpreter that has the wheel
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDERS = [ROOT / "docs", *sorted(one.parent for one in ROOT.glob("tests/frozen/*/api.md"))]


def files(folder):
    api, game = ((folder / name).read_text("utf-8") for name in ("api.md", "new-game.md"))
    yield "program.py", "\n".join(re.findall(r"^```python\n(.*?)^```$", api, re.M | re.S))
    for source, name in re.findall(r"^```py\n(# (\S+)\n.*?)^```$", game, re.M | re.S):
        yield name, source


def fails(folder, python):
    with tempfile.TemporaryDirectory() as scratch:
        for name, source in files(folder):
            Path(scratch, name).parent.mkdir(exist_ok=True)
            Path(scratch, name).write_text(source, "utf-8")
        print(folder.relative_to(ROOT), flush=True)
        mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python, "."]
        if folder.name == "0.1.0":  # its page reads an `Outcome | None` with no check
            mypy += ["--disable-error-code", "union-attr"]
        return subprocess.call(mypy, cwd=scratch)


if __name__ == "__main__":
    sys.exit(sum(fails(folder, str(Path(sys.argv[1]).absolute())) for folder in FOLDERS))
