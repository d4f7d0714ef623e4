"""`export --format obsidian`."""

import shlex
from pathlib import Path

import pytest
import yaml
from casebooks import CASE, assert_sound_vault
from game_master import ROOT

from campaign_journal.journal.words import speaking
from campaign_journal.projections.casebook.vault import vault

EXPORT = "export --format obsidian -o"


def held(folder):
    files = (one for one in Path(folder).rglob("*") if one.is_file() and one.name[0] != ".")
    return {one.relative_to(folder).as_posix(): one.read_bytes() for one in files}


def test_the_salt_marsh(journal):
    for verb, name in (
        ("record", "salt-marsh.txt"),
        ("prepare", "salt-marsh"),
        ("record", "second-lease.txt"),
    ):
        journal.ok(f"{verb} {shlex.quote(str(ROOT / 'examples' / name))}")
    journal.ok(f"{EXPORT} players")
    journal.ok(f"--lang fr {EXPORT} keeper --gm")
    theirs, ours = held("players"), held("keeper")
    assert_sound_vault(theirs)
    assert_sound_vault(ours)
    pages = [
        "Sessions/Session 4.md",
        "Characters/Odile.md",
        "People/Agnes Gault.md",
        "Board.canvas",
    ]
    assert {*pages, "Clues/The second lease.md", "Handouts/The tide chart.png"} <= theirs.keys()
    for secret in (b"Hester", b"Old Wrackham", b"nineteen strokes", b"ashamed", b"FOR 40 (20/8)"):
        assert any(secret in content for content in ours.values())
        assert not any(secret in name.encode() + content for name, content in theirs.items())


@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_name_makes_a_file_that_windows_takes(keeper, language):
    awkward = [
        "CON",
        "nul.txt",
        "Who? What: a/b\\c",
        "Who What a b c.",
        "..",
        "é" * 200,
        "#1 [x] ^ %%",
        "Session 1",
        "Board",
    ]
    awkward[3] = "Who* What| a<b> c d."
    for name in awkward:
        keeper.run(["clue", name, "[[CON]] [[Nowhere]] [[]] [x](gone.md) ![[gone.png]] [[a [[b]]"])
    keeper("note CON --tag clue --for [[Nowhere]] \n scene [[Nowhere]] --place [[Nowhere]]")
    with speaking(language):
        files = dict(vault(keeper.campaign, gm=True))
    assert_sound_vault(files)
    matters = (one.decode().split("---\n")[1] for one in files.values() if one.startswith(b"---"))
    assert "CON" in [
        name for one in map(yaml.safe_load, matters) for name in one.get("aliases", [])
    ]


def test_exporting_again_spares_what_the_user_changed(journal):
    journal.ok(
        "record -", f"init T --system coc \n {CASE} discover ledger \n discover agnes --label a"
    )
    journal.ok("discover rumour --label r")
    Path("v").mkdir()
    Path("v/Casebook.md").write_bytes(b"Mine from the start")
    journal.ok(f"{EXPORT} v")
    for name in ("Clues/Ledger.md", "Clues/Rumour.md"):
        Path("v", name).write_bytes(b"Mine")
    journal.ok("record -", "clue Ledger Changed \n void a \n void r \n discover crypt")
    for _ in range(2):
        told = journal.ok(f"{EXPORT} v")
        files = held("v")
        assert [files[one] for one in ("Clues/Ledger.md", "Clues/Rumour.md")] == [b"Mine"] * 2
        assert files["Casebook.md"] == b"Mine from the start"
        assert ("Places/Crypt.md" in files, "People/Agnes.md" in files) == (True, False)
        assert (
            told.index("Ledger.md") < told.index("no longer in the casebook") < told.index("Rumour")
        )
    Path("v/Clues/Ledger.md").unlink()
    journal.ok(f"{EXPORT} v")
    assert b"Changed" in held("v")["Clues/Ledger.md"]


def test_the_two_vaults_are_kept_apart(journal):
    journal.ok("init T --system torg")
    journal.ok(f"{EXPORT} v")
    assert "holds the players’ vault" in journal(f"{EXPORT} v --gm").err
    assert "A vault is a folder" in journal(f"{EXPORT} campaign.journal").err
    assert "-o FOLDER" in journal("export --format obsidian").err
