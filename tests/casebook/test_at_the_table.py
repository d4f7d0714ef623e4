"""The casebook in the browser's routes."""

import pytest
from browsing import Screen, chromium
from casebooks import CASE, PDF, PNG
from game_master import ROOT
from serving import CTHULHU, Served, text_of

PATHS = [
    *(f"api/casebook{path}" for path in ("", "/board", "/timeline", "/search?words=e")),
    *(
        f"api/casebook/{what}?name={name}"
        for what in ("page", "file")
        for name in ("hush", "ledger")
    ),
    *(f"page/casebook?{query}" for query in ("", "tab=timeline", "tab=questions", "sought=hush")),
    *(f"page/casebook/page?name={name}" for name in ("hush", "ledger", "the-quay")),
    *("api/view", "page/regions", "api/recap", "api/completions?line=casebook%20"),
]


@pytest.fixture
def table(tmp_path):
    with Served(tmp_path / "campaign.journal", CTHULHU + CASE) as served:
        yield served


def upload(sitter, name, content, **more):
    fields = {"kind": "handout", "name": name, "_go": "record", **more}
    return sitter.post("page/upload/casebook", data=fields, files={"files": ("x.html", content)})


def test_secrets_change_no_byte_that_a_seat_gets(table):
    camille = table.seat("Camille", "odile")
    table.gm.say('scene --place "The Quay"')
    table.gm.say("discover ledger")

    def everything():
        answers = map(camille.get, PATHS)
        return [(one.status_code, one.content, one.headers["content-type"]) for one in answers]

    before = everything()
    assert sum(status == 200 for status, _, _ in before) == len(PATHS) - 3
    upload(table.gm, "Hush", PNG, at="The Quay", text="[[Ledger]]")
    for line in (
        "discover hush --by barnaby --only",
        "clue Ledger --notes Hush --leads-to Hush,salt",
        "clue Ledger Hush --secret",
        "discover agnes",
        "void last",
        "alarm +1h Hush",
    ):
        table.gm.say(line)
    assert everything() == before
    assert all(table.gm.get(path).status_code == 200 for path in PATHS if "file?name=l" not in path)


def test_a_discovery_comes_to_the_phones_of_those_who_made_it(table):
    camille, dominique = table.seat("Camille", "odile"), table.seat("Dominique", "barnaby")
    with camille.listening() as events:
        next(events)
        table.gm.say("discover ledger --by odile --only")
        [found] = next(events)[1]["casebook"]["found"]
    assert (found["name"], found["alone"]) == ("Ledger", True)
    assert dominique.view()["casebook"]["found"] == []
    assert "Ledger" in camille.get("api/recap").text
    assert "Ledger" not in str(dominique.say("recap --who odile"))
    table.gm.say("undo")
    assert camille.view()["casebook"]["found"] == []


def test_a_player_prepares_and_discovers_nothing(table):
    camille = table.seat("Camille", "odile")
    for line in (
        "clue X",
        "discover ledger",
        "alarm 3 x",
        "casebook -o x",
        "recap --post",
        "prepare .",
    ):
        assert camille.send_line(line).status_code == 403, line
    assert upload(camille, "X", PNG).status_code == 403
    assert table.gm.send_line("handout X --file campaign.journal").status_code == 403
    assert "Ledger" not in str(camille.say("casebook"))


@pytest.mark.parametrize(("content", "kind"), [(PNG, "image/png"), (PDF, "application/pdf")])
def test_a_file_is_served_to_those_who_discovered_it_and_cannot_run(table, content, kind):
    camille = table.seat("Camille", "odile")
    assert "with a file" in upload(table.gm, "Carte d’été", content).text
    assert content not in camille.get("api/casebook/file?name=carte").content
    table.gm.say("discover carte")
    served = camille.get("api/casebook/file?name=carte")
    assert (served.content, served.headers["content-type"]) == (content, kind)
    assert served.headers["content-security-policy"] == "sandbox; default-src 'none'"
    assert served.headers["x-content-type-options"] == "nosniff"


def test_a_page_or_a_huge_file_is_no_handout(table):
    head = table.head
    assert "neither a picture" in upload(table.gm, "X", b"<svg onload='x()'/>").text
    assert "10 MiB at most" in upload(table.gm, "X", PNG + bytes(10 * 2**20)).text
    assert table.head == head


def test_the_form_records_only_what_was_changed_and_text_stays_text(table):
    text = "<script>x()</script> *wet* [a](javascript:x()) ![b](c.png) [[Agnes|<b>]]"
    fields = {"kind": "clue", "name": "Ledger", "text": text, "at": "Same", "_was_at": "Same"}
    table.gm.post("page/upload/casebook", data={**fields, "_go": "record"})
    page = table.gm.get("page/casebook/page?name=ledger").text
    assert not any(tag in page for tag in ("<script", "<img", "<a ", "<b>"))
    assert "<em>wet</em>" in page
    assert "WhereThe Quay" in text_of(page)


def test_a_handout_goes_from_the_laptop_to_a_phone(table):
    with chromium() as browser:
        gm = Screen(browser, table, table.host)
        phone = Screen(browser, table, table.seat("Camille", "odile").seat, phone=True, dark=True)
        gm.press("Casebook")
        gm.page.wait_for_function("() => document.querySelectorAll('.threads path').length === 3")
        gm.is_sound("board")
        gm.press("+ Handout")
        gm("[name=name]").fill("Tide chart")
        gm("[name=files]").set_input_files(ROOT / "examples/salt-marsh/Handouts/tide-chart.png")
        gm.is_sound("handout")
        for button in ("Record", "Casebook", "Tide chart", "Hand it out", "Record"):
            gm.press(button)
        phone.press("Tide chart")
        phone.page.wait_for_function("() => document.querySelector('.picture img').naturalWidth")
        phone.is_sound("discovery")
        gm.press("Undo")
        phone.shows("#panel", "Nothing is discovered yet")
        assert gm.noise == phone.noise == []
