"""Every hint runs as printed."""

import ast
import json
import re
import shlex
from random import Random

import coc_playbook
import pytest
import torg_playbook
from game_master import ROOT, GameMaster

from campaign_journal.commands import dispatch
from campaign_journal.commands.spec.kit import Request
from campaign_journal.commands.syntax.lines import split
from campaign_journal.commands.syntax.parsing import Help, parse
from campaign_journal.commands.syntax.position import locate
from campaign_journal.journal.rules.events import ACTIONS
from campaign_journal.journal.rules.inputs import inputs_of
from campaign_journal.journal.rules.outcome import Advice
from campaign_journal.journal.rules.steps import Step, step
from campaign_journal.journal.text import quoting
from campaign_journal.journal.words import pack, say, speaking, unpack
from campaign_journal.projections.answer import advice_in
from commands import EVENINGS, SYSTEMS

LONG_NAMES = {"Ada": '"Dr Élise Ada"', "Bo": '"Bo Round"', "Cy": '"Cy O’Neil"'}
PLAYBOOKS = {
    "coc": (coc_playbook.PLAYBOOK, coc_playbook.PLAYBOOK.setup),
    "torg": (
        torg_playbook.Playbook("", torg_playbook.MOVES),
        torg_playbook.SETUP.format(cards="table"),
    ),
}
MISREAD = ("unknown-command", "unknown-option", "too-many-words", "missing-input")


def meaning(gm, words):
    """The action that these words would record, or else the inputs that they give."""
    call = parse(words, gm.campaign.state)
    if isinstance(call, Help):
        return call.command
    if call.command.records and isinstance(request := call.invoke(gm.console), Request):
        try:
            return request.action.resolve(gm.campaign.state), request.details
        except dispatch.FAILURES as error:
            return call.command, error.code
    return call.command, [key for key, value in call.context.params.items() if value]


def misreading(gm, words):
    try:
        parse(words, gm.campaign.state)
    except dispatch.FAILURES as error:
        return error.code
    return None


def check(gm, advice, must_succeed):
    for lang in ("en", "fr"):
        with speaking(lang):
            line = advice.line
        program, *words = shlex.split(line)
        assert program == "journal"
        assert split(line) == words  # at the prompt, and in a script
        assert line == " ".join(["journal", *map(quoting._for_windows, words)]).replace('"', "")
        if advice.step.open:
            assert misreading(gm, words) not in MISREAD, line
            continue
        assert meaning(gm, words) == meaning(gm, split(advice.command)), line
        if must_succeed and advice.step.verb != "status":
            gm.run(
                [words[0], *words[1:], "--dry-run"]
                if "--" not in words
                else [words[0], "--dry-run", *words[1:]]
            )


def play(gm, line):
    """The verbs of the hints that a line gave, each checked."""
    try:
        page = dispatch.run(gm.console, split(line)).page
        hints = [(one, True) for one in page if isinstance(one, Advice) and one.command]
    except dispatch.FAILURES as error:
        hints = [(one, False) for one in advice_in(getattr(error, "way_out", None))]
    for advice, must_succeed in hints:
        check(gm, advice, must_succeed)
    return {advice.step.verb for advice, _ in hints}


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_the_examples(system):
    gm = GameMaster()
    lines = [line for line in EVENINGS[system].read_text("utf-8").splitlines() if split(line)]
    assert len({verb for line in lines for verb in play(gm, line)}) >= 4


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.long
def test_in_random_stories(system):
    playbook, setup = PLAYBOOKS[system]
    setup = re.sub(r"add (Ada|Bo|Cy)", lambda found: f"add {LONG_NAMES[found[1]]}", setup)
    verbs = set()
    for seed in range(8):
        gm, random = GameMaster(setup, seed=seed), Random(seed)
        for _ in range(40):
            for line in playbook.draw(random, gm.campaign.state):
                verbs |= play(gm, line)
    assert len(verbs) >= 10


def written_steps():
    for top in ("journal", "projections", "commands", "cli"):
        for path in ROOT.glob(f"{top}/**/*.py"):
            for call in ast.walk(ast.parse(path.read_bytes())):
                match call:
                    case ast.Call(func=ast.Name(id="step"), args=[ast.Constant(value=str(verb))]):
                        own = [one for one in SYSTEMS if one in path.parts[-3:]]
                        yield own or SYSTEMS[:1], verb, [one.arg for one in call.keywords]


def test_every_step_in_the_source_names_a_command_and_its_inputs():
    """Even those that no story meets."""
    steps = list(written_steps())
    assert len(steps) > 50
    for [system], verb, fields in steps:
        words = Step(verb, dict.fromkeys(set(fields) - {"journal", "command"})).english.split()
        flags = locate(system, words).command.flags
        unknown = {word for word in words if word.startswith("--") and not flags.find(word)}
        if verb == "amend":  # it also takes the flags of the entry that it amends
            unknown -= {one.flag for action in ACTIONS.values() for one in inputs_of(action)}
        assert not unknown, words


@pytest.mark.parametrize(
    ("names", "hint"),
    [
        (["Dr Anne-Marie Vidal"], "vidal"),
        (["Dr Anne-Marie Vidal", "Paul Vidal"], "anne-marie"),
        (["Mme Chance Delacroix"], "delacroix"),
        (["Cultist 2", "Cultist 1"], "cultist-2"),
    ],
)
def test_the_shortest_name_that_is_nobody_elses_and_no_command(names, hint):
    party = "\n".join(f'add "{name}" luck=50 listen=50' for name in names)
    gm = GameMaster(f"init T --system coc --lang fr\n{party}")
    assert f"journal chance {hint}\n" in gm(f'roll "{names[0]}" listen 55') + "\n"


def test_a_short_name_does_not_swallow_the_next_word():
    gm = GameMaster('init T --system coc\nadd "Sam Revolver"')
    sam = gm.campaign.state.find("sam")
    assert str(step("aim", who=sam)) == "journal aim sam"
    assert str(step("reload", who=sam, weapon="revolver")) == "journal reload sam-revolver revolver"


def test_advice_as_text_and_the_english_command_still_work():
    assert Advice(say("To reload"), "reload ada").line == "journal reload ada"
    with speaking("fr"):
        _, command = Advice("", step("amend", entry=3, dice={"check": ...}))
    assert command == "amend 3 --dice check=…"


def test_a_step_survives_the_caches():
    said = say("First: {command}", command=step("amend", entry=3, command=step("round")))
    assert json.loads(json.dumps(said, default=pack), object_hook=unpack) == said


def test_a_file_name_is_quoted_for_the_shell(monkeypatch):
    importing = step("import", journal="new", file=r"C:\Mes parties\a.jsonl")
    assert shlex.split(str(importing))[-1] == r"C:\Mes parties\a.jsonl"
    with monkeypatch.context() as windows:
        windows.setattr(quoting.os, "name", "nt")
        line = str(importing)
    assert line == r'journal -j new import "C:\Mes parties\a.jsonl"'


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_hint_names_the_campaign_that_the_command_named(journal, lang):
    def follow(line):
        done = journal(f"--lang {lang} -j 'ma partie' {line}")
        journal.ok(re.findall(r"journal (-j [^`\n]*)", done.out + done.err)[-1])

    journal.ok("-j 'ma partie' record -", "init T --system coc\nadd Ada luck=50 listen=50")
    follow("roll ada listen 55")
    follow("session end")
    follow("weapon ada zzz")
    follow("roll")
    journal.ok("-j 'ma partie' expect ada luck=45")
    journal.ok("-j 'ma partie' expect campaign session=1")


def test_a_hint_leaves_out_a_campaign_that_needs_no_naming(journal, monkeypatch):
    monkeypatch.setenv("JOURNAL", "other")
    journal.ok("init T --system coc")
    assert "one: journal session start" in journal("session end").err
    assert "one: session start" in journal("-j other play", "session end\n").out


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("postgresql://gm@127.0.0.1:1/salt", "postgresql://gm@127.0.0.1:1/salt"),
        ("postgresql://gm:hush@127.0.0.1:1/salt", "URL"),
        ("postgresql://127.0.0.1:1/salt?pasword=hush", "URL"),
        ("password=hush", "URL"),
    ],
)
def test_a_hint_repeats_no_password(journal, address, shown):
    told = journal(f"--lang en -j {address} undo x").err
    assert f"journal -j {quoting.pasteable(shown)} undo --help" in told
    assert "hush" not in told
