"""What a command is: its inputs, its help and its French."""
