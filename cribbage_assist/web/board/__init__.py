"""The board, for players and watchers, and the play card by card."""
