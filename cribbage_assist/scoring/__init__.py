"""The scoring rules, as pure functions of cards."""
