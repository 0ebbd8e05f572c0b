"""The fast machinery: the word graph and its index, and making new puzzles."""
