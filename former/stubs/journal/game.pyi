from campaign_journal.journal.rules.game import *
