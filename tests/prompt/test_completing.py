import pytest

from campaign_journal.cli.prompt import hints
from campaign_journal.commands.syntax import shorthand
from campaign_journal.commands.syntax.completing import prompt_offers
from campaign_journal.commands.syntax.lines import split
from campaign_journal.commands.syntax.position import cut, listings
from campaign_journal.journal.words import speaking


def offered(gm, line):
    return [offer.text for offer in prompt_offers(gm.campaign.state, *cut(line))]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("ame", "amend"),
        ("annu", "annuler"),
        ("ODI", "odile"),
        ("session ", "start"),
        ("séance déb", "début"),
        ("roll odile,", "odile,barnaby"),
        ("roll a", "all"),
        ("roll odile ", "spot-hidden"),
        ("roll barnaby ", "listen"),
        ("roll odile hand", "firearms-handgun"),
        ("roll odile toc", "toc"),
        ("roll odile écou", "ecouter"),
        ("roll odile po", "pow"),
        ("roll odile --bonus 1 cli", "climb"),
        ("roll odile climb+ju", "climb+jump"),
        ('roll "Odile" "spot h', "spot-hidden"),
        ("roll odile spot --ha", "--hard"),
        ("roll odile spot --maj", "--majeur"),
        ("roll odile spot --result ext", "extreme"),
        ("oppose odile stealth barnaby ", "listen"),
        ("san odile 1/1d6 --dice 67,lo", "67,loss="),
        ("odile ", "spot-hidden"),
        ("odile pus", "push"),
        ("odile spot --ext", "--extreme"),
        ("shoot odile cultist --with ", "revolver"),
        ("reload odile ", "revolver"),
        ("give odile barnaby ", "oil-lamp"),
        ("item odile ", "oil-lamp"),
        ("void op", "opening"),
        ("insert --before op", "opening"),
        ("amend last -- damage cu", "cultist"),
        ("why odile insa", "insanity"),
        ("set odile luc", "luck="),
        ("set odile insanity=te", "insanity=temporary"),
        ("option dice=t", "dice=table"),
        ("note A door --about ba", "barnaby"),
        ("log --who ba", "barnaby"),
        ("help ame", "amend"),
    ],
)
def test_what_tab_gives_first(table, line, first):
    assert offered(table("coc", 'item odile "Oil lamp"'), line)[0] == first


def test_nothing_is_offered_that_would_be_refused(table):
    gm = table()
    assert offered(gm, "soa") == []
    assert offered(gm, "amend last -- stat") == []
    assert "--hard" not in offered(gm, "roll odile spot --hard --")
    assert "all" not in offered(gm, "push ")
    for skill in offered(gm, "roll odile "):
        gm(f"roll odile {skill} 50")


def test_torg_cards_weapons_and_scores(table):
    gm = table("torg", "draw kaya willpower")
    assert offered(gm, "card kaya ")[0] == "willpower"
    assert offered(gm, "attack kaya brute --with ") == ["carbine"]
    best = prompt_offers(gm.campaign.state, ["attack", "kaya", "brute"], "")[0]
    assert (best.text, best.meaning) == ("fire-combat", "12")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("system", ["coc", "torg"])
def test_every_example_can_be_typed_with_hints_on(table, system, language):
    state = table(system).campaign.state
    examples = [
        line for listing in listings(system) for line in listing.load().examples if line[0] != "-"
    ]
    with speaking(language):
        for line in examples:
            for end in (n + 1 for n, letter in enumerate(line) if letter in ' "=,'):
                words, typed = cut(line[:end])
                assert hints.usage(state, words, typed) or "--" in words, line[:end]
                assert all(" " not in offer.text for offer in prompt_offers(state, words, typed))


def test_the_hint_picks_out_the_next_argument(table):
    state = table().campaign.state

    def picked(line):
        return [text for tone, text in hints.usage(state, *cut(line)) if tone == "next"]

    assert picked("roll ") == ["WHO"]
    assert picked("roll --hard odile sp") == picked("odile ") == ["SKILL"]
    assert picked("roll odile spot --against ") == ["SCORE"]


def test_the_chosen_offer_is_always_in_sight(table):
    offers = prompt_offers(table().campaign.state, ["odile"], "")
    for n, offer in enumerate(offers):
        assert ("chosen", offer.label) in hints.strip(offers, n, 77)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("odile toc 27", "roll odile toc 27"),
        ("od spot hidden 27 --hard", 'roll od "spot hidden" 27 --hard'),
        ("odile trouver objet caché", 'roll odile "trouver objet caché"'),
        ("all listen", "roll all listen"),
        ("odile,barnaby listen", "roll odile,barnaby listen"),
        ("odile luck 27", "roll odile luck 27"),
        ("odile san 1/1d6 67", "san odile 1/1d6 67"),
        ("odile san 0/1", "san odile 0/1"),
        ("odile medicine 20", "roll odile medicine 20"),
        ("odile medicine barnaby", "medicine odile barnaby"),
        ("odile damage 4", "damage odile 4"),
        ("odile", "sheet odile"),
        ("round", "round"),
        ("nobody spot", "nobody spot"),
    ],
)
def test_short_forms(table, short, long):
    state = table("coc", "add Round --npc").campaign.state
    assert shorthand.expand(state, split(short)) == split(long)
