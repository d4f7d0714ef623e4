from campaign_journal.journal.rules.table import *
