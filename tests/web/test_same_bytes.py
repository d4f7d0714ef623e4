"""Two campaigns that differ only in their secrets send a player the same bytes, headers included."""

import re
import shutil
from contextlib import ExitStack, closing
from difflib import unified_diff
from random import Random

import pytest
from machine import ANY_GAME
from recap.test_two_campaigns import PLAYBOOKS, Copy, Pair, lines_of
from starlette.testclient import TestClient
from storage import FULL

from campaign_journal.journal.rules.events import ACTIONS
from campaign_journal.journal.rules.secrecy import in_sight, waits
from campaign_journal.journal.rules.state import CAMPAIGN
from campaign_journal.projections.viewer import Viewer
from campaign_journal.web.app import application
from campaign_journal.web.seats import Seats
from campaign_journal.web.side_file import SideFile
from campaign_journal.web.table import LiveTable

# A stream is the changes from one of these views to the next.
VIEWS = ["", "api/view", "api/view?lang=fr", "page/regions"]
PAGES = """
    api/recap?format=html  api/recap?all=1  api/openapi.json  page/log  page/log?sought=hush  page/recaps
    page/casebook  api/casebook
    api/completions?line=  api/completions?line=roll+  api/completions?line=roll+ada+  api/completions?line=note+--about+
    api/completions?line=item+ada+  api/completions?line=why+hush+  page/form/note
    page/form/roll?_who=ada  page/form/roll?_who=hush  api/sheet?who=ada  api/sheet?who=bo
"""
LINES = "status; sheet ada; sheet bo; sheet hush; log; log --who hush; stats; why ada hush; roll hush dodge; roll cy dodge; hush"
OF_THE_GAME = {
    "coc": (
        "api/why?who=ada&field=hp api/why?who=ada&field=psychology page/why?who=ada&field=san page/form/luck?_who=ada",
        "luck ada; push ada; con ada; roll ada hush; roll ada dodge; why ada insanity",
    ),
    "torg": (
        "api/why?who=ada&field=shock page/why?who=ada&field=possibilities page/form/card?_who=ada page/form/trade?_who=ada",
        "possibility ada; soak ada; defeat ada; reroll ada; card ada hero --on hush; trade ada ? cy ?; roll ada dodge",
    ),
}


class Tables(Pair):
    def at_the_table(self, gm):
        """A screen shows more than a recap: each field that an open entry changes, as it then stands."""
        *_, outcome = gm.campaign.story.replay()
        state, known = gm.campaign.state, (CAMPAIGN, *self.plain.campaign.state.characters)
        shown = [
            (one.who, one.field, one.new)
            for one in outcome.effects
            if one.who in known and (in_sight(state, one.field) or waits(state, one.field))
        ]
        return super().at_the_table(gm), shown


def sent(client, system, *, all_of_it):
    pages, lines = OF_THE_GAME[system]
    asked = [(path, None) for path in VIEWS + f"{PAGES} {pages}".split() * all_of_it]
    if all_of_it:  # `ask` stops at the first die, and names it
        asked += [("api/commands", line) for line in f"{LINES}; {lines}".split("; ")]
    for path, line in asked:
        answer = client.post(path, json={"line": line, "ask": True}) if line else client.get(path)
        assert answer.status_code < 500
        yield path, line, answer.status_code, answer.text, answer.headers.raw


def differences(*answers):
    pieces = (re.split(r"\\n|(?<=[,>])", str(one)) for one in answers)
    return "\n".join(list(unified_diff(*pieces, n=4))[:60])


def seated(held, folder, pair):
    """The same seat at both tables."""
    with closing(SideFile(str(folder / "0"))) as side:
        token = Seats(side).add("Player", Viewer(("@ada",))).token
    shutil.copy(folder / "0.seats", folder / "1.seats")
    for n, gm in enumerate(pair.both):
        table = held.enter_context(closing(LiveTable(str(folder / str(n)))))
        table.writer.opened = table.reader.opened = gm.campaign
        headers = {"Authorization": f"Bearer {token}"}
        yield TestClient(application(table), "http://localhost", headers=headers)


def cases():
    """Each has every view compared, and one in three all else that a player can ask for."""
    for system, playbook in PLAYBOOKS.items():
        moves = lines_of(playbook.moves + ANY_GAME)
        Random(system).shuffle(moves)
        for n, move in enumerate(moves if FULL else moves[:3]):
            yield pytest.param(system, move, n % 3 == 0, id=f"{system}-{n}")


@pytest.mark.parametrize(("system", "move", "all_of_it"), list(cases()))
def test_secrets_change_no_byte(system, move, all_of_it, tmp_path, monkeypatch):
    monkeypatch.setitem(ACTIONS, Copy.kind, Copy)
    pair = Tables(system, Random(move))
    pair.episode(move, secret=True)
    assert pair.played["secret"]
    with ExitStack() as held:
        answers = [sent(one, system, all_of_it=all_of_it) for one in seated(held, tmp_path, pair)]
        for plain, secretive in zip(*answers, strict=True):
            if secretive != plain:  # pytest would take minutes to compare such texts
                pytest.fail(f"{move}\n{plain[:2]}\n{differences(plain, secretive)}")
