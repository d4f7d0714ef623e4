"""Completion in the real shells, each in a terminal."""

import os
import shutil
from pathlib import Path

import pytest
from game_master import JOURNAL
from storage import FULL

SHELLS = {
    "bash": (["--norc"], 'eval "$(journal completion bash)"; PS1="set> "'),
    "zsh": (
        ["-f"],
        'autoload compinit; compinit -u -D; eval "$(journal completion zsh)"; PS1="set> "',
    ),
    "fish": (
        ["--no-config"],
        "journal completion fish | source; set fish_autosuggestion_enabled 0;"
        " function fish_prompt; echo 'set> '; end",
    ),
}


@pytest.mark.parametrize("name", SHELLS if FULL else ["bash"])
def test_names_complete_and_are_never_run(campaign, terminal, tmp_path, name):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    gm = campaign()
    gm.run(["add", "Zed $(touch ran) `touch ran`", "--npc"])
    gm.run(["add", "Zoe'; touch ran; '", "--npc"])
    gm.console.close()
    (tmp_path / "campaign.journal").rename(tmp_path / "salt house.journal")
    arguments, setup = SHELLS[name]
    path = f"{Path(JOURNAL).parent}{os.pathsep}{os.environ['PATH']}"
    shell = terminal(*arguments, program=name, PATH=path, columns=120)
    shell.until(lambda: shell.text.strip())
    shell.process.send(setup + "\r")
    shell.until(lambda: shell.current == "set>")
    picked = "journal -j 'salt house.journal'"
    shell.type(f"{picked} roll odi\tspot\t", shows=f"{picked} roll odile spot-hidden")
    shell.type("\x15journal -j ~/salt\t", shows="journal -j ~/salt\\ house.journal")
    shell.type("set odile insanity=te\t", shows="set odile insanity=temporary")
    shell.process.send(f"\x15{picked} sheet z\t\t")
    shell.sees("zoe-touch-ran")
    assert not (tmp_path / "ran").exists()


def answers(journal, line):
    printed = journal.ok(f'completion bash --line "{line}"')
    return [row.partition("\t")[0] for row in printed.splitlines()]


def test_the_campaign_is_the_one_that_the_command_would_use(
    campaign, journal, tmp_path, monkeypatch
):
    campaign().console.close()
    assert answers(journal, "journal sheet ba") == ["barnaby"]
    (tmp_path / "campaign.journal").rename(tmp_path / "salt.journal")
    assert answers(journal, "journal sheet ba") == []
    assert answers(journal, "journal --journal=salt.journal --json sheet ba") == ["barnaby"]
    monkeypatch.setenv("JOURNAL", "salt.journal")
    assert answers(journal, "journal sheet ba") == ["barnaby"]
    assert answers(journal, "journal -j other.journal sheet ba") == []


def test_with_no_campaign_commands_complete_and_nothing_is_made(journal, tmp_path):
    assert answers(journal, "journal ini") == ["init"]
    assert answers(journal, "journal init Salt --system ") == ["coc", "torg"]
    assert answers(journal, "journal --la") == ["--lang"]
    assert answers(journal, "journal --lang f") == ["fr"]
    assert answers(journal, "journal record ") == [":files"]
    assert not list(tmp_path.iterdir())
