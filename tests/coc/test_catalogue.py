"""Our lists of occupations and weapons, and a user's own file."""

from pathlib import Path

import pytest

from campaign_journal.journal.coc.catalogue import shipped

OWN = """
[weapons.Harpoon]
fr = "Harpon"
skill = "Throw"
damage = "1D8 + DB"
range = 10
impale = true

[occupations."Lighthouse keeper"]
points = "EDU × 2 + STR or DEX × 2"
credit = [9, 30]
skills = ["Mechanical Repair", "Signals", "Swim or Climb", "any"]

[skills]
Signals = 5
Knots = 10
"""
KEEPER = "create Wick --age 30 --occupation lighthouse signals+=20 --dice 9,9,7,9,9,7,9,6,9,20"


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path("cthulhu.toml")


def test_every_listed_weapon_and_occupation_works_in_both_languages(keeper):
    listed, state = shipped(), keeper.campaign.state
    assert len(listed.weapons) >= 25
    assert len(listed.occupations) >= 20
    for one in listed.weapons.values():
        assert listed.weapon(one.word.fr) is listed.weapon(one.word.en) is one
        keeper(f'weapon odile "{one.word.fr}"')
    for one in listed.occupations.values():
        assert listed.occupation(one.word.fr) is listed.occupation(one.word.en) is one
        assert len(one.figures.skills) == 8
        for key in "|".join(one.figures.skills).split("|"):
            known = key in ("any", "fighting", "firearms", "language")
            assert known or state.game.field(state, key).default is not None
    assert "Librarian" in keeper("occupations")
    assert "Machete" in keeper("weapons")


def test_a_listed_weapon_answers_to_both_names_and_can_be_changed_or_lost(keeper):
    keeper("weapon odile mitraillette ammo=50 \n expect odile ammo:mitraillette=50")
    keeper("set odile ammo:submachine=3 \n weapon odile submachine malfunction=90")
    assert "jams on 90 · ammo 3/50" in keeper("sheet odile")
    keeper("weapon odile submachine --lose")
    keeper.refuses("reload odile submachine", "has no weapon")


@pytest.mark.parametrize(
    "text",
    [
        OWN,
        "\ufeff" + OWN.replace("\n", "\r\n"),
        OWN.replace("damage", "Damage").replace("weapons", "Armes"),
    ],
)
def test_C6_a_users_file_enters_the_log_when_it_is_used(keeper, own, text):
    own.write_bytes(text.encode())
    keeper(f"weapon odile harpon \n {KEEPER} \n skill knots")
    own.unlink()
    keeper(
        "expect wick signals=25 occupation-points=181 knots=10 \n expect odile weapon:harpoon=1d8"
    )
    keeper("weapon barnaby harpoon \n expect barnaby weapon:harpoon=1d8 signals=5")
    keeper(
        'create Tern --age 30 --occupation "lighthouse keeper" \n expect tern occupation="Lighthouse keeper"'
    )


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (b"[weapons.Harpoon]\ndamage = 1d8", "not valid TOML"),
        (b'[weapons.Harpoon]\ndamage = "lots"', "Harpoon: “lots” is neither"),
        (b"[weapons.Harpoon]\nrange = 3", "“damage” is missing"),
        (b'[weapons.Harpoon]\ndamage = "1"\nrnage = 3', "Did you mean range"),
        (b'[weapons]\ndamage = "1"', "no name of its own"),
        (b"[spells.Fog]", "no section"),
        (b'[occupations.X]\npoints = "lots"\ncredit = "1-2"\nskills = []', "not a formula"),
        (b'[occupations.X]\npoints = "edu*4"\ncredit = "9"\nskills = []', "not a range"),
        ("[skills]\nÉpée = 5".encode("utf-16-le"), "not text"),
        (b"#" * (2**20 + 1), "1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_with_its_cause(keeper, own, text, saying):
    own.write_bytes(text)
    assert "cthulhu.toml" in keeper.refuses("weapon odile knife", saying)
