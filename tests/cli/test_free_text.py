"""Free text keeps its words, or the answer says what was taken as a flag or a comment."""

import pytest

from campaign_journal.journal.campaign import Campaign


@pytest.fixture
def enter(journal):
    """Type a line in one of three places. Returns the entry that it stored, and all that was said."""
    journal.ok("init T --system coc")
    journal.ok("add Ana con=60 siz=60 pow=60")

    def enter(where, line):
        lines = {"shell": line, "script": "record --quiet -", "prompt": "play"}
        done = journal(lines[where], stdin=line + "\n")
        assert done.status == 0, done
        with Campaign.open("campaign.journal") as campaign:
            [event] = campaign.events(last=1)
        return event, done.out + done.err

    return enter


LINES = pytest.mark.parametrize("where", ["script", "prompt"])
ANYWHERE = pytest.mark.parametrize("where", ["shell", "script", "prompt"])


@ANYWHERE
@pytest.mark.parametrize(
    "text",
    [
        "they left —for good",
        "a door —label torn off",
        "il est parti —pour de bon",
        "—Pour qui ? dit-il",
        "une ombre –sur le mur– passe",
        "he kept it —secret as ever",
        "wait -- he said — no",
    ],
)
def test_a_dash_in_a_note_is_prose(enter, where, text):
    event, _ = enter(where, f"note {text}")
    assert (event.action.text, event.goal, event.label, event.secret) == (text, "", "", False)


@LINES
def test_a_flag_that_stayed_in_the_text_is_pointed_out(enter, where):
    _, said = enter(where, "note the priest —secret did it")
    assert "Kept as text: “—secret”. The flag is typed --secret." in said


@LINES
@pytest.mark.parametrize(
    ("flags", "goal", "tags"),
    [
        ("—secret", "", ()),
        ("—tag clue —secret", "", ("clue",)),
        ("—for “the key” —secret  # a comment", "the key", ()),
        ("—secret —for good", "good", ()),
    ],
)
def test_a_word_processors_dash_still_makes_a_flag(enter, where, flags, goal, tags):
    event, said = enter(where, f"note It was him {flags}")
    assert (event.action.text, event.goal, event.action.tag) == ("It was him", goal, tags)
    assert event.secret
    assert f"Taken as a flag, not as text: “{flags.split()[0]}" in said


@ANYWHERE
def test_a_goal_after_a_note_keeps_all_its_words(enter, where):
    event, _ = enter(where, "note It was the priest --tag solved --for Jules Aubanel")
    assert (event.action.text, event.goal) == ("It was the priest", "Jules Aubanel")


@ANYWHERE
def test_a_flag_in_the_midst_of_a_note_is_pointed_out(enter, where):
    event, said = enter(where, "note a door --label torn off")
    assert (event.action.text, event.label) == ("a door off", "torn")
    assert "Taken as a flag, not as text: “--label torn”." in said


def test_a_flag_with_one_hyphen_is_pointed_out(enter):
    event, said = enter("shell", "note they left -for good")
    assert event.goal == "good"
    assert "Taken as a flag, not as text: “-for good”." in said


@LINES
@pytest.mark.parametrize(
    ("line", "comment"),
    [
        ("note the dial reads # A7", "# A7"),
        ("note the dial reads  # A7", "# A7"),
        ("scene Room #3", "#3"),
        ("scene Room # B", "# B"),
        ("damage ana 1 --for trap #2", "#2"),
        ("amend 2 --for luck --why see #1", "#1"),
    ],
)
def test_a_comment_that_may_be_text_is_pointed_out(enter, where, line, comment):
    _, said = enter(where, line)
    assert f"Taken as a comment: “{comment}”." in said
    assert ("Line 1: " in said) == (where == "script")


@pytest.mark.parametrize(
    "line",
    [
        "round # the door holds",
        "scene Cellar  # at last",
        "damage ana 1 # a slip",
        'note "the dial reads # A7" # ask again',
        "note room #3 --tag clue  # ask again",
        "note --for revenge he came back",
        "damage ana 1 —secret",
    ],
)
def test_a_plain_line_of_a_script_gets_no_remark(enter, line):
    assert enter("script", line)[1] == "1 entry recorded.\n"


@pytest.mark.parametrize(
    "text", ["Gone —for good", "The end — part two", "Paris –1925", "Lost —again", "— the end"]
)
def test_titles_and_goals_keep_their_dashes_at_the_prompt(enter, text):
    assert enter("prompt", f"scene {text}")[0].action.title == text
    assert enter("prompt", f"session start {text}")[0].action.title == text
    assert enter("prompt", f"round --for {text}")[0].goal == text


def test_a_name_keeps_its_dash_at_the_prompt(enter):
    assert enter("prompt", "rename ana Ana — the Bold")[0].action.name == "Ana — the Bold"


@LINES
@pytest.mark.parametrize("correction", ["amend 3 --", "amend 3 —", "amend 3", "insert --after 3"])
def test_a_corrected_note_keeps_its_words(enter, where, correction):
    enter(where, "note first")
    event, _ = enter(where, f"{correction} note they left —for good")
    assert (event.action.action.text, event.goal) == ("they left —for good", "")


def test_a_title_still_takes_a_word_processors_flags(enter, journal):
    event, said = enter("prompt", "scene The vestry —place Salt House —secret")
    assert (event.action.title, event.action.place) == ("The vestry", "Salt House")
    assert event.secret
    assert "Taken as a flag, not as text: “—place Salt House”." in said
    assert "Did you mean --secret?" in journal("play", stdin="scene The crypt —secrt\n").out


def test_a_remark_leaves_json_whole_and_speaks_french(journal):
    journal.ok("init T --system coc --lang fr")
    done = journal("--json record -", stdin="note le cadran indique # A7\n")
    assert "A7" not in done.out
    assert "Pris pour un commentaire" in done.err
