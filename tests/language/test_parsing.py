"""Reading a line does nothing, and a line means the same wherever it is typed."""

import shutil
import subprocess
import sys

import click
import pytest
from game_master import GameMaster

from campaign_journal.commands.syntax.parsing import Call, Help, parse
from campaign_journal.journal.campaign import Campaign
from commands import SCRIPTS, SYSTEMS, leaves


@pytest.mark.parametrize("system", SYSTEMS)
def test_parsing_neither_runs_nor_prints_nor_opens_a_campaign(system, tmp_path, monkeypatch, capfd):
    def forbidden(*_, **__):
        pytest.fail("parsing did more than read the line")

    lines = SCRIPTS[system].read_text("utf-8").splitlines()
    state = GameMaster("\n".join(lines)).campaign.state
    before = state.copy()
    lines += ["recap -o recap.html", "backup copy", "export -o log.jsonl", "check --rebuild"]
    lines += ["undo", "amend 3 -- round", "play", "import absent.json"]
    lines += ["record absent.txt", "recap --templates absent"]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Campaign, "__init__", forbidden)
    for _, path, command in leaves(system):
        monkeypatch.setattr(command, "callback", forbidden)
        assert isinstance(parse(f"{path} --help", state), Help)
    for line in lines:
        blank = not line or line.startswith("#")
        for call in (parse(line, state), parse(line, system=system)):
            assert call is None if blank else isinstance(call, Call), line
    for line in ("rol", "roll", "session", "note a --secert", 'scene "The cellar'):
        with pytest.raises(click.UsageError):
            parse(line, state)
    assert (capfd.readouterr(), list(tmp_path.iterdir()), state) == (("", ""), [], before)


def test_an_option_with_no_value_is_read_as_a_report():
    commands = (parse(line, system="coc").command for line in ("règle", "option dice=table"))
    assert [(one.name, one.records) for one in commands] == [("options", False), ("option", True)]


def test_parsing_needs_no_terminal_and_no_database():
    program = (
        "import sys; from campaign_journal.commands.syntax.parsing import parse;"
        "print(parse('jet odile toc 27', system='coc').command.name, *sys.modules)"
    )
    name, *loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert name == "roll"
    assert not {"campaign_journal.cli", "prompt_toolkit", "sqlalchemy", "sqlite3"} & {*loaded}


OPENING = """
init Test --system coc
add "Edith Crane" con=60 siz=60 pow=60 luck=50 spot-hidden=60 first-aid=50
add Hugo con=60 siz=60 pow=60 listen=40 hp=9
roll hugo listen 80 --label first
"""


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("edith toc 27", "roll edith spot-hidden 27"),
        ("edith crane spot hidden 27", "roll edith spot-hidden 27"),
        ("JET Edith toc --dés 27 --majeur", "roll edith spot-hidden 27 --hard"),
        ("all listen edith=12, hugo=80", "roll edith,hugo listen edith=12,hugo=80"),
        ("roll edith, hugo listen 12, 80", "roll edith,hugo listen 12,80"),
        ("hugo damage 2", "damage hugo 2"),
        ("edith luck 27", "roll edith luck 27"),
        ("edith first aid hugo 20", "first-aid edith hugo 20"),
        ("hugo listen 9 --for the bell", "roll hugo listen 9 --for 'the bell'"),
        ("hugo listen 9 --for 'room 3'", "roll hugo listen 9 --for 'room 3'"),
        ("scene The vestry --place Salt House", "scene 'The vestry' --place 'Salt House'"),
        ("scene The end — part two", "scene 'The end — part two'"),
        ("séance début Marée basse", "session start 'Marée basse'"),
        ("item hugo oil lamp --count 2", "item hugo 'oil lamp' --count 2"),
        ("rename hugo Hugo the Bold", "rename hugo 'Hugo the Bold'"),
        ("note the door is shut --tag clue", "note 'the door is shut' --tag clue"),
        ('note "the door is shut" --secret', "note 'the door is shut' --secret"),
        ("note 'room # 3'", "note 'room # 3'"),
        ("note 'she said \"run\"'", "note 'she said \"run\"'"),
        ('note "it\'s open"', 'note "it\'s open"'),
        ("note they left —for good", "note 'they left —for good'"),
        ("note he came --for Jules Aubanel", "note 'he came' --for 'Jules Aubanel'"),
        ("amend first 27", "amend first --dice 27"),
        ("amend first -- edith toc 27", "amend first -- roll edith spot-hidden 27"),
        ("insert --after first note a bell", "insert --after first -- note 'a bell'"),
        ("amend first scene --for dark Cellar", "amend first -- scene Cellar --for dark"),
        ("amend first scene Cellar --for the dark", "amend first -- scene Cellar --for 'the dark'"),
        ("amend first 27 --why misread it", "amend first --dice 27 --why 'misread it'"),
        ("void first --why a dream", "void first --why 'a dream'"),
        ("scene “The vestry”", "scene 'The vestry'"),
        ("scene « La cave » --lieu « Le phare »", "scene 'La cave' --place 'Le phare'"),
        ("note « la porte est close »", "note 'la porte est close'"),
        ("note “the door is shut” —secret", "note 'the door is shut' --secret"),
        ("hugo listen 9 —hard", "roll hugo listen 9 --hard"),
        ("note it was him —secret", "note 'it was him' --secret"),
        ("note 'it was him' —secret", "note 'it was him' --secret"),
        ("note she said « run now » and ran", "note 'she said « run now » and ran'"),
        ("note '« run now »'", "note '« run now »'"),
        ("note an open « quote", "note 'an open « quote'"),
    ],
)
def test_a_line_stores_the_same_event_in_the_shell_at_the_prompt_and_in_a_script(
    journal, line, plainly
):
    def last(campaign):
        [event] = campaign.events(last=1)
        return event.model_copy(update={"time": None})

    journal.ok("record -", OPENING)
    wanted = last(GameMaster(OPENING + plainly).campaign)
    for where, typed in {"shell": line, "prompt": "play", "script": "record -"}.items():
        shutil.copy("campaign.journal", where)
        journal.ok(f"-j {where} {typed}", line + "\n")
        with Campaign.open(where) as campaign:
            assert last(campaign) == wanted, where


def test_a_dash_that_ends_a_line_is_no_part_of_a_name(keeper):
    keeper("item odile flare —\nexpect odile item:flare=1")
    assert keeper.campaign.state.word("item:flare") == "flare"


def test_a_stray_comma_is_no_part_of_a_name():
    gm = GameMaster("init Test --system torg \n add Kaya strength=9 \n set kaya wounds=1")
    assert "rolled 17" in gm("heal kaya , --dn 10 17")
