"""Putting a game right: undo, corrected scores, new names, and what two phones leave in doubt."""
