"""Identifiers that cannot be guessed. Knowing one is the only permission there is."""

import base64
import hashlib
import re
import secrets
from typing import Annotated

ID = re.compile(r"[A-Za-z0-9_-]{22}")
Id = Annotated[str, ID]


def new_id() -> str:
    return secrets.token_urlsafe(16)


def derived_id(purpose: str, *sources: str) -> str:
    """An id that follows from others, and from which they cannot be worked out."""
    digest = hashlib.sha256("\0".join((purpose, *sources)).encode()).digest()
    return base64.urlsafe_b64encode(digest).decode()[:22]


def watch_id(game_id: str) -> str:
    return derived_id("watch", game_id)


def match_id(first_game_id: str) -> str:
    return derived_id("match", first_game_id)


def rematch_id(game_id: str) -> str:
    """The id of the next game in a match. Anyone who has this game's link can work it out."""
    return derived_id("rematch", game_id)


def follows_id(game_id: str) -> str:
    """The mark by which a new match says which game it follows. Neither game's link gives the other's."""
    return derived_id("follows", game_id)


def just_after(earlier: float, now: float) -> float:
    """The time for a change that must count as the later one, even if a clock has gone back."""
    return max(now, earlier + 0.001)


def stamp_of(number: int, at: float, *also_shown: object) -> str:
    """A stamp that tells an entry from another that got the same number after a backup was restored.

    `also_shown` is whatever the screen shows besides the log. The stamp changes when that does.
    """
    return derived_id("entry", str(number), repr(float(at)), *map(repr, also_shown))
