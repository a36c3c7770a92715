"""A game's log: reading it, correcting it, and exporting it."""
