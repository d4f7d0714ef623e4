"""The check that keeps CI from passing with missing or faulty French."""

import runpy

import pytest
from game_master import ROOT


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    """Check a project of one file for each area given, with its French."""
    main = runpy.run_path(str(ROOT / ".ci" / "catalogue.py"))["main"]
    monkeypatch.setitem(main.__globals__, "ROOT", tmp_path)
    monkeypatch.setitem(main.__globals__, "FRENCH", tmp_path)
    monkeypatch.setitem(main.__globals__, "examples", list)
    (tmp_path / "cli").mkdir()

    def run(source, compile_first=True, **french):
        for area, text in french.items():
            (tmp_path / "cli" / f"{area}.py").write_text(source, "utf-8")
            (tmp_path / f"{area}.po").write_text(f'msgid "Hi {{who}}!"\nmsgstr "{text}"\n', "utf-8")
        if compile_first:
            main([])
        capsys.readouterr()
        return main(["--check"]), capsys.readouterr().out

    return run


SOURCE = 'say("Hi {who}!", who=name)'
SOUND = "Salut {who}\u00a0!"


def test_sound_french_passes(check):
    assert check(SOURCE, core=SOUND, recap=SOUND) == (False, "0 faults in the catalogues\n")


@pytest.mark.parametrize(
    ("french", "fault"),
    [
        ({"core": ""}, "untranslated: Hi {who}!"),
        ({"core": SOUND, "recap": "Bonjour {who}\u00a0!"}, "core has “Salut"),
        ({"core": "Salut {who} !"}, "no-break space goes before"),
        ({"core": "Salut {who}!"}, "no-break space goes before"),
        ({"core": "Salut « {who} »"}, "no-break space goes inside"),
        ({"core": "C'est {who}"}, "use ’"),
        ({"core": "Salut {qui}"}, "no value is passed for ['qui']"),
        ({"core": "Salut"}, "leaves out ['who']"),
    ],
)
def test_faulty_french_fails(check, french, fault):
    failed, report = check(SOURCE, **french)
    assert failed
    assert fault in report


def test_a_catalogue_that_is_not_compiled_fails(check):
    assert "stale" in check(SOURCE, compile_first=False, core=SOUND)[1]


@pytest.mark.parametrize(
    "call",
    [
        """f"{say('New')}" """,
        'say("Hi {who}!", who=words.quiet("New"))',
        'counted("New", "News", 2)',
    ],
)
def test_a_message_is_seen_wherever_it_stands(check, call):
    assert "New" in check(f"{SOURCE}\n{call}", core=SOUND)[1]
