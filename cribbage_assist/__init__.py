"""Cribbage Assist."""

from .cards import parse_cards
from .errors import CribbageError

__all__ = ["CribbageError", "parse_cards"]
