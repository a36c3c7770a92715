"""Everything that a browser has stored: its games, records and paper tallies, and moving them."""
