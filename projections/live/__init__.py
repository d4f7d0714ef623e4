"""The table as it stands, for each viewer: what a screen shows, with nothing of the web."""
