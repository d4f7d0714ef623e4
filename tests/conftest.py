import os
import shutil
from collections import Counter
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("game_master", "machine")

import declared  # noqa: E402
from game_master import ROOT, GameMaster, Shell  # noqa: E402
from storage import FULL  # noqa: E402

from campaign_journal.journal.rules.steps import Spelling, spelling  # noqa: E402
from campaign_journal.journal.words import use_language  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
declared.install()
# Or each of some two hundred child processes would compile the product and its libraries again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run every case of the tests marked long.")


def pytest_collection_modifyitems(config, items):
    """Of a test marked `long`, only its first `quick` cases run by default."""
    seen, kept, left = Counter(), [], []
    for item in items:
        seen[test := item.nodeid.partition("[")[0]] += 1
        mark = None if FULL or config.getoption("long") else item.get_closest_marker("long")
        (left if mark and seen[test] > mark.kwargs.get("quick", 0) else kept).append(item)
    config.hook.pytest_deselected(items=left)
    items[:] = kept


@pytest.fixture(autouse=True)
def _plain_surroundings(monkeypatch):
    monkeypatch.delenv("JOURNAL", raising=False)
    monkeypatch.setenv("JOURNAL_AUTHOR", "keeper")
    use_language("en")
    spelling.set(Spelling())


@pytest.fixture
def keeper():
    """Call of Cthulhu in memory, with two investigators. The engine rolls nothing unasked."""
    return GameMaster(
        """
        init "Test" --system coc
        option dice=table
        add Odile str=40 con=60 siz=55 dex=65 app=50 int=75 pow=60 edu=80 luck=45 spot-hidden=60 climb=30
        add Barnaby str=75 con=70 siz=65 dex=50 app=45 int=55 pow=50 edu=60 luck=60 listen=40
        session start
        """
    )


@pytest.fixture
def journal(tmp_path, monkeypatch, capsys):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Shell(capsys, monkeypatch)


@pytest.fixture(scope="session")
def example_file(tmp_path_factory):
    """`example_file("salt-marsh")` copies that campaign to where `journal` looks. It is recorded once."""

    @cache
    def recorded(name):
        file = tmp_path_factory.mktemp(name) / "campaign.journal"
        gm = GameMaster(location=str(file))
        gm.run(["record", str(ROOT / "examples" / f"{name}.txt")])
        gm.campaign.close()
        return file

    return lambda name: shutil.copy(recorded(name), "campaign.journal")
