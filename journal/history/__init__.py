"""From the log to the story: corrections, undo, replay, and what a correction changes."""
