"""A request is no entry. Its answer is one, and it is answered once."""

import pytest


def ask(table, verb="roll", blind=False, **inputs):
    answer = table.gm.post("api/requests", json={"verb": verb, "inputs": inputs, "blind": blind})
    return [one["id"] for one in answer.raise_for_status().json()["requests"]]


def reply(sitter, identity, answer, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    return sitter.post(f"api/requests/{identity}", json={"answer": answer}, headers=headers)


def waiting(sitter):
    return {one["who"]: one["waits_for"] for one in sitter.view()["requests"]}


def test_all_are_asked_and_the_game_master_answers_for_one(table, camille):
    head = table.head
    odile, barnaby = ask(table, who=["all"], skills=["listen"])
    assert (table.head, waiting(camille)) == (head, {"Odile": "player"})
    assert reply(camille, barnaby, "12").status_code == 404
    assert "rolled 12" in reply(camille, odile, "12").json()["text"][0]
    assert waiting(table.gm) == {"Odile": "", "Barnaby": "player"}
    reply(table.gm, barnaby, "99")
    assert (table.head, waiting(table.gm)) == (head + 2, {})


def test_it_is_answered_once_even_across_a_restart(table, camille):
    [one] = ask(table, who=["odile"], skills=["listen"])
    head = table.head
    table.stop()
    table.start()
    assert reply(camille, one, "200").status_code == 422
    assert [reply(camille, one, "12", key).status_code for key in "aab"] == [200, 200, 409]
    assert (reply(table.gm, one, "50").status_code, table.head) == (409, head + 1)


def test_a_blind_one_shows_no_result_and_its_later_dice_are_the_game_masters(table, camille):
    before = camille.view()["feed"]
    [one] = ask(table, "san", blind=True, who=["odile"], loss="0/1d4")
    assert "1d4" not in str(camille.view()["requests"]).replace(one, "").lower()
    assert reply(camille, one, "99").json() == {"answered": True}
    assert (waiting(camille), waiting(table.gm)) == ({}, {"Odile": "gm"})
    assert camille.view()["feed"] == before
    reply(table.gm, one, "2")
    assert camille.view()["feed"][0]["lines"] == ["Odile · SAN 60 → 58"]


def test_a_foes_die_goes_to_the_game_master(table, camille):
    [one] = ask(table, "attack", who="odile", target="dagon")
    assert reply(camille, one, "10").json() == {"answered": True}
    assert (waiting(camille), waiting(table.gm)) == ({}, {"Odile": "gm"})
    assert "Dagon Priest" in table.gm.view()["requests"][0]["what"]
    assert reply(camille, one, "99").status_code == 409


def test_one_that_is_withdrawn_takes_no_answer(table, camille):
    [one] = ask(table, who=["odile"], skills=["listen"])
    assert camille.delete(f"api/requests/{one}").status_code == 403
    table.gm.delete(f"api/requests/{one}").raise_for_status()
    assert (waiting(camille), reply(camille, one, "12").status_code) == ({}, 409)


def test_what_takes_no_die_cannot_be_asked(table):
    answer = table.gm.post("api/requests", json={"verb": "note", "inputs": {"text": "x"}})
    assert "no die" in answer.json()["error"]["cause"]


@pytest.mark.parametrize("agrees", [True, False])
def test_a_trade_waits_for_the_other_player(torg_table, agrees):
    table = torg_table
    table.shell("discard kaya\ndiscard tom\ndraw kaya hero\ndraw tom glory")
    kaya, tom, head = table.seat("Ann", "kaya"), table.seat("Bo", "tom"), table.head
    assert "Glory" not in str(kaya.view())
    assert not kaya.say("trade kaya hero tom ?")["written"]
    [one] = tom.view()["requests"]
    assert ("Hero" in one["what"], table.head) == (True, head)
    assert reply(kaya, one["id"], "glory").status_code == 409
    (
        reply(tom, one["id"], "glory") if agrees else tom.delete(f"api/requests/{one['id']}")
    ).raise_for_status()
    assert ("Glory" in str(kaya.view()["party"]), table.head) == (agrees, head + agrees)


@pytest.mark.parametrize("die", ["10", "90"])
def test_a_retry_does_not_tell_how_a_blind_roll_went(table, camille, die):
    [one] = ask(table, "san", blind=True, who=["odile"], loss="0/1d6")
    assert [reply(camille, one, die, "tap").json() for _ in "12"] == [{"answered": True}] * 2


def test_a_key_asks_once_and_for_one_thing(table, camille):
    def asked(skill):
        demand = {"verb": "roll", "inputs": {"who": ["odile"], "skills": [skill]}}
        return table.gm.post("api/requests", json=demand, headers={"Idempotency-Key": "tap"})

    assert [asked(skill).status_code for skill in ("listen", "listen", "climb")] == [200, 200, 422]
    assert len(camille.view()["requests"]) == 1


def test_an_offer_is_checked_replaces_the_last_and_goes_with_its_character(torg_table):
    table = torg_table
    table.shell("discard kaya\n" * 4 + "draw kaya hero\ndraw kaya drama")
    kaya = table.seat("Ann", "kaya")
    assert kaya.send_line("trade kaya glory tom ?").status_code == 422
    for card in ("hero", "drama"):
        kaya.say(f"trade kaya {card} tom ?")
    [one] = table.gm.view()["requests"]
    assert "Drama" in one["what"]
    table.gm.say("void 3")
    assert "withdrawn" in table.gm.get(f"page/request/{one['id']}").text
    assert waiting(table.gm) == {}


def test_one_that_is_left_open_lapses_with_the_next_session(table, camille):
    ask(table, who=["odile"], skills=["listen"])
    table.gm.say("session start")
    assert (waiting(camille), waiting(table.gm)) == ({}, {})
