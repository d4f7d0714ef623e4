"""What the casebook's tests share."""

import json
import re
from pathlib import PurePosixPath

from campaign_journal.commands import dispatch
from campaign_journal.commands.syntax.lines import split

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
PDF = b"%PDF-1.4\n1 0 obj<<>>endobj\n%%EOF\n"
CASE = """
    place "The Quay" "Wet planks." --notes "A boat is missing."
    place "Salt House" "Tarred boards."
    place Crypt
    person Agnes "The salter’s sister." --at quay --notes "She has the key."
    clue Ledger "It ends in March. See [[Agnes|his sister]]." --at quay --leads-to salt
    clue Rumour "He walks at night." --from agnes --leads-to crypt
"""


def data(gm, line):
    gm.console.json = True
    try:
        return dispatch.run(gm.console, split(line)).data
    finally:
        gm.console.json = False


def names(gm, viewer="all"):
    """Those of the pages that a player has, but for the party's own."""
    pages = data(gm, f"casebook --seen-by {viewer}")["pages"]
    return {page["name"] for page in pages} - {"Odile", "Barnaby"}


def assert_sound_vault(files):
    """No dead link, and no name that Windows or Obsidian refuses."""
    assert len({name.casefold() for name in files}) == len(files)
    for part in (part for name in files for part in name.split("/")):
        assert not re.search(r'[\\*?"<>:|#^\[\]\x00-\x1f]|%%|^\.|[. ]$', part), part
        assert not re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", part), part
        assert len(part.encode()) <= 255
    targets = {
        one.removesuffix(".md") for name in files for one in (name, PurePosixPath(name).name)
    }
    links = 0
    for name, content in files.items():
        if name.endswith(".md"):
            for inside in re.findall(r"\[\[(.*?)\]\]", content.decode()):
                assert inside.partition("|")[0] in targets, (name, inside)
                links += 1
        elif name.endswith(".canvas"):
            canvas = json.loads(content)
            nodes = {node["id"]: node for node in canvas["nodes"]}
            assert len({(node["x"], node["y"]) for node in nodes.values()}) == len(canvas["nodes"])
            assert all(node["file"] in files for node in nodes.values())
            assert all({edge["fromNode"], edge["toNode"]} <= {*nodes} for edge in canvas["edges"])
    assert links
