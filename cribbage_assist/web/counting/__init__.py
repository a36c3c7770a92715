"""Entering the starter, a hand or the crib in a game, and pegging it."""
