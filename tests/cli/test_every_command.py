"""What holds for every command, tried on an evening of each game."""

import json
import shlex
import shutil
from random import Random

import click
import pytest
from game_master import GameMaster
from storage import FULL

from campaign_journal.commands import dispatch
from campaign_journal.commands.menu import MEND
from campaign_journal.commands.syntax.lines import split
from campaign_journal.commands.syntax.parsing import parse
from campaign_journal.journal.words import use_language
from commands import EVENINGS, SCRIPTS, SYSTEMS, leaves

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
AT_A_TERMINAL = ("play", "serve")  # they go on until they are stopped
CORRECTIONS = [listing.name for listing in MEND.commands]


def test_every_recording_command_succeeds_and_answers_in_json(journal, system):
    recorded = set()
    for line in SCRIPTS[system].read_text("utf-8").splitlines():
        if split(line):
            done = journal(f"--json {line}")
            assert (done.status, done.err, json.loads(done.out)["written"]) == (0, "", True), line
            recorded.add(parse(line, system=system).command)
    recording = (leaf for leaf in leaves(system) if leaf.command.records)
    assert [leaf.path for leaf in recording if leaf.command not in recorded] == []
    journal.ok("expect campaign conflicts=0 owed=0")
    journal.ok("check")


def test_every_correction_succeeds_and_answers_in_json(journal, system):
    die = {"coc": "roll wren str", "torg": "roll wren strength"}[system]
    journal.ok("record -", f"""
        init Test --system {system}
        option dice=table
        add Wren strength=9 cash=5 --label wren
        pay wren 4 --secret --label paid
        {die} --label owing
    """)  # fmt: skip
    lines = [
        *("settle owing 12", "amend owing 13", "reveal paid", "void paid", "restore paid"),
        *("insert --before paid -- pay wren 3", "stand paid", "undo", "redo"),
    ]
    for line in lines:
        assert json.loads(journal.ok(f"--json {line}"))["written"], line
    # `upgrade` needs an older revision: tests/engine/test_revisions.py.
    assert {line.split()[0] for line in lines} == {*CORRECTIONS} - {"upgrade"}


@pytest.mark.long(quick=1)
def test_json_prints_one_document_and_nothing_else(journal, tmp_path, system):
    journal.ok(f"-j evening record {shlex.quote(str(EVENINGS[system]))}")
    who = json.loads(journal.ok("-j evening --json log --raw"))[1]["action"]["name"].split()[0]
    (tmp_path / "evening.txt").write_text("note one\nstatus\nrecap\n", "utf-8")
    silent = []
    for _, path, command in leaves(system):
        if path in AT_A_TERMINAL or command.records:
            continue
        answered = False
        for example in command.examples:
            shutil.copy("evening", "campaign.journal")
            line = example.partition(" > ")[0].replace("odile", who)
            done = journal(f"--json {line}")
            if done.out or not done.status:
                answered = json.loads(done.out) is not None
                assert done.err == "", line
            else:
                assert done.err, line
        silent += [path] * (not answered)
    # Their examples need what the evening lacks, so these lines stand in for them.
    others = ["expect campaign owed=0", "replay", f"why {who} cash", "import party.csv", "undo"]
    others.append("prepare Quay.md")
    (tmp_path / "Quay.md").write_text("---\ntype: place\n---\n", "utf-8")
    assert set(silent) <= {"init", *(line.split()[0] for line in others), *CORRECTIONS}
    (tmp_path / "party.csv").write_text("name,strength,dexterity\nZélie,9,9\n", "utf-8")
    for line in ("-j new init Test --system coc", *others):
        assert json.loads(journal.ok(f"--json {line}"))


ODD = [
    *("", " ", "-", "--", "0", "-1", "00", "100", "101", "1.5", "²", "٣", "9" * 30, "9" * 5000),
    *("all", "all,all", "last", "campaign", ",", "=", "+", "/", "1/", "0/0", "1d0", "1d6", "d"),
    *("a=", "=1", "hp=-1", "hp+=9999", "item:=1", "check=", "x.y.z=1", "+0h", "+999y", "31/2"),
    *("{who}", "%s", "\x00", "\x1b[2J", "\udcff", "a\nb", "«", "é" * 300),
]


def wild_lines(system, random, count):
    """Examples and lines of the evening, with words dropped, swapped or replaced."""
    commands = [leaf for leaf in leaves(system) if leaf.path not in (*AT_A_TERMINAL, "record")]
    evening = list(filter(None, map(split, EVENINGS[system].read_text("utf-8").splitlines())))
    names = [words[1] for words in evening if words[0] == "add"]
    pools = [ODD, names, [word for words in evening for word in words], list("123456789")]
    for _ in range(count):
        _, path, command = random.choice(commands)
        kept = path.split()
        samples = [*map(split, command.examples), *(w for w in evening if w[: len(kept)] == kept)]
        words = random.choice(samples)[len(kept) :]
        for _ in range(random.randrange(4)):
            at, word = random.randint(0, len(words)), random.choice(random.choice(pools))
            flag = random.choice(list(command.flags.options))
            with_flag = [flag] if command.flags.options[flag].is_flag else [flag, word]
            words[at : at + 1] = random.choice([[], [word], [word], with_flag + words[at : at + 1]])
        yield kept + words


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.long(quick=2)
def test_no_command_line_ends_in_a_traceback(journal, system, language):
    gm = GameMaster(EVENINGS[system].read_text("utf-8"))
    use_language(language)
    recorded, random = 0, Random(language)
    gm.campaign.random = random
    for words in wild_lines(system, random, 300 if FULL else 100):
        head, gm.console.json = gm.head, random.random() < 0.3
        try:
            gm.console.show(dispatch.run(gm.console, words))
        except dispatch.FAILURES as error:
            assert (bool(dispatch.explain(error)[0]), gm.head) == (True, head), words  # noqa: PT017
        except click.exceptions.Exit:
            continue
        except Exception as error:
            error.add_note(f"journal {shlex.join(words)!a}")
            raise
        recorded += gm.head - head
    assert recorded > (10 if FULL else 3)
