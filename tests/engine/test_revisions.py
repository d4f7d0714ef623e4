"""A later release whose fix would change an old campaign's story."""

from campaign_journal.journal import coc
from campaign_journal.journal.coc.game import CallOfCthulhu


def test_an_old_campaign_keeps_its_story_until_it_opts_in(keeper, monkeypatch):
    keeper("damage odile 2")
    keeper.refuses("upgrade", "latest rules")
    by_the_old_rule = coc.Damage.apply

    def fixed(action, table):
        by_the_old_rule(action if table.revision < 99 else action.but(amount="3"), table)

    monkeypatch.setattr(CallOfCthulhu, "revision", 99)
    monkeypatch.setattr(coc.Damage, "apply", fixed)
    assert keeper.campaign.story.now().read("odile", "hp") == 9
    assert "upgrade --dry-run" in keeper("status")
    assert "HP 9 → 8" in keeper("upgrade --dry-run")
    keeper("expect odile hp=9\nupgrade\nexpect odile hp=8\nundo\nexpect odile hp=9")
