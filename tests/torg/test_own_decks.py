"""A9. The cards here are made up."""

import pytest

from campaign_journal.commands.spec import remarks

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


def test_A9_what_is_no_card_is_named_and_left_out(gm, enter):
    data = "sep=;\nMy cards\n\nN°;First;Colour\n17;heroes;red\nN°;First;Colour\n18;villains\nTyped in May\n"
    with remarks.gathered() as said:
        assert "2 Drama cards" in gm(enter(data))
    assert list(map(str, said)) == ["Left out: Colour | Typed in May"]
    assert "villains first" in gm("combat start\ndrama 18")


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
        ("card,aproved\n1,attack", "Did you mean approved"),
        ('card,first\n"1,heroes\n2,heroes', "never closed"),
        ("Name a,b\n1,2", "Head the column"),
        ("card,heroes\n7,sleepy", "Card 7: heroes cannot be “sleepy”"),
        ("card,approved\n7,attack,trick", "Line 2"),
        ("card,first\n7,heroes\n7,villains", "given twice"),
        ("first,heroes\nheroes,up", "needs a name"),
        ("card,cosm,first\nOmen,aysle,heroes", "either a cosm"),
        ("", "No card"),
        ("card\n" + "\n".join(map(str, range(301))), "300 cards at most"),
    ],
    ids=range(10),
)
def test_A9_a_faulty_file_names_its_fault(gm, enter, data, cause):
    gm.refuses(enter(data), cause)
