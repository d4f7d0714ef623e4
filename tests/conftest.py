import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("game_master", "machine")

import declared  # noqa: E402
from game_master import GameMaster, Shell  # noqa: E402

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
