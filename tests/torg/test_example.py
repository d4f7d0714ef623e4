from game_master import ROOT, GameMaster

SCRIPT = (ROOT / "examples" / "glass-harbour.txt").read_text("utf-8")


def test_the_example_gives_every_die_and_leaves_nothing_waiting():
    gm = GameMaster(SCRIPT)
    assert not [die for event in gm.campaign.events() for die in event.dice if die.engine]
    assert not list(gm.campaign.game.due(gm.campaign.state))
    gm("""
        expect campaign session=2 cosms=core-earth conflicts=0 owed=0 task-result=success
        expect kaya wounds=1 possibilities=1 xp=5
        expect glassblower wounds=2
    """)
