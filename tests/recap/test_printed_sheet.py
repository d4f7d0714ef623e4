"""The sheet on paper. Its pages are counted in a real browser, which needs a chromium on the PATH."""

import io
import re
import shutil

import pytest
from game_master import ROOT, GameMaster
from pypdf import PdfReader

from campaign_journal.journal.words import speaking
from campaign_journal.projections.recap.printable_sheet import sheet_html
from campaign_journal.projections.viewer import seen_by, viewer_named

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FULL = {
    "maud": (
        "salt-marsh",
        """
        weapon maud knife
        spell "Turn the Tide" --known-by maud
        set maud "Science (Biology)=30" "Language (Latin)=20" "Art/Craft (Drawing)=25"
        phobia maud "deep water"
        """,
    ),
    "kaya": (
        "glass-harbour",
        """
        weapon kaya Knife skill=melee-weapons damage=+1
        weapon kaya Pistol skill=fire-combat damage=12 ammo=7
        set kaya home="Core Earth" perks="Sniper, Endurance, Double Tap"
        """,
    ),
}


def sheet(who, more="", language="en"):
    example, lines = FULL[who]
    gm = GameMaster((ROOT / "examples" / f"{example}.txt").read_text("utf-8") + lines + more)
    with speaking(language):
        return gm(f"sheet {who} --format html")


def words(page):
    return " ".join(re.sub(r"(?s)<style>.*?</style>|<.*?>", " ", page).split())


def test_an_investigator_has_every_skill_attack_and_cost():
    text = words(sheet("maud"))
    assert "Accounting 5 (2/1)" in text
    assert "✓ Firearms (Handgun) 60 (30/12)" in text
    assert "bare hands 55 (27/11) 1D3 + damage bonus" in text
    assert "Turn the Tide 8 MP, 1D4 SAN two rounds" in text
    assert "HP 0 1 2 3 4 5 6 7 8 9 10 11 12 major wound" in text


def test_a_cost_that_changes_in_secret_waits_to_be_revealed():
    gm = GameMaster(
        """
        init T --system coc
        add Maud pow=60
        spell Fog mp=3 --secret
        spell Fog --known-by maud
        spell Fog mp=7 --secret --label dearer
        spell Fog san=2
        spell Dagon mp=9
        """
    )

    def on_the_phone():
        seen = seen_by(gm.campaign.state, viewer_named(gm.campaign.state, ["maud"]))
        assert "_spell:dagon" not in seen.campaign
        return sheet_html(seen, seen.find("maud"))

    assert "Fog 7 MP, 2 SAN" in words(gm("sheet maud --format html --gm"))
    for page in (gm("sheet maud --format html"), on_the_phone()):
        assert "Fog 3 MP, 2 SAN" in words(page)
    gm("reveal dearer")
    for page in (gm("sheet maud --format html"), on_the_phone()):
        assert "Fog 7 MP, 2 SAN" in words(page)


def test_a_storm_knight_has_the_skills_that_they_lack_too():
    text = words(sheet("kaya"))
    for part in (
        "Fire Combat ★ 13 (+3)",
        "Taunt 7",
        "Pistol Fire Combat 13 12 ammo 7",
        "Medicine —",
        "bare hands Unarmed Combat 10 7",
    ):
        assert part in text


@pytest.fixture(scope="module")
def printer():
    if not CHROMIUM:
        pytest.skip("there is no chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET).new_page()

        def pages(html, paper):
            tab.set_content(html)
            return [
                one.extract_text() for one in PdfReader(io.BytesIO(tab.pdf(format=paper))).pages
            ]

        yield pages


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("who", FULL)
def test_a_full_sheet_is_one_page(printer, who, language):
    page = sheet(who, language=language)
    assert [len(printer(page, paper)) for paper in ("A4", "Letter")] == [1, 1]


def test_a_long_backstory_goes_to_a_second_page_that_bears_the_name(printer):
    story = "She walked the sea wall each night, as her father had. " * 8
    more = "".join(
        f'\nset maud {key}="{story}"'
        for key in ("description", "beliefs", "traits", "encounters", "tomes")
    )
    page = sheet(
        "maud", more + f'\nset maud meaningful-places="{story}" treasured-possessions="{story}"'
    )
    for paper in ("A4", "Letter"):
        first, second = printer(page, paper)
        assert "Spot Hidden" in first
        assert "Turn the Tide" in first
        assert "Maud" in second
        assert "sea wall" in second
