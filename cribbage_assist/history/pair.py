"""What two players' games against each other add up to, beyond each one's own record."""

from collections.abc import Sequence
from datetime import date
from heapq import nlargest
from typing import NamedTuple

from ..game.settings import name_key
from .summary import Counted, Summary

_BEST_COUNTS = 5


class Pair(NamedTuple):
    """Figures for two players. Where one is named by a number, 0 is the first of them and 1 the other."""

    months: dict[tuple[int, int], list[int]]
    """Each one's wins, by year and month, oldest first."""
    spread: int
    """The first player's points less the other's, over the `scored` games, whose final scores are known."""
    scored: int
    comeback: tuple[int, int, str] | None
    """Who won from furthest behind, how far that was, and the game's id."""
    best: list[tuple[int, Counted, Summary]]
    """The highest counts, and whose they were. Only each player's best in a game is known."""


def pair_of(games: Sequence[Summary], first: str) -> Pair:
    """`games` are the finished games between just these two, oldest first, and `first` is a `name_key`."""
    months: dict[tuple[int, int], list[int]] = {}
    spread = scored = 0
    comeback: tuple[int, int, str] | None = None
    counts = []
    for game in games:
        seat = int(name_key(game.settings.names[0]) != first)
        lead = game.scores[seat] - game.scores[1 - seat]
        winner = int(lead < 0)
        day = date.fromisoformat(game.day) if game.day else date.fromtimestamp(max(game.started, 0))
        months.setdefault((day.year, day.month), [0, 0])[winner] += 1
        if not game.unsaid:
            spread, scored = spread + lead, scored + 1
        if game.comeback and game.comeback.behind > (comeback[1] if comeback else 0):
            comeback = winner, game.comeback.behind, game.id
        counts += [(at ^ seat, each.best, game) for at, each in enumerate(game.counting) if each.best]
    return Pair(
        months, spread, scored, comeback, nlargest(_BEST_COUNTS, counts, key=lambda each: each[1].points)
    )
