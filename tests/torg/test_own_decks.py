"""A9. The cards here are made up."""

import pytest

CARDS = """card,first,heroes,villains,dramatic first,dramatic heroes,approved,steps,dilemma,cosm,effect,lasts,Possibilities
17,heroes,up,-,villains,fatigued,"attack, trick",A B
18,villains,,stymied,,,any,,critical

Second Sight,,,,,,,,,aysle,mind+2,3,1
"""
FRENCH = "Carte;Premier;Héros;Approuvée;Étapes\r\n17;héros;Avantage;Attaque/Ruse;AB\r\n"


@pytest.fixture
def enter(gm, tmp_path):
    def enter(data=CARDS, encoding="utf-8"):
        (tmp_path / "cards.csv").write_bytes(data.encode(encoding))
        return f'deck "{(tmp_path / "cards.csv").as_posix()}"'

    return enter


@pytest.mark.parametrize(
    "file", [(CARDS, "utf-8-sig"), (FRENCH, "cp1252"), (FRENCH.replace(";", "\t"), "utf-16")]
)
def test_A9_a_number_is_enough(gm, enter, file):
    gm(f"{enter(*file)}\ncombat start")
    assert "heroes first · heroes: Up · approved: Attack, Trick · steps A, B" in gm("drama 17")
    gm.refuses("drama 1", "no card")


def test_A9_a_dramatic_scene_reads_the_other_line(gm, enter):
    gm(f"{enter()}\nscene --dramatic\ncombat start\ndrama 17\nexpect kaya shock=2")
    gm("scene\ncombat start\ndrama 17\nexpect kaya shock=0")


def test_A9_the_engine_deals_each_card_before_it_shuffles(gm, enter):
    gm(f"{enter()}\ncombat start")
    dealt = [gm("round\ndrama").partition("Drama card · ")[2][:2] for _ in range(6)]
    assert all(sorted(dealt[n : n + 2]) == ["17", "18"] for n in (0, 2, 4))


def test_A9_cosm_cards_are_dealt_and_take_effect(gm, enter):
    assert gm(f"{enter()}\noption cards=engine\nact --cosm aysle").count("Second Sight") == 1
    gm("card kaya second-sight\nexpect kaya mind=10 possibilities=4 cosm=0")
    gm("round 3\nexpect kaya mind=8")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("card,colour\n1,red", "no column “colour”"),
        ("card,heroes\n7,sleepy", "Card 7: heroes cannot be “sleepy”"),
        ("card,approved\n7,attack,trick", "Line 2"),
        ("card,first\n7,heroes\n7,villains", "given twice"),
        ("first\nheroes", "needs a name"),
        ("card,cosm,first\nOmen,aysle,heroes", "either a cosm"),
        ("", "No card"),
        ("card\n" + "\n".join(map(str, range(301))), "300 cards at most"),
    ],
    ids=range(8),
)
def test_A9_a_faulty_file_names_its_fault(gm, enter, data, cause):
    gm.refuses(enter(data), cause)
