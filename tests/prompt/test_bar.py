import pytest

from campaign_journal.cli.prompt import hints
from campaign_journal.cli.prompt.bar import party_bar, width_of
from campaign_journal.commands.syntax.completing import prompt_offers
from campaign_journal.journal.words import speaking

FIGHT = """
    add Ines --like odile
    add Tobias --like odile
    add "Professor Wilhelmina Armitage" --like odile
    add 山田太郎 --like odile
    add Thug --like cultist --count 9
    combat start all,cultist,thug-1,thug-2,thug-3,thug-4,thug-5,thug-6,thug-7,thug-8,thug-9
    san odile 1/1d6 67,5,40,3,4,7
    damage odile 11
    round
    """


def text(lines):
    return "\n".join("".join(piece for _, piece in line) for line in lines)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_six_characters_and_a_fight_fit_in_half_of_the_screen(table, language):
    state = table("coc", FIGHT).campaign.state
    with speaking(language):
        bar = party_bar(state, 79, 12)
    shown = text(bar)
    assert len(bar) <= 12
    assert max(map(width_of, bar)) <= 79
    for name in ("Odile", "Barnaby", "Ines", "Tobias", "Armitage", "山田太郎", "Cultist"):
        assert f"\n{name}" in shown
    assert ("temporary insanity" if language == "en" else "folie temporaire") in shown
    assert shown.rstrip().endswith("con odile")


@pytest.mark.parametrize(("width", "height"), [(20, 3), (40, 8), (200, 30)])
def test_any_screen_keeps_the_party_and_its_width(table, width, height):
    bar = party_bar(table("coc", FIGHT).campaign.state, width, height)
    assert max(map(width_of, bar)) <= width
    assert "\nTobias" in text(bar)


def test_a_long_name_loses_whole_words_and_the_dead_leave(table):
    more = """
        add "Jean-Baptiste de la Tour" --like odile
        add "Marguerite Delacroix" --like odile
        add "Honorine Delacroix" --like odile
        set barnaby dead=yes
    """
    lines = text(party_bar(table("coc", more).campaign.state, 79, 12)).splitlines()
    assert [line.split()[0] for line in lines[1:]] == ["Odile", "Tour", "Marguerite", "Honorine"]


def test_users_text_stays_text(table):
    gm = table()
    gm.run(["add", "<b>\x1b[2J{x}", "--like", "odile"])
    gm.run(["scene", "\x1b]0;title\x07"])
    state = gm.campaign.state
    shown = text([*party_bar(state, 79, 12), hints.strip(prompt_offers(state, [], ""), None, 79)])
    assert shown.count("<b>\\x1b[2J{x}") == 2
    assert "\x1b" not in shown
    assert "\x07" not in shown


def test_a_long_name_is_not_cut_to_its_suffix(keeper):
    keeper('rename odile "Bartholomew Featherstonehaugh-Smythe III"')
    assert "Bartholomew" in text(party_bar(keeper.campaign.state, 150, 12))
