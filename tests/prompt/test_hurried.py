import click
import pytest

from campaign_journal.commands.syntax.hurried import understood
from campaign_journal.commands.syntax.lines import split

CAST = 'add "Edith Crane" \n add "John Law" \n add "Tom Odile" --npc'


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("session start The silent bell", 'session start "The silent bell"'),
        ("séance début Le feu s'éteint", 'séance début "Le feu s\'éteint"'),
        ("scene Room 12 --place Salt House --secret", 'scene "Room 12" --place "Salt House" --secret'),
        ("odile spot 22 --for searching the attic", 'roll odile spot 22 --for "searching the attic"'),
        ("push odile --stakes a long fall", 'push odile --stakes "a long fall"'),
        ("roll odile spot hidden 12", 'roll odile "spot hidden" 12'),
        ("oppose odile spot hidden cultist fast talk", 'oppose odile "spot hidden" cultist "fast talk"'),
        ("edith crane spot 12", 'roll "edith crane" spot 12'),
        ("attack cultist edith crane 12", 'attack cultist "edith crane" 12'),
        ("odile first aid barnaby 33", "first-aid odile barnaby 33"),
        ("premiers soins odile barnaby", "premiers-soins odile barnaby"),
        ("odile first aid 33", "roll odile first-aid 33"),
        ("add Mary Shaw str=45 --npc", 'add "Mary Shaw" str=45 --npc'),
        ("item odile silver key", 'item odile "silver key"'),
        ("amend 16 check=20 --why misread the die", 'amend 16 check=20 --why "misread the die"'),
        ("insert --after 3 -- odile san 0/1 --source a rat", 'insert --after 3 -- san odile 0/1 --source "a rat"'),
        ("john law 30", "roll john law 30"),
    ],
)  # fmt: skip
def test_quotes_may_be_left_out(table, typed, meant):
    assert understood(table("coc", CAST).campaign.state, split(typed)) == split(meant)


@pytest.mark.parametrize(
    "line",
    [
        "roll odile spot --for door 27",
        "roll odile spot --for searching room 12",
        "roll --for door odile spot",
        "roll odile spot 12 --for the door secret",
        "scene The crypt secret",
        "scene --place Paris Arrival",
        "add Hugo npc str=50",
        "add Hugo str 70",
        "item odile rope 3",
        "item odile, barnaby rope",
        "attack tom odile",
        "amend 3 --why slip roll odile spot",
        "note Odile hums --for now and then",
    ],
)
def test_a_line_with_another_reading_is_left_alone(table, line):
    words = split(line)
    assert understood(table("coc", CAST).campaign.state, words) == words


def test_a_slip_in_a_name_suggests_the_character(table):
    with pytest.raises(click.UsageError, match="Did you mean Edith Crane"):
        understood(table("coc", CAST).campaign.state, ["edtih", "spot"])
