"""Looking back over games: the recap, matches and records. It reads a `Game` and changes nothing."""
