"""The samples in the README and the docs are run, so they cannot go stale.

The `console` and `python` blocks of a page run in order, in one empty folder beside `examples`.
A line `…` stands for any lines. `REWRITE_SAMPLES=1 pytest tests/test_samples.py` fills in the rest.
"""

import os
import re
import shutil

import pytest
from game_master import ROOT

BLOCK = re.compile(r"^```(console|python)\n(.*?)^```$", re.M | re.S)
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]


def transcript(journal, block):
    """The block as the product prints it today."""
    printed = ""
    for line, expected in re.findall(r"^\$ journal (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        done = journal(line)
        output = done.out + done.err
        if "…" in expected.splitlines():
            lines = (
                "(?:.*\n)*" if one == "…" else re.escape(one) + "\n"
                for one in expected.splitlines()
            )
            if done.status == 0 and re.fullmatch("".join(lines), output):
                output = expected
        printed += f"$ journal {line}\n{output}"
    return printed


@pytest.mark.parametrize(
    "page", sorted(p for p in PAGES if BLOCK.search(p.read_text("utf-8"))), ids=lambda p: p.name
)
def test_samples_print_what_they_show(page, journal, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    names = {}

    def run(block):
        if block[1] == "python":
            exec(block[2], names)
            return block[0]
        return f"```console\n{transcript(journal, block[2])}```"

    text = page.read_text("utf-8")
    today = BLOCK.sub(run, text)
    if os.environ.get("REWRITE_SAMPLES"):
        page.write_text(today, "utf-8")
    assert today == page.read_text("utf-8")
