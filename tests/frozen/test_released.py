"""What each release offered still works. The files of a release are never remade."""

import json
import re
from functools import reduce
from importlib import import_module

import pytest
import surface
from plug_in import install, transcript

from commands import SYSTEMS

RELEASES = sorted(path.parent for path in surface.FROZEN.glob("*/names.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def frozen(release, name):
    return json.loads((release / name).read_text("utf-8"))


def lacking(old, new):
    gone = {key: sorted(set(facts) - set(new.get(key, ()))) for key, facts in old.items()}
    return {key: facts for key, facts in gone.items() if facts or key not in new}


def test_every_module_name_and_signature(release):
    broken = []
    for path, names in frozen(release, "names.json").items():
        module = import_module(f"campaign_journal.{path}")
        for name, signature in names.items():
            try:
                thing = reduce(getattr, name.split("."), module)
            except AttributeError:
                broken.append(f"{path}.{name} is gone")
                continue
            if signature is not None and not surface.takes(thing, signature.split()):
                broken.append(f"{path}.{name} no longer takes {signature}")
    assert broken == []


@pytest.mark.parametrize(
    ("function", "fits"),
    [
        (lambda a, b=1, c=2, *, d=3, e=4: 0, True),
        (lambda a, b, *, d=3: 0, False),
        (lambda b, a=1, *, d=3: 0, False),
        (lambda a, b=1, *, d=3, e: 0, False),
        (lambda a, b=1: 0, False),
        (lambda a, *, b=1, d=3: 0, False),
    ],
)
def test_a_signature_may_only_grow(release, function, fits):
    assert surface.takes(function, ["a", "b=", "*", "d="]) is fits


def test_every_command_flag_and_french_spelling(release):
    today = surface.commands()
    for facts in today.values():  # a command may come to need less
        needs = next((int(one[6:]) for one in facts if one.startswith("needs ")), 0)
        facts += [f"needs {n}" for n in range(needs, 10)]
    assert lacking(frozen(release, "commands.json"), today) == {}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_shapes_of_json(release, system, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert lacking(frozen(release, f"{system}-json.json"), surface.shapes(system)) == {}


def test_its_scripts_store_the_same_bytes(release):
    scripts = sorted(release.glob("*.txt"))
    assert scripts
    for script in scripts:
        events = script.with_suffix(".events").read_text("utf-8").splitlines()
        assert surface.stored(script.read_text("utf-8")) == events


def test_the_program_of_its_manual(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (release / "api.md").read_text("utf-8")
    program = "\n".join(re.findall(r"^```python\n(.*?)^```$", page, re.M | re.S))
    assert "assert" in program
    exec(program, {})


def test_the_game_of_its_manual(release, tmp_path):
    page = (release / "new-game.md").read_text("utf-8")
    shown, today = transcript(page, install(tmp_path, page))
    assert today == shown
