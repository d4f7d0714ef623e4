"""Every action, command and route against every kind of seat. What is allowed is listed here, apart from the code."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from serving import CTHULHU, TORG, Served, Sitter

from campaign_journal.commands.menu import offered
from campaign_journal.journal.rules.events import actions_of
from campaign_journal.journal.rules.inputs import inputs_of
from campaign_journal.journal.text.names import fold
from campaign_journal.projections.viewer import Viewer
from campaign_journal.web.app import application

A_PLAYERS = {
    "coc": """
        note text tag about
        roll who skills bonus penalty difficulty need
        push who stakes
        luck who points on use
        rally who
        aplomb who on
        con who
        develop who aplomb
    """,
    "torg": """
        note text tag about
        roll who skill dn mod actions up running
        possibility who test
        reroll who test
        soak who card
        defeat who injury
        card who card cosm on test critical to cards count draws rests keep approve cash_in
        discard who card cosm draw
        trade who card other other_card
        turn who pool
        critical-moment who
    """,
}
ANY_SEATS = {"status", "sheet", "why", "log", "recap", "stats", "casebook"}
NO_SEATS = {
    "backup",
    "check",
    "export",
    "import",
    "play",
    "prepare",
    "record",
    "seat",
    "serve",
    "completion",
}
ROUTES = {
    "anyone": "/ /api/join",
    "onlooker": """/api/view /api/stream /api/commands /api/why /api/sheet /api/recap /api/completions
        /page/stream /page/regions /page/why /page/log /page/recaps /page/undo /api/openapi.json
        /page/casebook /page/casebook/page /api/casebook /api/casebook/page /api/casebook/board
        /api/casebook/timeline /api/casebook/search /api/casebook/file""",
    "player": "/api/actions/{verb} /api/requests/{identity} /page/form/{verb} /page/request/{identity}",
    "gm": """/api/corrections /api/requests /page/start /page/character /page/cast /page/verbs /page/moment
        /page/entry/{reference} /page/command /page/seats /page/upload/characters /page/upload/casebook""",
}
BODIES = {
    "/api/join": {"code": "x"},
    "/api/commands": {"line": "status"},
    "/api/corrections": {"how": "void", "entry": 3, "dry_run": True},
    "/api/requests": {"verb": "roll", "inputs": {}},
    "/api/requests/{identity}": {"answer": "1"},
}


@pytest.fixture(scope="module", params=["coc", "torg"])
def seats(request, tmp_path_factory):
    script, hero = {"coc": (CTHULHU, "odile"), "torg": (TORG, "kaya")}[request.param]
    with Served(tmp_path_factory.mktemp("rights") / "campaign.journal", script) as table:
        table.system, table.hero = request.param, hero
        table.player, table.onlooker = table.seat("Player", hero), table.seat("Television")
        yield table


def allowed(system):
    return {
        verb: set(rest) for verb, *rest in map(str.split, A_PLAYERS[system].strip().splitlines())
    }


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr("campaign_journal.journal.limits.REQUESTS_A_SECOND", 10**6)


def test_each_action_and_each_of_its_inputs(seats):
    head, open_to_players = seats.head, {}
    for verb, action in actions_of(seats.system).items():
        route = f"api/actions/{fold(verb)}"
        assert seats.onlooker.post(route, json={}).status_code == 403, verb
        assert seats.gm.post(route, json={"unheard": 1}).status_code == 422, verb
        if seats.player.post(route, json={"unheard": 1}).status_code != 403:
            fields = (one.field for one in inputs_of(action))
            answers = {one: seats.player.post(route, json={one: 1, "unheard": 1}) for one in fields}
            open_to_players[verb] = {one for one in answers if answers[one].status_code != 403}
        assert (seats.player.get(f"page/form/{fold(verb)}").status_code == 200) == (
            verb in open_to_players
        )
    assert (open_to_players, seats.head) == (allowed(seats.system), head)


def test_each_command(seats):
    def denied(sitter):
        answers = {name: sitter.send_line(f"{name} --unheard") for name in names}
        assert 200 not in {answer.status_code for answer in answers.values()}
        return {name for name in names if answers[name].status_code == 403}

    names = {listing.name for listing in offered(seats.system)}
    assert names - denied(seats.onlooker) == ANY_SEATS
    assert names - denied(seats.player) == {*ANY_SEATS, *allowed(seats.system), "undo"}
    assert denied(seats.gm) == NO_SEATS


def test_each_route(seats):
    ranks = list(ROUTES)
    least = {path: rank for rank, paths in ROUTES.items() for path in paths.split()}
    routes = [one for one in iter_route_contexts(application(seats.table).routes) if one.methods]
    assert {route.path for route in routes} == set(least)
    with Sitter(seats.url, "none") as nobody:
        sitters = dict(zip(ranks, (nobody, seats.onlooker, seats.player, seats.gm), strict=True))
        for route, rank in ((route, rank) for route in routes for rank in ranks):
            path = re.sub(r"\{.*?\}", "roll", route.path)
            for method in route.methods - {"HEAD"}:
                body = BODIES.get(route.path, {}) if method == "POST" else None
                with sitters[rank].stream(method, path, json=body) as answer:
                    status = answer.status_code if route.path != "/api/join" else 200
                may = ranks.index(rank) >= ranks.index(least[route.path])
                refusal = None if may else 401 if rank == "anyone" else 403
                assert (status if status in (401, 403) else None) == refusal, (method, path, rank)
                assert status < 500


@pytest.mark.parametrize(
    "line",
    [
        "roll barnaby listen 12",
        "roll all listen",
        "roll odile,barnaby listen 12,12",
        "roll dagon listen 12",
        "roll odile spot --result critical",
        "roll odile spot 12 --secret",
        "roll odile spot 12 --label mine",
        "push odile --entry 3",
        "note Hush --secret",
        "sheet barnaby",
        "sheet odile --gm",
        "sheet odile --at 3",
        "why barnaby hp",
        "status --all",
        "status --seen-by barnaby",
        "log --raw",
        "recap --gm",
        "undo 2",
    ],
)
def test_what_a_player_may_not_say(table, camille, line):
    head = table.head
    assert (camille.send_line(line).status_code, table.head) == (403, head)


@pytest.mark.parametrize(
    "line", ["recap -o {}", "sheet odile -o {}", "recap --templates {}", "backup {}"]
)
def test_no_seat_names_a_file(table, tmp_path, line):
    file = tmp_path / "file"
    assert table.gm.send_line(line.format(file.as_posix())).status_code == 403
    assert not file.exists()


def test_looking_through_a_seat_is_the_game_masters_and_writes_nothing(table, camille):
    table.seat("Sam", "barnaby")
    assert table.gm.get("api/view?as=Camille").json() == camille.view()
    assert camille.get("api/view?as=Sam").status_code == 403
    assert table.gm.post("api/commands?as=Camille", json={"line": "note x"}).status_code == 403


@pytest.mark.parametrize(
    "line",
    [
        "help seat add --gm --",
        "recap --gm --who -h --who odile",
        "damage dagon 1 --for -h",
        "help damage barnaby 3 --for",
        "reveal 5 --why -h",
        "roll zzz listen --for -h",
    ],
)
def test_a_line_that_only_looks_like_help_is_never_run(table, line):
    head, seats = table.head, len(table.table.seats.all()) + 1
    for sitter in (table.gm, table.seat("Television")):
        answer = sitter.send_line(line)
        assert (answer.status_code, "Dagon" in answer.text) == (422, False)
    assert (table.head, len(table.table.seats.all())) == (head, seats)


def test_any_seat_may_ask_for_help(table, camille):
    assert "roll" in camille.say("help")["commands"]
    assert camille.say("help roll") == camille.say("roll -h")


def test_a_revoked_game_master_no_longer_looks_through_another_seat(table):
    friend = table.table.seats.add("Friend", Viewer(gm=True))
    with (
        Sitter(table.url, friend.token) as sitter,
        sitter.listening("api/stream?as=keeper") as events,
    ):
        next(events)
        table.shell("seat revoke Friend\nnote Hush --secret")
        assert "Hush" not in str(list(events))


def test_a_player_cannot_slip_in_a_foes_die(table, camille):
    table.shell("""
        add Thug str=60 con=90 siz=20 dex=50 brawl=40 dodge=20 --npc
        set odile brawl=50 str=90 siz=90
        attack odile thug --dodge --dice 55,90
    """)
    camille.say("luck odile 5", ask=True, answers=["3", "4", "100"])
    [one] = table.gm.view()["requests"]
    table.gm.post(f"api/requests/{one['id']}", json={"answer": "5"})
    assert "CON 90 · rolled 5 " in str(table.gm.view()["feed"])


def test_a_player_undoes_nothing_that_the_game_master_began_or_ruled_on(table):
    namesake = table.seat("Root", "odile")

    def refused():
        return namesake.view()["undo"], namesake.send_line("undo").status_code

    namesake.say("roll odile spot 27")
    table.gm.say("amend last --dice 95")
    assert refused() == ("", 403)
    asked = table.gm.post(
        "api/requests", json={"verb": "roll", "inputs": {"who": ["odile"], "skills": ["spot"]}}
    )
    namesake.post(f"api/requests/{asked.json()['requests'][0]['id']}", json={"answer": "99"})
    assert refused() == ("", 403)
    for die in (11, 12):
        namesake.say(f"roll odile spot {die}")
    namesake.say("undo")
    assert refused() == ("", 403)


def test_a_secret_push_is_not_told_by_a_refusal(table, camille):
    camille.say("roll odile spot 65")
    table.gm.say("push odile 99 --secret")
    assert (
        camille.send_line("push odile 10").json()["error"]["cause"]
        == "This cannot be done just now."
    )


def test_a_players_rider_goes_to_the_last_test_that_they_saw(torg_table):
    table = torg_table
    table.shell("discard kaya\ndraw kaya supporter")
    kaya, tom = table.seat("Ann", "kaya"), table.seat("Bo", "tom")
    tom.say("roll tom mind 9")
    kaya.say("roll kaya find 9")
    table.shell("roll tom spirit 5 --secret\nroll kaya spirit 5 --secret")
    assert "Mind" in kaya.say("card kaya supporter --on tom")["text"][0]
    assert "Find" in kaya.say("possibility kaya 12")["text"][0]


def test_a_players_own_development_leaves_a_secret_tick_for_the_keepers(table, camille):
    table.shell("roll odile spot 5 --secret")
    assert camille.say("develop odile", ask=True)["written"]
    assert "Spot Hidden" in table.gm.say("develop odile", ask=True)["question"]["meaning"]


@pytest.mark.parametrize("system", ["coc", "torg"])
def test_the_one_who_acts_comes_first_among_an_actions_people(system):
    for action in actions_of(system).values():
        placed = [field for field in action.arguments if field in action.people]
        assert placed[:1] in ([], list(action.people[:1])), action.verb
