"""The `journal` command. Nothing heavy is imported until a command needs it."""

from campaign_journal.cli import listings as listings
