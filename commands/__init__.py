"""The command language: what the commands are, how a line is read, and running one. No terminal."""
