import pytest
from serving import CTHULHU, TORG, Served


@pytest.fixture
def table(tmp_path):
    with Served(tmp_path / "campaign.journal", CTHULHU) as served:
        yield served


@pytest.fixture
def torg_table(tmp_path):
    with Served(tmp_path / "campaign.journal", TORG) as served:
        yield served


@pytest.fixture
def camille(table):
    return table.seat("Camille", "odile")
