"""Dates and lengths of time, as French and English speakers write them."""

from datetime import datetime

import pytest

from campaign_journal.journal.errors import Refused
from campaign_journal.journal.rules.clock import read_date, read_span, write_span

NOW = datetime(1925, 12, 14, 16)  # a Monday


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("1926-03-14", "1926-03-14|1926/3/14|14/03/1926|3/14/1926|14.03.1926|14-Mar-1926|14/3/26"),
        ("1926-03-14", "14 MARS 1926|Sunday, March 14th, 1926|the 14th of March|dim. 14 mars 26"),
        ("1926-08-01", "1er août 1926|1ᵉʳ aout 1926|le premier août 1926|Aug. 1st 1926"),
        ("1926-02-02", "mar. 2 févr. 1926|2\u00a0février"),
        ("1926-03-14 21:30", "1926-03-14T21:30:00|le 14 mars 1926 à 21\u00a0h\u00a030"),
        (
            "1926-03-14 21:30",
            "March 14, 1926 at 9.30 p.m.|9:30PM 14 March 1926|14 mars 21 heures 30",
        ),
        ("1925-12-14 21:00", "21h|9pm|9 h du soir|9 o’clock in the evening|aujourd'hui à 21h"),
        ("1925-12-15 15:00", "15:00|demain 3h de l'après-midi|tomorrow at 3 pm|mardi 15h"),
        ("1925-12-15 12:00", "midi|noon|12pm"),
        ("1925-12-15", "minuit|midnight|12am|demain|next Tuesday"),
        ("1925-12-21", "lundi|lundi prochain"),
    ],
)
def test_a_date_reads_the_same_in_any_campaign(language, meant, spellings):
    found = {typed: read_date(typed, language, NOW) for typed in spellings.split("|")}
    assert found == dict.fromkeys(found, datetime.fromisoformat(meant))


@pytest.mark.parametrize(
    "typed",
    ["31/02/1926", "14 jui 1926", "march april 3", "25h", "1926", "soon", "", "1 2 3 1926", "-3h"],
)
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(Refused, match="is not a date"):
        read_date(typed, "en", NOW)


@pytest.mark.parametrize("typed", ["14/03/25", "14 mars"])
def test_the_first_date_never_guesses_its_year(typed):
    with pytest.raises(Refused, match="year in full"):
        read_date(typed, "fr", None)


@pytest.mark.parametrize(
    ("language", "spelled"), [("en", "Sunday 4 January 1925"), ("fr", "mercredi 1er avril 1925")]
)
def test_an_ambiguous_date_follows_the_campaign_and_is_spelled_out(journal, language, spelled):
    journal.ok(f"init Test --system coc --lang {language}")
    assert spelled in journal.ok("time 1/4/1925")


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ((0, 90), "+1h30|+ 1 H 30|+1 heure 30|+90mn|+1 hour and 30 mins"),
        ((0, 3060), "+2j3h|+2 jours et 3 heures|+2 days, 3 hrs"),
        ((12, 0), "+1 année|+1y|+12 mois"),
    ],
)
def test_a_length_of_time(meant, spellings):
    assert {read_span(typed) for typed in spellings.split("|")} == {meant}
    assert read_span(write_span(*meant)) == meant
