"""The casebook as one viewer knows it: its pages, board, timeline and search, and its vault."""
