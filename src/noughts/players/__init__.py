"""Whatever can choose a move: the four levels, and outside bots with their processes."""
