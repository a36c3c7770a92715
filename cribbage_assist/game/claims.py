"""What an opponent could call muggins on just now: the latest moves, whatever nobody pegged, and which
pegs may be part of a claim that has been called."""

from itertools import groupby, pairwise
from typing import NamedTuple

from ..scoring.combinations import HIGHEST_COUNT
from .deal import Turn
from .disputes import taps_of, why_not_callable
from .events import Called, PegKind, Settled
from .knowledge import Knowledge
from .moves import moves_in
from .placing import had_seen
from .state import Game, Peg

# Enough for every count of a four-player show.
_MOVES_OFFERED = 5
_TAPS_OFFERED = 8


class Move(NamedTuple):
    taps: list[Peg]
    nearby: list[Peg]
    """The taps and the side's pegs next to them, which may be one claim if the player counted slowly."""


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
    """The taps of the claim that has been called, and then with each earlier move that may be part of it.

    A player who counts a hand slowly on the keys makes several moves in a row, and only the table knows
    where the count began.
    """
    taps, pegs = taps_of(game), game.taken
    claims, side = [taps], taps[0].event.side
    is_keyed = all(tap.amended.is_peg(PegKind.PLAIN) and tap.event.points for tap in taps)
    if is_keyed and taps in moves_in(pegs):  # If they are not one move, the caller has chosen them already.
        for move in reversed(moves_in(pegs[: pegs.index(taps[0])][-_TAPS_OFFERED:])):
            longer, last = [*move, *claims[-1]], move[-1]
            is_own_key = (last.event.side, last.deal) == (side, taps[0].deal) and last.amended.is_peg(
                PegKind.PLAIN
            )
            if (
                not is_own_key
                or why_not_callable(game, last)
                or sum(p.event.points for p in longer) > HIGHEST_COUNT
            ):
                break
            claims.append(longer)
    return claims


def unpegged_counts(game: Game, known: Knowledge) -> list[Turn]:
    """The hands and cribs whose turn has come, and for which nothing has been pegged."""
    deal = game.deal
    # Once the game is won no count is due, but one that was passed over can still change who won.
    reached = deal.order.index(known.due) if known.due else len(deal.order)
    come = deal.order[: reached + 1] if known.deal.is_showing_in_turn else []
    return [*known.late, *(turn for turn in come if turn in deal.to_count)]


class AddedToClaim(NamedTuple):
    """Points that may be part of a claim, from a phone that had not heard that the claim was called."""

    claim: Peg
    added: Peg


def added_to_claim(game: Game) -> AddedToClaim | None:
    """Such points stand next to the latest claim that was called, and arrived after the call."""
    call = next((e for e in reversed(game.standing) if isinstance(e.event, (Called, Settled))), None)
    if call is None or not isinstance(call.event, (Called, Settled)):
        return None
    number, pegs = call.event.claim, [peg for peg in game.pegs if not peg.amended.is_award]
    for earlier, later in pairwise(pegs[-_MOVES_OFFERED * _TAPS_OFFERED :]):
        claim, added = (earlier, later) if earlier.number == number else (later, earlier)
        kinds = claim.event.kind, added.event.kind
        could_join = kinds[0] is kinds[1] or not (
            kinds[1].is_count or (kinds[0].is_count and added is earlier)
        )
        is_same_count = claim.repeats == added.number and claim.event.points == added.event.points
        if (
            claim.number == number
            and added.event.side == claim.event.side
            and could_join
            and not is_same_count
        ):
            calls = (e for e in game.standing if isinstance(e.event, Called) and e.event.claim == number)
            made = next(calls, call)
            if added.holes and added.number > made.number and not had_seen(added.amended, made):
                return AddedToClaim(claim, added)
    return None
