from campaign_journal.journal.rules.dice import *
