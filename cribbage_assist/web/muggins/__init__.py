"""Calling muggins and settling the call, in a game or without one, and the verdict in words."""
