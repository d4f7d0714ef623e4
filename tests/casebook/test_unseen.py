"""Two campaigns that differ only in what a player has not discovered give them the same bytes."""

import re
from random import Random

import pytest
from casebooks import CASE, PDF, PNG, data
from game_master import GameMaster
from serving import CTHULHU, TORG
from storage import FULL

from campaign_journal.commands import dispatch
from campaign_journal.projections.casebook.board import clusters, threads
from campaign_journal.projections.casebook.reading import casebook
from campaign_journal.projections.casebook.vault import vault
from campaign_journal.projections.viewer import Viewer

GAMES = {
    "coc": (CTHULHU, "odile", "barnaby", "roll ME spot 27 --for looking"),
    "torg": (TORG, "kaya", "tom", "roll ME find --total 20 --for looking"),
}
OPEN = """
    discover {Ledger|Rumour|Agnes|Crypt|Chart} {|--by ME|--by OTHER|--by ME --only}
    scene Dusk --place {"The Quay"|"Salt House"|Moor}
    note "About [[Hush Den]], [[Hush Twin]] and [[Agnes]]" --tag {clue|lead|npc|quote}
    note Seen --about {Agnes|Crypt,ME} --tag {npc|clue|quote}
    clue Ledger {Reworded|"See [[Hush Idol]]"}
    ROLL
    session start
    time +1d
"""
SECRET = """
    place "Hush Den" "Near [[The Quay]]"
    clue "Hush Idol" "Hush [[Ledger]]" --at quay --from agnes --leads-to Ledger,Crypt
    person "Hush Twin" Hush --at "Salt House"
    handout "Hush Map" --file hush.pdf --at quay ; discover "Hush Map" {--secret|--by OTHER --only}
    {clue Ledger|person Agnes|place Crypt} --notes "Hush [[Ledger]]"
    clue Rumour --leads-to "[[Hush Den]],Crypt"
    discover {Ledger|Agnes|Crypt|Chart} {--secret|--by OTHER --only}
    discover {Ledger|Rumour|Agnes|Chart} ; {void last|undo}
    scene Hush --place {Crypt|Hush} --secret
    note "Hush [[Agnes]]" --tag {clue|lead|npc|solved} --for about --secret
    note Ledger --tag clue --secret
    ROLL --secret
    rename OTHER "Hush Name" --secret ; undo
    add "Hush Foe" --like ME --npc --secret
    alarm +1h Hush
"""


def drawn(random, moves, system):
    _, me, other, roll = GAMES[system]
    move = random.choice(moves.strip().splitlines()).replace("ROLL", roll)
    move = re.sub(r"\{(.*?)\}", lambda found: random.choice(found[1].split("|")), move)
    return move.replace("ME", me).replace("OTHER", other).replace(";", "\n")


def answer(gm, line):
    try:
        return gm(line), data(gm, line)
    except dispatch.FAILURES as error:
        return dispatch.explain(error)


def all_that_a_player_gets(gm, me):
    asked = ["", "ledger", "agnes", "crypt", "hush", "ledgr", "zzz"]
    asked += [f"--grep {word}" for word in ("hush", "e", "looking")]
    book = casebook(gm.campaign, Viewer((f"@{me}",)), deeds=True)
    return {
        "answers": [answer(gm, f"casebook {words} --seen-by {me}") for words in asked],
        "told": gm(f"recap --all \n recap --all --who {me} \n log --seen-by {me}"),
        "book": repr(book),
        "board": threads(clusters(book)),
        "vault": dict(vault(gm.campaign)),
    }


@pytest.fixture
def pair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "chart.png").write_bytes(PNG)
    (tmp_path / "hush.pdf").write_bytes(PDF)
    return lambda system: [
        GameMaster(GAMES[system][0] + CASE + "handout Chart --file chart.png") for _ in "ab"
    ]


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("seed", range(40 if FULL else 3))
def test_secrets_change_nothing_that_a_player_gets(pair, system, seed):
    (plain, secretive), random = pair(system), Random(seed)
    for _ in range(20):
        for _ in range(2):
            line = drawn(random, SECRET, system)
            if not ("add " in line and "@hush-foe" in secretive.campaign.state.characters):
                secretive(line)
        line = drawn(random, OPEN, system)
        plain(line)
        secretive(line)
    me = GAMES[system][1]
    assert all_that_a_player_gets(secretive, me) == all_that_a_player_gets(plain, me)
    assert data(secretive, "casebook --grep hush") != data(plain, "casebook --grep hush")


def test_a_link_gives_players_its_words_and_not_its_target(pair):
    books = []
    for gm, target in zip(pair("coc"), ("Hush Twin", "Nobody"), strict=True):
        text = f"By [[Cult/{target}#Her end|a stranger]] and [[{target}/Agnes#{target}|her]]"
        gm(f'person "Hush Twin" \n clue Ledger "{text}" \n discover ledger \n discover agnes')
        gm(f'note "{text}" --tag lead \n note "{text}"')
        books.append(all_that_a_player_gets(gm, "odile"))
    assert books[0] == books[1]
    assert "By a stranger and [[Agnes|her]]" in books[0]["book"]


@pytest.mark.parametrize("name", ["Ledger", "Agnes", "Crypt", "Chart"])
def test_voiding_a_discovery_makes_it_unknown_again_everywhere(pair, name):
    plain, other = pair("coc")
    other(f"discover {name} --label found")
    for gm in (plain, other):
        gm('scene --place "The Quay" \n session start \n note Dawn')
    assert all_that_a_player_gets(other, "odile") != all_that_a_player_gets(plain, "odile")
    other("void found")
    assert all_that_a_player_gets(other, "odile") == all_that_a_player_gets(plain, "odile")
