"""Lines of a script or of the prompt, as people type them."""

import shlex

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign_journal.commands.syntax.lines import split, statements
from campaign_journal.journal.text.quoting import quote


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll\todile \u00a0spot\u202f27\u200b", ["roll", "odile", "spot", "27"]),
        ("$ Journal roll odile", ["roll", "odile"]),
        (
            "scene “The cellar” --place ‘Ma’s house’",
            ["scene", "The cellar", "--place", "Ma’s house"],
        ),
        ("scene «\u00a0L’entrepôt « Nord »\u202f»", ["scene", "L’entrepôt « Nord »"]),
        ('scene "half curled”', ["scene", "half curled"]),
        ("scene 'l'entrepôt du port'", ["scene", "l'entrepôt du port"]),
        ("give O'Brien d'Arcy Jones'", ["give", "O'Brien", "d'Arcy", "Jones'"]),
        (
            "add A job='ship's cook' home=« Le Havre »",
            ["add", "A", "job=ship's cook", "home=Le Havre"],
        ),
        (r'scene "a \"b\" c" a\ b', ["scene", 'a "b" c', "a b"]),
        (r"import C:\sheets\odile.json", ["import", r"C:\sheets\odile.json"]),
        (
            "roll a b —dice 4 –hard –-secret",
            ["roll", "a", "b", "--dice", "4", "--hard", "--secret"],
        ),
        ("amend 4 — pay a –5", ["amend", "4", "--", "pay", "a", "-5"]),
        ("log –n 5", ["log", "-n", "5"]),
        ("scene '—night—'", ["scene", "—night—"]),
        ("item a key#2 '# 3' # it's a comment", ["item", "a", "key#2", "# 3"]),
        ("  # nothing", []),
        ('note don\'t  say "run" -- or -5 — no', ["note", 'don\'t  say "run" -- or -5 — no']),
        ('NOTE "Run," she said', ["NOTE", '"Run," she said']),
        ("noter 'tis 5\" long", ["noter", "'tis 5\" long"]),
        ("note room #3 and # 4 # a comment", ["note", "room #3 and # 4"]),
        ('note "a # b" #comment', ["note", "a # b"]),
        ("note « l’aube » —genre indice", ["note", "l’aube", "--genre", "indice"]),
        ("note --secret it's him --for 'a b'", ["note", "--secret", "it's him", "--for", "a b"]),
        ("note he paused --then ran", ["note", "he paused --then ran"]),
        ("note the butler --secert", ["note", "the butler", "--secert"]),
        ("note -- --secret", ["note", "--", "--secret"]),
        ("amend 4 -- note it's 'so'", ["amend", "4", "--", "note", "it's 'so'"]),
    ],
)
def test_a_line_gives_its_words(line, words):
    assert split(line) == words


@pytest.mark.parametrize("line", ['scene "a', "scene « a", "scene 'a", "note a --for “b"])
def test_an_open_quotation_is_refused(line):
    with pytest.raises(click.UsageError, match="never closed"):
        split(line)


WORDS = st.text(" \t\n\r\u00a0\u2028'\"\\#«»“”‘’—–-=,$aé1")


@given(st.lists(WORDS), WORDS.filter(lambda text: not text.startswith("--")))
def test_what_a_shell_quotes_reads_back_the_same(words, text):
    commands = [["scene", *words], ["note", text, "--for", text, "--secret"]]
    assert [split(shlex.join(command)) for command in commands] == commands
    script = "\n".join(" ".join(map(quote, command)) for command in commands)
    assert [split(line) for _, line in statements(script)] == commands


def test_lines_are_numbered_as_in_an_editor():
    text = "a\r\n\r\nb\x0c\u2028c\rnote 'tis\nnote the Smiths'"
    assert [number for number, _ in statements(text)] == [1, 3, 4, 5]
