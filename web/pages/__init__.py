"""The screen and its panels, as HTML. Each module adds its own to `routes`."""

from campaign_journal.web.pages import (  # noqa: F401
    answering,
    casebook,
    importing,
    looking,
    mending,
    recording,
    screen,
    seating,
    typing_in,
)
from campaign_journal.web.pages.panels import routes

__all__ = ["routes"]
