"""Help: there for every command, true, quick, and in the campaign's language."""

import re
import subprocess
import sys

import click
import pytest

from campaign_journal.cli import main
from campaign_journal.commands.menu import general_name
from campaign_journal.commands.spec.command import Family
from campaign_journal.commands.spec.paths import FileName
from campaign_journal.commands.syntax.lines import split
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.text.names import fold
from campaign_journal.journal.words import use_language
from commands import SYSTEMS, leaves, listings

each_game = pytest.mark.parametrize("system", SYSTEMS)


@each_game
def test_every_command_has_help_with_an_example(journal, system):
    journal.ok(f"init Test --system {system}")
    listed = journal.ok("--help")
    for _, path, command in leaves(system):
        assert f"\n  {path.split()[0]} " in listed
        shown = journal.ok(f"{path} --help")
        assert f"Usage: journal {path}" in shown
        assert f"Example:\n  journal {path.split()[0]}" in shown
        options = [one for one in command.params if isinstance(one, click.Option)]
        assert [one.opts for one in options if not (one.help or one.hidden)] == [], path


@each_game
@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_example_parses(system, language, monkeypatch):
    use_language(language)
    for _, path, command in leaves(system):
        for param in command.params:
            if isinstance(param.type, FileName):
                monkeypatch.setattr(param, "type", click.STRING)  # the files are made up
        for example in command.shown_examples():
            line = split(re.split(" [>|] ", example)[0])
            verb, *words = main.root.make_context("journal", line).params["words"]
            name, *subcommand = path.split()
            assert general_name(verb, system) == name
            if subcommand:
                assert words.pop(0) in (*subcommand, *command.aliases)
            command.make_context(path, words).close()


@each_game
def test_whatever_is_typed_has_a_french_name(system):
    """One that is the same in French is listed as itself."""
    missing = set()
    for _, path, command in [*leaves(system), (system, "journal", main.root)]:
        context = click.Context(command)
        params = command.get_params(context)
        typed = [name for name in command.flags.options if name.startswith("--")]
        shown = (command.placeholder(one, context) for one in params if not _is_flag(one))
        typed += [*path.split()[1:], *re.findall(r"\b[A-Z_]+\b", " ".join(shown))]
        missing |= {f"{path}: {name}" for name in typed if name not in command.french}
    assert sorted(missing) == []


def _is_flag(param):
    return getattr(param, "is_flag", False)


@each_game
def test_no_french_name_stands_for_two_things(system):
    for listing in listings(system):
        for alias in listing.aliases.split():
            assert general_name(alias, system) == listing.name
        if isinstance(family := listing.load(), Family):
            for name, command in family.commands.items():
                assert {family.get_command(None, one) for one in command.aliases} <= {command}, name
    for _, path, command in leaves(system):
        for name, spellings in command.flags.spellings.items():
            assert {command.flags.find(one) for one in spellings} == {name}, path


@each_game
def test_every_verb_has_a_french_name(system):
    same = {"aplomb", "con", "round", "san", "combat", "initiative", "interaction"}
    same |= {"table", "talent"}
    assert {fold(listing.name) for listing in listings(system) if not listing.aliases} <= same


def test_help_follows_the_campaign_beside_it(journal):
    assert journal.ok("add --help").startswith("Usage: journal add [OPTIONS] NAME")
    journal.ok("init Essai --system coc --lang fr")
    assert "  jet, roll " in journal.ok("--help")
    shown = journal.ok("aide jet")
    assert shown.startswith("Usage\u00a0: journal jet [OPTIONS] QUI COMPÉTENCE [DÉS]")
    assert "--majeur, --hard" in shown
    assert "journal jet odile toc 27" in shown
    assert journal.ok("--lang en roll -h").startswith("Usage: journal roll [OPTIONS] WHO")


def test_help_is_french_while_the_campaign_is_open_elsewhere(journal):
    with Campaign.create("campaign.journal", "Essai", "coc", language="fr"):
        assert "Afficher cette aide" in journal.ok("--help")


def test_with_no_campaign_a_verb_of_both_games_shows_both(journal):
    shown = journal.ok("roll --help")
    assert "--penalty" in shown
    assert "--dn" in shown


def loaded_by(line):
    program = "import sys; from campaign_journal.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program, *line.split()],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    *output, modules = done.stdout.splitlines()
    return "\n".join(output), {part for name in modules.split() for part in name.split(".")}


def test_help_loads_no_game_and_no_store_even_in_french(journal):
    journal.ok("init Essai --system coc --lang fr")
    output, loaded = loaded_by("--help")
    assert "Afficher cette aide" in output
    assert not loaded & {"coc", "torg", "store", "pydantic", "eventsourcing", "sqlalchemy", "babel"}


def test_a_french_roll_loads_only_what_it_needs(journal):
    journal.ok("record -", "init Essai --system coc --lang fr\ntime 1925-03-14\nadd Odile toc=60")
    output, loaded = loaded_by("jet odile toc 27")
    assert "réussite majeure" in output
    assert not loaded & {"torg", "sqlalchemy", "babel", "jinja2", "prompt_toolkit", "pygal"}
