from campaign_journal.commands.menu import *
from campaign_journal.commands.menu import CommandList, Listing

Dish = Listing
Menu = CommandList
