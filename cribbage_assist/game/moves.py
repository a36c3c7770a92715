"""Pegs as players see them: several quick taps on the keys are one move."""

from collections.abc import Iterable

from .events import PegKind
from .state import Line

# Long enough to say "and a pair is six" between two taps.
MOVE_SECONDS = 4
# A move this small is likelier to be from the play than to be a count.
MOST_FOR_A_USUAL_CARD = 4


def moves_in(lines: Iterable[Line]) -> list[list[Line]]:
    moves: list[list[Line]] = []
    for line in lines:
        if moves and _grows_into(moves[-1][-1], line):
            moves[-1].append(line)
        else:
            moves.append([line])
    return moves


def _grows_into(earlier: Line, later: Line) -> bool:
    if later.is_more:
        return earlier.peg.side == later.peg.side and earlier.fact.is_peg(PegKind.HAND)
    return (
        all(line.fact.is_peg(PegKind.PLAIN) and not line.fact.verdict for line in (earlier, later))
        and (earlier.peg.side, earlier.deal) == (later.peg.side, later.deal)
        and abs(later.fact.entry.at - earlier.fact.entry.at) <= MOVE_SECONDS
    )
