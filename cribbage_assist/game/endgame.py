"""What matters near the end of a game. None of it depends on the true count of any hand."""

from collections import Counter
from typing import NamedTuple

from ..scoring.combinations import HIGHEST_COUNT
from .deal import Turn, order_of_counting
from .events import Pegged, PegKind
from .known_deal import KnownDeal
from .settings import Seat, Side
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


def counts_first(game: Game, deal: KnownDeal, count: Pegged) -> dict[Seat, Turn | None]:
    """For each seat that may have dealt, an opponent's hand that comes before this count and could win.

    It is empty if there is no such hand whoever dealt, and so nothing to ask.
    """
    settings, dealer = game.settings, deal.dealer
    is_late = game.deal_of(count).number < game.deal.number
    if game.winner is not None or is_late or min(map(game.needs, settings.sides)) > HIGHEST_COUNT:
        return {}
    if count.kind is PegKind.CRIB:
        dealers = settings.seats_of(count.side) if count.seat is None else [count.seat]
    else:
        dealers = [Seat(seat) for seat in range(settings.seats)]
    if dealer is not None and dealer in dealers:
        dealers = [dealer]
    shown = Counter(line.peg.side for line in deal.counts)
    found = {seat: _first(game, seat, shown.copy(), count) for seat in dealers}
    return found if any(found.values()) else {}


def _first(game: Game, dealer: Seat, shown: Counter[Side], count: Pegged) -> Turn | None:
    for turn in order_of_counting(game.settings, dealer):
        side = game.settings.side_of(turn.seat)
        if shown[side] and turn.seat != count.seat:
            shown[side] -= 1
        elif (side, turn.kind) == (count.side, count.kind) and count.seat in (None, turn.seat):
            break
        elif side != count.side and turn.kind is PegKind.HAND and game.needs(side) <= HIGHEST_COUNT:
            return turn
    return None
