"""The folders show the design, and the paths of earlier releases lead into them."""

from importlib import import_module

import pytest
from game_master import ROOT

from campaign_journal import former

MOVED = {old: row for old, row in former.TABLE.items() if len(row.split()) == 1}


@pytest.mark.parametrize("folder", ["journal", "cli"])
def test_a_folder_has_ten_loose_files_at_most(folder):
    assert 0 < sum(path.is_file() for path in (ROOT / folder).iterdir()) <= 10


def test_a_module_that_moved_is_one_object_under_both_names():
    assert MOVED["journal.events"] == "journal.rules.events"
    for old, new in MOVED.items():
        assert import_module(f"campaign_journal.{old}") is import_module(f"campaign_journal.{new}")


def test_a_renamed_class_is_one_class_under_both_names():
    from campaign_journal.cli.console import Console
    from campaign_journal.cli.desk import Desk
    from campaign_journal.cli.menu import Dish
    from campaign_journal.commands.menu import Listing

    assert (Desk, Dish) == (Console, Listing)


def test_each_stub_leads_where_the_table_does():
    stubs = sorted((ROOT / "former" / "stubs").glob("*/*.pyi"))
    assert stubs
    for stub in stubs:
        new = former.TABLE[f"{stub.parent.name}.{stub.stem}"].split()[0]
        assert f"from campaign_journal.{new} import *" in stub.read_text("utf-8")
