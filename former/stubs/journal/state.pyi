from campaign_journal.journal.rules.state import *
