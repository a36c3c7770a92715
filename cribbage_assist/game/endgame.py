"""What matters near the end of a game. None of it depends on the true count of any hand."""

from typing import NamedTuple

from ..scoring.combinations import HIGHEST_COUNT
from . import doubt
from .deal import Turn
from .settings import Side
from .state import Game


class Goal(NamedTuple):
    side: Side
    points: int
    skunks: int
    """How skunked the side is until it has these points. With 0, they win the game."""


def nearest_goal(game: Game) -> Goal | None:
    """Once one count could end the game: the side nearest to escaping a skunk, or else to winning."""
    leader = min(game.settings.sides, key=game.needs)
    if game.winner is not None or game.needs(leader) > HIGHEST_COUNT:
        return None
    escapes = []
    for side in game.settings.sides:
        if ahead := [line for line in game.settings.skunk_lines if game.scores[side] <= line]:
            escapes.append(Goal(side, ahead[-1] + 1 - game.scores[side], len(ahead)))
    return min(escapes, key=lambda goal: goal.points, default=Goal(leader, game.needs(leader), 0))


def counts_first(game: Game, turn: Turn) -> Turn | None:
    """An opponent's count that is due before this one and could win, if the order is known."""
    side_of, order = game.settings.side_of, game.deal.order
    if game.winner is not None or turn not in order:
        return None
    due = [each for each in order[: order.index(turn)] if each not in game.deal.counted]
    rivals = (each for each in due if side_of(each.seat) != side_of(turn.seat))
    first = next((each for each in rivals if game.needs(side_of(each.seat)) <= HIGHEST_COUNT), None)
    return first if first and doubt.known(game).dealer is not None else None
