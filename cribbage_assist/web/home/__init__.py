"""Home: the rivalry, the games to resume, and starting a game."""
