"""An evening of each game, typed at the real prompt in a terminal of 80×24."""

import re

import pytest

CTRL_C, CTRL_D, CTRL_R, CTRL_U, UP = "\x03", "\x04", "\x12", "\x15", "\x1b[A"
COLOUR = re.compile(r"\x1b\[(?:\d*;)*(?:[349][0-8]|10[0-7])(?:;\d*)*m")
both_ways = pytest.mark.parametrize("no_colour", ["", "1"], ids=["colour", "NO_COLOR"])


def row(prompt, name):
    return next(
        " ".join(line.split()) for line in prompt.below.split("\n") if line.startswith(name)
    )


@both_ways
@pytest.mark.long(quick=1)
def test_an_evening_of_call_of_cthulhu(campaign, terminal, no_colour):
    gm = campaign("coc")
    prompt = terminal("play", NO_COLOR=no_colour).ready()
    assert row(prompt, "Odile") == "Odile HP 11/11 SAN 60 MP 12 Luck 45"

    prompt.type("ro\t od\t", shows="roll odile")
    prompt.sees("Spot Hidden 60")
    assert "roll WHO SKILL [DICE]" in prompt.below
    prompt.type("spo\t", shows="roll odile spot-hidden")
    failure = prompt.enter("67")
    assert ": push odile" in failure
    assert "7 points of Luck would pass, out of 45: luck odile" in failure
    prompt.enter("odile luck --dry-run 99")
    prompt.enter("luck odile")
    assert "Luck 38" in row(prompt, "Odile")
    assert "hard success" in prompt.enter("odile toc 27")

    prompt.enter("san odile 1/1d6")
    assert "SAN test for Odile, 60" in prompt.current
    assert "cannot show 101" in prompt.enter("101")
    prompt.enter("67")
    prompt.enter("5")
    assert "INT test for Odile, 75" in prompt.current
    assert "SAN 60" in row(prompt, "Odile")
    head = gm.campaign.entry("last")
    assert "Dropped: nothing was written." in prompt.enter(key=CTRL_C)
    assert gm.campaign.entry("last") == head

    prompt.enter("san odile 1/1d6 67,5,40,3 --label brine")
    prompt.enter("4")
    assert "engine rolled: bout" in prompt.enter()
    assert "SAN 55 (today 5/12)" in row(prompt, "Odile")
    assert "temporary insanity" in prompt.below
    assert "bout, 4 rounds left" in prompt.below
    prompt.type("amend bri\t", shows="amend brine")
    assert "SAN 55 → 59" in prompt.enter("--dice check=57")

    prompt.enter("""note The "keeper's" door isn't locked""")
    assert """The "keeper's" door isn't locked""" in gm("log --last 1")
    prompt.enter("barnaby damage 11")
    prompt.enter("round")
    assert "! Barnaby is dying: 1 CON test is due: con barnaby" in prompt.below
    assert "Write this correction?" not in prompt.enter("con barnaby 30")
    assert "!" not in prompt.below

    prompt.process.send("quit\r")
    assert prompt.finish() == 0
    gm("expect odile san=59 luck=38 tick:spot-hidden=yes\nexpect barnaby hp=0 dying=yes")
    assert "journal " not in prompt.everything
    assert bool(COLOUR.search(prompt.raw)) != bool(no_colour)


@both_ways
@pytest.mark.long(quick=1)
def test_an_evening_of_torg(campaign, terminal, no_colour):
    gm = campaign("torg", "option dice=table")
    prompt = terminal("play", NO_COLOR=no_colour).ready()
    prompt.enter("act Landfall")
    assert row(prompt, "Kaya") == "Kaya shock 0/9 wounds 0/3 Poss. 3 cards 4"

    assert " possibility kaya" in prompt.enter("kaya dodge --dn 14 8")
    assert "Kaya" in prompt.enter("kaya possibility") + prompt.current
    prompt.enter("5")
    assert "Poss. 2" in row(prompt, "Kaya")

    prompt.enter("combat start")
    prompt.type("attack kaya bru\t--with \t", shows="attack kaya brute --with carbine")
    prompt.enter()
    prompt.enter("?")
    assert re.search(r"! 1 entry owes dice: settle \d+", prompt.below)
    prompt.enter("settle last")
    prompt.enter("9")
    assert "owes" not in prompt.below
    assert "Brute" in prompt.below
    prompt.enter("combat end")

    prompt.type("card kaya adren\t", shows="card kaya adrenaline")
    prompt.enter(key=CTRL_C)
    prompt.enter("damage kaya 14")
    assert "wounds 1/3" in row(prompt, "Kaya")

    prompt.process.send(CTRL_D)
    assert prompt.finish() == 0
    gm("expect kaya possibilities=2 wounds=1\nexpect campaign owed=0")
    assert "journal " not in prompt.everything
    assert bool(COLOUR.search(prompt.raw)) != bool(no_colour)


def test_an_evening_in_french(campaign, terminal):
    campaign("coc", language="fr")
    prompt = terminal("jouer").ready()
    assert "Chance 45" in row(prompt, "Odile")
    prompt.type("jet odile trouv\t--maj\t", shows="jet odile trouver-objet-cache --majeur")
    assert "jet QUI COMPÉTENCE [DÉS]" in prompt.below
    assert "réussite majeure" in prompt.enter("27")
    assert "Écouter 40" in prompt.enter("barnaby écouter 12")
    assert "annuler" in prompt.enter("aide")
    prompt.process.send("quitter\r")
    assert prompt.finish() == 0
    assert not re.search(
        r"\b(the|and|with|help|Type|lines)\b", prompt.everything.replace("The S", "")
    )


def test_history_lasts_from_one_run_to_the_next_and_holds_no_password(campaign, terminal, tmp_path):
    campaign()
    first = terminal("play").ready()
    first.enter("odile spot 27")
    first.enter("barnaby listen 12")
    first.enter("-j postgresql://gm:swordfish@db.invalid/salt status")
    first.process.send(CTRL_D)
    first.finish()
    second = terminal("play").ready()
    second.type(UP, shows="barnaby listen 12")
    second.type(CTRL_U + CTRL_R + "spot", shows="spot")
    second.sees("odile spot 27")
    history = tmp_path / "campaign-journal" / "history"
    assert "swordfish" not in history.read_text("utf-8")
    assert history.stat().st_mode & 0o077 == 0


def test_long_output_scrolls_into_the_terminals_history(campaign, terminal):
    campaign("coc", "\n".join(f"note clue number {n}." for n in range(60)))
    prompt = terminal("play").ready()
    prompt.enter("log")
    assert all(f"clue number {n}." in prompt.everything for n in range(60))
    assert "more lines: scroll up" in prompt.below
    assert "HP 11/11" in row(prompt, "Barnaby")


def test_pasted_lines_stop_at_the_first_that_fails(campaign, terminal):
    gm = campaign()
    prompt = terminal("play").ready()
    prompt.enter("\x1b[200~damage odile 1\r\ndamage nobody 1\r\ndamage odile 2\x1b[201~")
    assert "The next line was not run." in prompt.text
    gm("expect odile hp=10")


def test_other_terminals_appear_with_no_key_pressed_and_typing_goes_on(campaign, terminal):
    other = campaign()
    prompt = terminal("play").ready()
    prompt.type("barnaby lis")
    other("damage odile 3")
    prompt.until(lambda: "HP 8/11" in prompt.below)
    assert "From another terminal, by keeper:" in prompt.text
    assert "Odile · 3 damage" in prompt.text
    other("undo")
    prompt.sees("HP 8 → 11")
    prompt.until(lambda: prompt.current == "› barnaby lis")
    assert "Listen 40 · rolled 12" in prompt.enter("ten 12")
    assert prompt.everything.count("barnaby lis") == 1


def test_an_entry_recorded_elsewhere_while_a_die_is_asked_for_is_kept(campaign, terminal):
    other = campaign()
    prompt = terminal("play").ready()
    prompt.enter("damage odile 1d4")
    other("damage odile 1")
    answer = prompt.enter("2")
    assert "HP 8/11" in answer
    assert "Odile · 1 damage" in answer


def test_a_command_typed_for_a_die_waits_and_an_import_is_no_news(campaign, terminal, tmp_path):
    gm = campaign("coc")
    (tmp_path / "party.csv").write_text("name,str\nZelie,50\nYann,60\n", "utf-8")
    prompt = terminal("play").ready()
    told = prompt.enter("import party.csv")
    assert "Zelie" in told
    assert "another terminal" not in told
    prompt.enter("roll odile spot")
    assert "back on the line" in prompt.enter("damage odile 2")
    prompt.enter("27")
    assert "damage odile 2" in prompt.current
    prompt.enter("")
    gm("expect odile hp=9 last=hard")
