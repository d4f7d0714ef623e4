"""Seats, and what every request passes first."""

import json
import stat
from contextlib import ExitStack
from pathlib import Path

import pytest
from serving import CTHULHU, Served, Sitter
from systems import WINDOWS

from campaign_journal.journal import limits
from campaign_journal.web import address

ROLL = {"line": "roll odile spot 27"}


@pytest.fixture
def browser(table):
    with Sitter(table.url, "") as client:
        del client.headers["Authorization"]
        yield client


def join(browser, seat):
    return browser.post(
        "api/join",
        json={"code": seat.link("").lstrip("#")},
        headers={"Origin": str(browser.base_url).rstrip("/")},
    )


def test_a_seat_given_in_the_shell_works_at_once_and_until_it_is_revoked(table, journal):
    seat = json.loads(journal.ok("--json seat add Camille --plays odile"))
    assert seat["link"].endswith("/#" + seat["token"])
    with Sitter(table.url, seat["token"]) as camille, camille.listening() as events:
        assert next(events)[1]["seat"]["name"] == "Camille"
        journal.ok("seat revoke camille")
        assert list(events) == []
        assert camille.get("api/view").status_code == 401


def test_seats_outlive_the_server_and_stay_out_of_exports_and_backups(table, camille, journal):
    table.stop()
    table.start()
    assert camille.view()["seat"]["role"] == "player"
    journal.ok("backup copy.journal")
    assert camille.seat.token not in journal.ok("export")
    for file in ("copy.journal", "campaign.journal"):
        assert camille.seat.token.encode() not in Path(file).read_bytes()


@pytest.mark.skipif(WINDOWS, reason="Windows has no such permissions")
def test_only_their_owner_can_read_the_seats(table, camille, tmp_path):
    files = list(tmp_path.glob("*.seats*"))
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_a_new_campaign_of_the_same_name_seats_none_of_the_old_players(tmp_path):
    path = tmp_path / "campaign.journal"
    with Served(path, CTHULHU) as old:
        token = old.seat("Camille", "odile").seat.token
    path.unlink()
    with Served(path, CTHULHU.replace("Salt", "Glass")) as new, Sitter(new.url, token) as camille:
        assert camille.get("api/view").status_code == 401


def test_a_seat_needs_a_player_character_and_a_name_of_its_own(journal):
    journal.ok("record -", CTHULHU)
    assert "not a player character" in journal("seat add Sam --plays dagon").err
    assert "--plays" in journal("seat add Sam").err
    assert "█" in journal.ok("seat add Sam --watch")
    assert "already has a seat" in journal("seat add sam --watch").err
    assert "█" not in journal.ok("seat add Friend --gm")


def test_the_game_masters_link_works_once_and_a_players_always(table, camille, browser):
    assert [join(browser, camille.seat).status_code for _ in "12"] == [200, 200]
    cookie = join(browser, table.host).headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=lax" in cookie, "secure" in cookie) == (
        True,
        True,
        False,
    )
    assert join(browser, table.host).status_code == 401
    assert join(browser, camille.seat).json()["as"] == "Camille"
    assert browser.view()["seat"]["role"] == "gm"


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://127.0.0.1"])
def test_a_write_by_cookie_needs_our_own_origin(table, camille, browser, origin):
    join(browser, camille.seat)
    head, headers = table.head, {"Origin": origin} if origin else {}
    assert browser.post("api/commands", json=ROLL, headers=headers).status_code == 403
    assert table.head == head
    ours = {"Origin": table.url.rstrip("/")}
    assert browser.post("api/commands", json=ROLL, headers=ours).json()["written"]


def test_no_get_writes(table):
    head = table.head
    for path in ("form/note?text=x&_go=record", "command?line=note+x&_go=record", "undo?_go=undo"):
        assert table.gm.get(f"page/{path}").status_code == 200
    assert table.head == head


def test_only_our_own_names_are_served(table):
    def status(host):
        return table.gm.get("api/view", headers={"Host": host}).status_code

    assert [status(one) for one in ("localhost:1", "[::1]:1", "table.test")] == [200, 200, 421]
    table.table.urls.append(address.read_url("https://table.test"))
    assert status("table.test") == 200


def test_every_answer_forbids_other_origins_and_no_page_names_one(table, browser):
    for answer in (browser.get(""), browser.get("api/view"), table.gm.get("")):
        assert answer.headers["content-security-policy"].startswith("default-src 'self'")
        assert answer.headers["referrer-policy"] == "same-origin"
        assert "http" not in answer.text
    assert {table.gm.get(path).status_code for path in ("docs", "redoc")} == {404}


def test_a_body_past_the_limit_is_refused_whether_or_not_it_gives_its_length(table):
    body = json.dumps({"line": "note " + "x" * limits.BODY_BYTES}).encode()
    for content in (body, iter([body])):
        headers = {"Content-Type": "application/json", "Connection": "close"}
        answer = table.gm.post("api/commands", content=content, headers=headers)
        assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too-large")


def test_a_seat_past_its_pace_waits_and_holds_up_no_other(table, camille, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0)
    assert [camille.get("api/view").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert table.gm.get("api/view").status_code == 200


def test_a_seat_has_so_many_streams(table, camille, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS_A_SEAT", 2)
    with ExitStack() as streams:
        held = [streams.enter_context(camille.listening()) for _ in range(2)]
        assert [next(events)[0] for events in held] == ["view", "view"]
        assert camille.get("api/stream").status_code == 429


def test_a_port_in_use_and_a_bad_address_are_told(table, journal):
    assert "--port" in journal(f"serve --no-browser --port {table.port}").err
    assert "is not an address" in journal("serve --no-browser --url table").err
