"""Whose crib it is, the starter and the cards seen, and how much of that the app can be sure of."""
