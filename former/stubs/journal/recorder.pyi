from campaign_journal.journal.recording.recorder import *
