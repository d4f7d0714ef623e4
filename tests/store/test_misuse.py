"""The API in careless hands."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from storage import FULL, OPENING, faults, rows

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.coc import Roll
from campaign_journal.journal.common import Note, Ruling, Set
from campaign_journal.journal.history.checkpoints import fingerprint, sources
from campaign_journal.journal.rules.game import Game, load_game
from campaign_journal.projections.audit import why

EARN = Set(who=("odile",), rulings=(Ruling(field="cash", value=1, how="+="),))


@pytest.mark.parametrize("threads", [2, 8])
def test_threads_that_share_a_campaign_take_turns(journal, place, threads):
    journal.ok("record -", OPENING)
    entries = 200 if FULL else 40

    def earn(turn):
        campaign.record(EARN, dry_run=True)
        receipt = campaign.record(EARN)
        if turn % 8 == 0:
            steps = [step.effect.new for step in why(campaign, "odile", "cash").steps]
            assert steps == list(range(len(steps)))
            numbers = [event.number for event in campaign.events()]
            assert numbers == list(range(1, len(numbers) + 1))
        assert receipt.state.read("odile", "cash") == receipt.event.number - 4
        return receipt.event.number

    with Campaign.open(place) as campaign, ThreadPoolExecutor(threads) as pool:
        acknowledged = sorted(pool.map(earn, range(entries)))
    assert acknowledged == [row.number for row in rows(place)[4:]] == list(range(5, 5 + entries))
    assert faults(place) == []


def test_a_thread_is_not_drawn_into_the_batch_of_another(journal, file):
    journal.ok("record -", OPENING)
    done = Event()
    with Campaign.open(file) as campaign, ThreadPoolExecutor(1) as pool:
        with campaign.batch(dry_run=True):
            campaign.record(Note(text="tried"))
            other = pool.submit(campaign.record, Note(text="meant"))
            other.add_done_callback(lambda _: done.set())
            assert not done.wait(0.1)
        assert other.result().event.number == 5
    assert b"meant" in rows(file)[-1].data


READS = {
    "state": lambda campaign: campaign.state.read("odile", "cash"),
    "state_at": lambda campaign: campaign.state_at("last").read("odile", "cash"),
    "events": lambda campaign: len(list(campaign.events())) - 4,
    "play_back": lambda campaign: len(list(campaign.play_back())) - 4,
    "why": lambda campaign: why(campaign, "odile", "cash").steps[-1].effect.new,
}


@pytest.mark.parametrize("read", READS)
@pytest.mark.parametrize("dry_run", [False, True])
def test_a_batch_may_wait_for_a_thread_that_reads(journal, place, read, dry_run):
    journal.ok("record -", OPENING)
    with Campaign.open(place) as campaign, ThreadPoolExecutor(1) as pool:
        with campaign.batch(dry_run=dry_run):
            for cash in (1, 2):
                campaign.record(EARN)
                assert pool.submit(READS[read], campaign).result(20) == cash
        campaign.record(EARN)
        assert pool.submit(READS[read], campaign).result(20) == (1 if dry_run else 3)
    assert faults(place) == []


def test_so_may_a_question_for_a_die_or_for_consent(keeper):
    campaign, heard = keeper.campaign, []

    def answering(answer):
        def ask(_):
            heard.append(pool.submit(lambda: campaign.state.read("odile", "name")).result(20))
            return answer

        return ask

    keeper("damage odile 1 --label blow")
    campaign.ask, campaign.always_asks, campaign.confirm = answering("5"), True, answering(False)
    with ThreadPoolExecutor(1) as pool:
        assert campaign.record(Roll(who=("odile",), skills=("spot",))).outcome.verdicts[0].passed
        assert not campaign.amend("blow", campaign.action_at("blow").but(amount="99")).written
    assert len(heard) == 2


@pytest.mark.parametrize("slip", ["secrets", "dryrun"])
@pytest.mark.parametrize(
    "call",
    [
        ("record", Note(text="x")),
        ("insert", "after", 4, Note(text="x")),
        *((verb, 4) for verb in ("amend", "settle", "void", "restore", "reveal", "stand")),
        *((verb,) for verb in ("undo", "redo", "upgrade")),
    ],
    ids=lambda call: call[0],
)
def test_an_unknown_keyword_raises(keeper, call, slip):
    head = keeper.head
    with pytest.raises(TypeError, match=f"unexpected keyword '{slip}'"):
        getattr(keeper.campaign, call[0])(*call[1:], **{slip: True})
    assert keeper.head == head


def test_the_caches_know_a_rule_at_any_depth(tmp_path, monkeypatch):
    rule = tmp_path / "deep_game" / "magic" / "runes" / "rule.py"
    rule.parent.mkdir(parents=True)
    rule.write_text("COST = 1", "utf-8")
    source = f"from {Game.__module__} import Game\nclass Deep(Game): ..."
    (tmp_path / "deep_game" / "__init__.py").write_text(source, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    deep = __import__("deep_game").Deep
    before = fingerprint(deep())
    assert fingerprint(deep()) == before
    rule.write_text("COST = 2", "utf-8")
    assert fingerprint(deep()) != before
    del sys.modules["deep_game"]


@pytest.mark.parametrize("system", ["coc", "torg"])
def test_the_caches_know_every_file_of_the_engine(keeper, system):
    loaded = (
        one for name, one in sys.modules.items() if name.startswith("campaign_journal.journal.")
    )
    assert {one.__file__ for one in loaded} <= set(map(str, sources(load_game(system))))
