"""After a game: its recap, its match and the rematch."""
