from campaign_journal.journal.rules.events import *
