"""From a line, as people type it, to a call. Nothing here runs a command or prints."""
