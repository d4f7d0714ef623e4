import pytest

CLEAN = "Name,STR,Spot Hidden,Cash\nAda,40,60,12.50\nBo,75,,3\n"


@pytest.fixture
def campaign(journal):
    journal.ok("init Test --system coc")
    return journal


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "Nom;FOR;Trouver objet caché;Argent\r\nAda;40;60;12,50 €\r\nBo;75;–;3".encode("cp1252"),
        CLEAN.replace("12.50", "1.25E+01").replace("Cash\n", "Cash\n,(%),(%),($)\n"),
        "Nom;FOR;Trouver objet caché;Argent\nAda;40;60 %;12,50 €\nBo;75;–;3\n",
        "sep=;\nThe party, 1925;;;\n;;;\nNAME; str ;SPOT_HIDDEN (25%);cash;\nAda;40.0;060;$12.50;\n\nBo;75;n/a;3;\n",
        "Name,Ada,Bo\nSTR,40,75\nSpot Hidden,60,\nCash,12.50,3\n",
        ",STR,Spot Hidden,Cash\nAda,40,60,12.50\nBo,75,,3\nTotal,115,60,15.50\n",
        CLEAN.replace("Bo,", "Name,STR,Spot Hidden,Cash\nBo,"),
    ],
)
def test_a_party_as_spreadsheets_save_it(campaign, text):
    assert "2 characters imported" in campaign.ok("import -", text)
    campaign.ok("expect ada str=40 spot-hidden=60 cash=12.5 npc=no")
    campaign.ok("expect bo str=75 spot-hidden=25 cash=3")


def test_unknown_columns_are_kept(campaign):
    told = campaign.ok("import -", "Name,NPC,Diving,Pet,Spot\nAda,x,35,a crow,50\n")
    campaign.ok("expect ada npc=yes diving=35 spot-hidden=50")
    assert "kept in a note: Pet: a crow" in told
    assert "“Spot” was read as Spot Hidden" in told


def test_a_party_of_storm_knights(journal):
    journal.ok("init Test --system torg")
    text = 'Nom;Dextérité;Esprit;Esquive;Armes à feu;favored\nKaya;9;8;2;12;"dodge, find"\n'
    assert "read as its adds, not its value. Check Fire Combat" in journal.ok("import -", text)
    journal.ok("expect kaya dodge=11 max-shock=8 favored=dodge,find possibilities=3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("75", "strong"), "Line 3, Bo: STR takes a whole number, not “strong”"),
        (CLEAN.replace("12.50", "12,50"), "Line 2 has more cells than the header"),
        (CLEAN.replace("12.50", "1.234"), "“1.234” is not a sum of money"),
        (CLEAN.replace("Bo", ""), "Line 3 has no name"),
        (CLEAN.replace("Bo", "ada"), "already called ada"),
        (CLEAN.replace("Ada", '"Ada'), "quotation mark is never closed"),
        (CLEAN.replace("Cash", "FOR"), "STR is given twice"),
        (CLEAN.replace("Name", "Who"), "No column holds the names"),
        ("Name,STR\n", "No character stands under the header"),
        (CLEAN.encode("utf-16-le"), "CSV UTF-8"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(campaign, text, cause):
    done = campaign("import -", text)
    assert (done.status, cause in done.err) == (1, True), done
    assert campaign("expect ada str=40").status == 1


@pytest.mark.parametrize(
    "text",
    [
        "Prénom;Nom;Âge;PV;SAN\nAda;Lusk;34 ans;5/11;52/99\n",
        "First name,Last name,Age,HP,Current HP,SAN,Current SAN\nAda,Lusk,34,11,5,70,52\n",
        "Nom;Âge;Moitié;PV actuels;PV max;SAN de départ;SAN actuelle\nAda Lusk;34;17;5;11;70;52\n",
        "| Name | Age | HP | SAN |\n|:--|--:|---|---|\n| Ada Lusk | 34 | 5 / 11 | 52 |\n",
    ],
)
def test_a_party_in_mid_campaign(campaign, text):
    assert "1 character imported" in campaign.ok("import -", text)
    campaign.ok("expect ada-lusk age=34 hp=5 max-hp=11 san=52")


def test_a_number_that_is_no_skill_goes_into_a_note(campaign):
    told = campaign.ok("import -", "Name,STR,Weight,Phone\nAda,40,70,5550100\n")
    assert "kept in a note: Weight: 70" in told
    assert "Phone: 5550100" in campaign.ok("export --format script")


def test_storm_knights_under_the_headings_of_their_sheet(journal):
    journal.ok("init Test --system torg")
    text = "Name,Cosm,Dex,Spi,Str,Shock,Wounds\nKaya,Aysle,9,8,7,10,3\nRui,Orrorsh,8,9,6,2,1\n"
    assert "“shock 10” was read as max shock 10" in journal.ok("import -", text)
    journal.ok("expect kaya home=Aysle dexterity=9 strength=7 shock=0 max-shock=10 wounds=0")
    journal.ok("expect rui shock=2 max-shock=9 wounds=1")
