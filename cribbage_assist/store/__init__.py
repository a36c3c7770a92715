"""SQLite: the event log, whose games are whose, and learned decks."""
