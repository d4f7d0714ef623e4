"""Several processes at one campaign."""

import multiprocessing
from random import Random

import pytest
from game_master import GameMaster
from storage import FULL, OPENING, faults, forked, needs_posix, rows, status_of

from campaign_journal.commands import dispatch
from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.coc import Luck, Roll
from campaign_journal.journal.errors import Overtaken, Refused
from campaign_journal.journal.recording.new_dice import ROLL


def together(count, work):
    """Run `work(wait)` in so many processes; `wait` holds each until all are there."""
    needs_posix("fork")
    barrier = multiprocessing.get_context("fork").Barrier(count, timeout=60)
    children = [forked(lambda: work(barrier.wait)) for _ in range(count)]
    return sorted(map(status_of, children))


def test_eight_writers_each_decide_on_the_state_before_their_entry(journal, place):
    journal.ok("record -", OPENING)
    each = 200 if FULL else 10

    def scribe(wait):
        gm = GameMaster(location=place)
        earn = dispatch.prepare(gm.console, ["set", "odile", "cash+=1"]).action
        wait()
        for _ in range(each):
            receipt = gm.campaign.record(earn)
            assert receipt.state.read("odile", "cash") == receipt.event.number - 4
        gm.console.close()

    assert together(8, scribe) == [0] * 8
    assert len(rows(place)) == 4 + 8 * each
    journal.ok(f"expect odile cash={8 * each}")
    assert faults(place) == []


def test_two_players_cannot_spend_the_same_last_point_of_luck(journal, place):
    journal.ok("record -", OPENING)

    def spend(wait):
        with Campaign.open(place) as campaign:
            assert campaign.state.read("odile", "luck") == 1
            database = campaign.story.log.database
            append = database.append
            database.append = lambda *given: (wait(), append(*given))  # both have decided
            try:
                campaign.record(Luck(who="odile", points=1))
            except Refused:
                return 1

    for _ in range(20 if FULL else 2):
        journal.ok("record -", "set odile luck=1\nroll odile spot 70")
        assert together(2, spend) == [0, 1]
        journal.ok("expect odile luck=0")
    journal.ok("expect campaign conflicts=0")


def test_the_loser_of_a_race_keeps_its_dice(journal, place):
    journal.ok("record -", OPENING)
    asked = []

    def ask(question):
        asked.append(journal.ok("set odile spot-hidden=99"))  # a rival gets in first
        return ROLL

    with Campaign.open(place, random=Random(1)) as campaign:
        campaign.ask, campaign.always_asks = ask, True
        receipt = campaign.record(Roll(who=("odile",), skills=("spot",)))
    [verdict] = receipt.outcome.verdicts
    assert (len(asked), receipt.event.number, verdict.score) == (1, 6, 99)


def test_a_batch_that_is_overtaken_writes_nothing(journal, place):
    journal.ok("record -", OPENING)

    def overtaken():
        with campaign.batch():
            campaign.record(Roll(who=("odile",), skills=("spot",)))
            campaign.record(Roll(who=("odile",), skills=("spot",)))
            journal.ok("note first")

    with Campaign.open(place) as campaign, pytest.raises(Overtaken, match="nothing was written"):
        overtaken()
    assert [row.kind for row in rows(place)[4:]] == ["journal.noted"]


def test_of_several_who_start_a_campaign_at_once_one_does(journal, place):
    def start(wait):
        wait()
        return journal("init Mine --system coc").status

    assert together(4, start) == [0, 1, 1, 1]
    assert len(rows(place)) == 1


def test_reports_are_right_while_others_record_and_report(journal, place):
    journal.ok("record -", OPENING)

    def ask_why(wait):
        with Campaign.open(place) as campaign:
            wait()
            for _ in range(25 if FULL else 4):
                journal.ok("set odile luck=1" if _ % 2 else "note aside")
                found = [record.number for record in campaign.index.records()]
                assert found == list(range(1, campaign.story.log.head + 1))

    assert together(3, ask_why) == [0] * 3
    assert faults(place) == []
