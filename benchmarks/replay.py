"""Replay a campaign through the rules with no cache, and print the CPU seconds and the peak MiB."""

import gc
import sys
import time

from peak import peak

from campaign_journal.journal.campaign import Campaign
from campaign_journal.journal.history.replay import Story

if __name__ == "__main__":
    gc.set_threshold(50_000)  # as the command does
    with Campaign.open(sys.argv[1]) as campaign:
        start = time.process_time()
        Story(campaign.story.log, campaign.game, cached=False).now()
        seconds = time.process_time() - start
    print(seconds, peak())
