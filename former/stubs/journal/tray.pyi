from campaign_journal.journal.rules.dice_on_record import *
