"""Pegs as players see them: several quick taps on the keys are one move."""

from collections.abc import Iterable

from ..events import PegKind
from ..state import Peg

# Long enough to say "and a pair is six" between two taps.
MOVE_SECONDS = 4
# A move this small is likelier to be from the play than to be a count.
MOST_FOR_A_USUAL_CARD = 4


def moves_in(pegs: Iterable[Peg]) -> list[list[Peg]]:
    moves: list[list[Peg]] = []
    for peg in pegs:
        if moves and _grows_into(moves[-1][-1], peg):
            moves[-1].append(peg)
        else:
            moves.append([peg])
    return moves


def _grows_into(earlier: Peg, later: Peg) -> bool:
    if later.is_more:
        return earlier.event.side == later.event.side and earlier.amended.is_peg(PegKind.HAND)
    return (
        all(peg.amended.is_peg(PegKind.PLAIN) and not peg.amended.verdict for peg in (earlier, later))
        and (earlier.event.side, earlier.deal) == (later.event.side, later.deal)
        and abs(later.amended.entry.at - earlier.amended.entry.at) <= MOVE_SECONDS
    )
