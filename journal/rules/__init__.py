"""What a game is made of, and how one entry is played. It knows no game and no store."""
