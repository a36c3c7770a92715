"""The tools that need no game: count a hand, settle muggins, score the play, and what to throw."""
