from campaign_journal.journal.rules.fields import *
