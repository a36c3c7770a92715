"""One game, kept as a log of what the players said.

The modules here are the log and its fold: `events` are what can be said, and `replay` folds them into the
`Game` of `state`. Each folder is a topic, and holds that topic's rules and the commands that apply them.
"""
