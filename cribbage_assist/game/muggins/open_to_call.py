"""What an opponent could call muggins on just now: the latest moves, and whatever nobody pegged."""

from itertools import groupby
from typing import NamedTuple

from ...scoring.combinations import HIGHEST_COUNT
from ..deal import Turn
from ..dealing.knowledge import Knowledge
from ..events import PegKind
from ..pegging.moves import moves_in
from ..state import Game, Peg
from .claims import taps_of, why_not_callable

# Five moves are enough for every count of a four-player show.
_MOVES_OFFERED = 5
_TAPS_OFFERED = 8


class Move(NamedTuple):
    taps: list[Peg]
    nearby: list[Peg]
    """The taps, with the same side's neighbouring pegs. A player who counted slowly made several moves."""


def latest_moves(game: Game) -> list[Move]:
    """The recent moves that can still be called, the latest first."""
    pegs = [peg for peg in game.taken[-_MOVES_OFFERED * _TAPS_OFFERED :] if not peg.amended.is_award]
    moves = [move for move in moves_in(pegs) if not why_not_callable(game, move[-1])]
    return [Move(move, _nearby(game, move, pegs)) for move in reversed(moves[-_MOVES_OFFERED:])]


def _nearby(game: Game, move: list[Peg], pegs: list[Peg]) -> list[Peg]:
    first = move[0]
    runs = (list(run) for _, run in groupby(pegs, key=lambda peg: peg.event.side))
    # A claim holds at most one hand or crib.
    kinds = (PegKind.PLAIN,) if first.event.kind.is_count else (PegKind.PLAIN, PegKind.HAND, PegKind.CRIB)
    run = next(run for run in runs if first in run)
    others = [peg for peg in run if peg.amended.is_peg(*kinds) and not why_not_callable(game, peg)]
    return [peg for peg in pegs if peg in move or peg in others[-_TAPS_OFFERED:]]


def possible_claims(game: Game) -> list[list[Peg]]:
    """Each list of taps that the called claim may have been, the shortest first.

    A player who counts a hand slowly on the keys makes several moves in a row, and only the table knows
    where the count began. So each list after the first takes in one more of that side's earlier moves.
    """
    taps, pegs = taps_of(game), game.taken
    claims, first = [taps], taps[0]
    is_keyed = all(tap.amended.is_peg(PegKind.PLAIN) and tap.event.points for tap in taps)
    if not is_keyed or taps not in moves_in(pegs):  # Taps that are not one move were chosen by the caller.
        return claims
    for move in reversed(moves_in(pegs[: pegs.index(first)][-_TAPS_OFFERED:])):
        longer, last = [*move, *claims[-1]], move[-1]
        is_own = (last.event.side, last.deal) == (first.event.side, first.deal)
        is_open_key = last.amended.is_peg(PegKind.PLAIN) and not why_not_callable(game, last)
        if not (is_own and is_open_key) or sum(peg.event.points for peg in longer) > HIGHEST_COUNT:
            break
        claims.append(longer)
    return claims


def unpegged_counts(game: Game, known: Knowledge) -> list[Turn]:
    """The hands and cribs whose turn has come, and for which nothing has been pegged."""
    deal = game.deal
    # Once the game is won, every uncounted turn is offered, since one that was skipped can change who won.
    reached = deal.order.index(known.due) if known.due else len(deal.order)
    come = deal.order[: reached + 1] if known.deal.is_showing_in_turn else []
    return [*known.left_uncounted, *(turn for turn in come if turn in deal.to_count)]
