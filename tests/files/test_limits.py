import re
from random import Random

import pytest
from game_master import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from storage import FULL

from campaign_journal.journal import limits
from campaign_journal.journal.errors import BadDice
from campaign_journal.journal.rules.dice import dice


def test_the_docs_state_every_limit():
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    rows = re.findall(r"^\|.*\| ([0-9,]+)( [KM]iB)? \| `(\w+)` \|$", page, re.M)
    units = {"": 1, " KiB": 2**10, " MiB": 2**20}
    stated = {name: int(n.replace(",", "")) * units[unit] for n, unit, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


PAST = {
    "A file is 20 MiB": lambda: " " * (limits.FILE_BYTES + 1),
    "CSV file is 1 MiB": lambda: "a\n" * limits.TEXT_FILE_BYTES,
    "longer than 20000": lambda: "a" * (limits.LINE_LENGTH + 1),
    "nested 64 levels": lambda: "[" * 100_000,
    "200 characters at most": lambda: "Name,STR\n" + "".join(f"A{n},5\n" for n in range(201)),
    "5000 lines": lambda: "|a|\n|-|\n" + "# a\n" * limits.MARKDOWN_LINES,
    "100000 marks": lambda: "|a|\n|-|\n" + ("*a" * 1000 + "\n") * 101,
    "5000 records": lambda: "{}\n" * (limits.JSON_RECORDS + 1),
    "40 rows": lambda: "STR CON SIZ\n" + "Eel 5 5 5\n" * 41,
    "500 fields": lambda: "Eel\nSTR 5 CON 5 SIZ 5\nSkills\n" + "Swim 5%\n" * 501,
    "2000000 entries": lambda: '{"format":"campaign-journal","version":1,"entries":2000001}',
}


@pytest.mark.parametrize("cause", PAST)
def test_a_file_past_a_limit_is_refused(journal, cause):
    if "entries" not in cause:
        journal.ok("init Test --system coc")
    assert cause in journal("import -", PAST[cause]()).err


def test_a_command_past_a_limit_is_refused(keeper):
    keeper.refuses("damage odile 999999d6", "1 to 100 dice")
    keeper.refuses("damage odile 60d6+60d6", "1 to 100 dice")
    keeper.refuses("damage odile 1d1001", "1 to 1000 sides")
    keeper.refuses("add Copy --like odile --count 101", "100 at most")


def test_a_script_past_its_limit_is_refused_before_its_first_line(journal):
    assert "100000" in journal("record -", "nonsense\n" * (limits.SCRIPT_ENTRIES + 1)).err


@settings(max_examples=400 if FULL else 100)
@given(st.text("0123456789dD+-− x٣", max_size=12) | st.text(max_size=300), st.text(max_size=8))
def test_any_text_is_dice_or_is_refused(typed, shown):
    try:
        thrown = dice(typed)
    except BadDice:
        return
    assert len(thrown.sides) <= limits.DICE_IN_EXPRESSION
    assert dice(thrown.expression).expression == thrown.expression
    try:
        worth = thrown.read(shown)
    except BadDice:
        return
    assert thrown.least <= worth <= thrown.most


TERMS = st.tuples(st.sampled_from([1, -1]), st.integers(1, 10), st.integers(1, limits.SIDES))


@given(st.lists(TERMS, min_size=1, max_size=8), st.integers(-99, 99), st.integers(0, 99))
def test_dice_are_worth_what_they_spell(terms, plus, seed):
    thrown = dice(
        "".join(f"{sign * count:+}d{sides}" for sign, count, sides in terms) + f"{plus:+}"
    )
    ends = [sorted((sign * count, sign * count * sides)) for sign, count, sides in terms]
    assert [thrown.least, thrown.most] == [plus + sum(end) for end in zip(*ends, strict=True)]
    assert thrown.least <= thrown.read(thrown.throw(Random(seed))) <= thrown.most
