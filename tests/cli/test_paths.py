"""File names as they are typed on Windows, and wherever no shell expands them."""

import os
from pathlib import Path

import pytest

from campaign_journal.commands.syntax.lines import split

PARTY = "name,con,siz\n{},50,50\n"


@pytest.fixture
def home(journal, tmp_path, monkeypatch):
    journal.ok("init T --system coc")
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    return folder


@pytest.mark.parametrize(
    "path",
    [
        r"\\nas\games\eve.txt",
        r"\\nas\c$\#1\eve.txt",
        r"\\?\C:\Games\eve.txt",
        r"C:\Games\#1\party.csv",
        r"C:\Games\'tis\party.csv",
        r"Games\#1\party.csv",
        r"..\#1.csv",
        r"~\#1\party.csv",
        "C:\\Games\\",
    ],
)
@pytest.mark.parametrize("form", ["{}", '"{}"'])
def test_a_windows_path_keeps_its_backslashes(path, form):
    typed = form.format(path)
    assert split(f'import {typed} --name "A B" # x') == ["import", path, "--name", "A B"]
    assert split(f"recap --output={typed}") == ["recap", f"--output={path}"]


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        (r'"\\nas\my games\#1.txt"', r"\\nas\my games\#1.txt"),
        (r"C:\My\ Games\a.csv", r"C:\My Games\a.csv"),
        (r"my\ \#1.csv", "my #1.csv"),
        (r'"C:\\Games\\a.csv"', r"C:\Games\a.csv"),
        (r"\\\\nas\\games\\a.csv", r"\\nas\games\a.csv"),
    ],
)
def test_a_path_pasted_from_a_shell_keeps_its_meaning(typed, path):
    assert split(f"import {typed}") == ["import", path]


def test_the_prompt_imports_from_a_folder_whose_name_begins_with_a_hash(journal, home):
    (home / "#1").mkdir()
    (home / "#1" / "party.csv").write_text(PARTY.format("Eve"), "utf-8")
    for typed in (Path("home", "#1", "party.csv"), f'"{home / "#1" / "party.csv"}"'):
        assert "Eve" in journal.ok("play", stdin=f"import {typed} --dry-run\n")


def test_every_file_argument_knows_the_home_folder(journal, home, monkeypatch):
    (home / "party.csv").write_text(PARTY.format("Eve"), "utf-8")
    (home / "evening.txt").write_text("session start\nnote Rain.\n", "utf-8")
    (home / "recap.md").write_text("My own recap", "utf-8")
    (home / "own.toml").write_text("", "utf-8")
    lines = """
        import ~/party.csv
        record ~/evening.txt
        recap -o ~/r.md --templates ~
        sheet eve --output=~/eve.html
        export -o ~/log.jsonl
        backup ~/copy.journal
        weapons --data ~/own.toml
        """
    journal.ok("play", stdin=lines)
    assert {"r.md", "eve.html", "log.jsonl", "copy.journal"} <= {one.name for one in home.iterdir()}
    assert "My own recap" in (home / "r.md").read_text("utf-8")
    monkeypatch.setenv("JOURNAL_TEMPLATES", "~")
    monkeypatch.setenv("JOURNAL_DATA", "~/own.toml")
    assert "My own recap" in journal.ok("recap --format md")
    journal.ok("weapons")


def test_a_name_may_begin_with_a_tilde(journal, home):
    Path("~party.csv").write_text(PARTY.format("Eve"), "utf-8")
    assert "Eve" in journal.ok("import ~party.csv")


def test_import_expands_wildcards_itself(journal, home):
    (home / "[old]").mkdir()
    (home / "[old]" / "folder.csv").mkdir()
    for name in ("Bob", "Ann"):
        (home / "[old]" / f"{name}.csv").write_text(PARTY.format(name), "utf-8")
    said = journal.ok("import ~/[old]/*.csv")
    assert said.index("Ann") < said.index("Bob")
    assert "2 characters imported." in said
    assert journal("import *.json") == (1, "", "*.json: No file matches.\n")


@pytest.mark.parametrize("slash", sorted({"/", os.sep}))
def test_files_complete_after_either_separator(home, slash):
    from campaign_journal.cli.prompt.files import file_offers

    (home / "#1" / "Mes fiches").mkdir(parents=True)
    (home / "#1" / "Mes fiches" / "Hélène d'Arc.json").touch()
    typed = f"~{slash}"
    for more in ("#", "Mes", "H"):
        [offer] = file_offers(typed + more)
        typed = offer.text
    assert split(f"import {typed}")[1] == slash.join(["~", "#1", "Mes fiches", "Hélène d'Arc.json"])
