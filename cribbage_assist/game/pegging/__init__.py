"""Scoring points: number keys, counts, his heels, the play card by card, and the end of the game."""
