"""Calling muggins in a game, and settling the call."""
