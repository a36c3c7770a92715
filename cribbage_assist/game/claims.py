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
    dispute = game.last_dispute
    if dispute is None:
        return None
    assert isinstance(dispute.event, (Called, Settled))
    number = dispute.event.claim
    call = next(
        (e for e in game.standing if isinstance(e.event, Called) and e.event.claim == number), dispute
    )
    pegs = [peg for peg in game.pegs if not peg.amended.is_award]
    for earlier, later in pairwise(pegs[-_MOVES_OFFERED * _TAPS_OFFERED :]):
        claim, added = (earlier, later) if earlier.number == number else (later, earlier)
        is_late = added.holes and added.number > call.number and not had_seen(added.amended, call)
        if claim.number == number and is_late and _could_join(claim, added, is_before=added is earlier):
            return AddedToClaim(claim, added)
    return None


def _could_join(claim: Peg, added: Peg, *, is_before: bool) -> bool:
    """Whether the side's neighbouring peg could be more of the same claim.

    A named count joins only one of its own kind. Keys before a named count were for the play.
    """
    ours, theirs = claim.event, added.event
    if ours.side != theirs.side or (claim.repeats == added.number and ours.points == theirs.points):
        return False
    return ours.kind is theirs.kind or not (theirs.kind.is_count or (ours.kind.is_count and is_before))
