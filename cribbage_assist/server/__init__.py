"""Running the app on a computer: starting waitress, and our changes to it."""
