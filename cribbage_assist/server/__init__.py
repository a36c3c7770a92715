"""Running the app on a computer: starting waitress, our changes to it, and the polls' cache."""
