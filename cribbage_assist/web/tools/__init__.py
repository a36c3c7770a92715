"""The tools that need no game: count a hand, score the play, and what to throw."""
