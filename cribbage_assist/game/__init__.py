"""A game as a log of what the players said.

`decide`, `amend` and `disputes` turn a request into events, or refuse it. `replay` folds the events
into a `Game`. `knowledge` says how much of that game the app can be sure of.
"""
