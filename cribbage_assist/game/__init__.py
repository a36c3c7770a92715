"""A game as an append-only log: `decide` adds an event, and `replay` folds them into the state."""
