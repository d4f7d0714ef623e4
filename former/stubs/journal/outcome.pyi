from campaign_journal.journal.rules.outcome import *
