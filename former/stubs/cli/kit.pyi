from campaign_journal.commands.spec.derive import plain as plain
from campaign_journal.commands.spec.kit import *
