"""What matters near the end of a game. None of it depends on the true count of any hand."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...scoring.combinations import HIGHEST_COUNT
from ..deal import order_of_counting
from ..dealing.known_deal import KnownDeal
from ..events import Pegged, PegKind
from ..settings import Seat, Settings, Side
from ..state import Game


class Goal(NamedTuple):
    side: Side
    points: int
    skunks: int
    """How many skunk lines the side has yet to pass. With 0, `points` is what it needs to win."""


def nearest_goal(game: Game) -> Goal | None:
    """Once one count could end the game, the nearest escape from a skunk, or else the leader's win."""
    leader = min(game.settings.sides, key=game.needs)
    if game.winner is not None or game.needs(leader) > HIGHEST_COUNT:
        return None
    escapes = []
    for side in game.settings.sides:
        if ahead := [skunk for skunk in game.settings.skunk_lines if game.scores[side] <= skunk]:
            escapes.append(Goal(side, ahead[-1] + 1 - game.scores[side], len(ahead)))
    return min(escapes, key=lambda goal: goal.points, default=Goal(leader, game.needs(leader), 0))


def counts_first(game: Game, deal: KnownDeal, count: Pegged) -> dict[Seat, Seat | None]:
    """For each seat that may have dealt, an opponent whose hand comes before this count and could win.

    It is empty if there is no such hand whoever dealt. The players then need not be asked to wait.
    """
    near = {side for side in game.settings.sides if game.needs(side) <= HIGHEST_COUNT and game.winner is None}
    if not near:
        return {}
    found = {
        dealer: next((seat for seat in seats if game.settings.side_of(seat) in near), None)
        for dealer, seats in _counted_earlier(game, deal, count).items()
    }
    return found if any(seat is not None for seat in found.values()) else {}


def _counted_earlier(game: Game, deal: KnownDeal, count: Pegged) -> dict[Seat, list[Seat]]:
    """For each seat that may have dealt, the opponents whose hands are still to come before this count."""
    settings = game.settings
    if game.deal_of(count).number < game.deal.number:
        return {}
    if count.kind is PegKind.CRIB:
        dealers = settings.seats_of(count.side) if count.seat is None else [count.seat]
    else:
        dealers = [Seat(seat) for seat in range(settings.seats)]
    if deal.dealer is not None and deal.dealer in dealers:
        dealers = [deal.dealer]
    shown = Counter(peg.event.side for peg in deal.counts)
    return {seat: list(_earlier(settings, seat, shown.copy(), count)) for seat in dealers}


def _earlier(settings: Settings, dealer: Seat, shown: Counter[Side], count: Pegged) -> Iterator[Seat]:
    """Walk the order of counting up to this count. `shown` is how many counts each side has pegged."""
    for turn in order_of_counting(settings, dealer):
        side = settings.side_of(turn.seat)
        if shown[side] and turn.seat != count.seat:
            shown[side] -= 1
        elif (side, turn.kind) == (count.side, count.kind) and count.seat in (None, turn.seat):
            return
        elif side != count.side and turn.kind is PegKind.HAND:
            yield turn.seat
