"""Counts that the table must be asked about, because they came from a phone that had not heard the latest."""

from dataclasses import dataclass

from ...errors import OutOfTurnError
from ..events import CountPlaced, Event, Pegged, PegKind
from ..state import Game, Peg
from .scores import Correct


def doubtful_count(game: Game) -> Peg | None:
    """The first count that is in doubt, in one of three ways.

    1. It may belong to a later deal, since points from a later play were pegged before it.
    2. It repeats another phone's count, but with different points.
    3. It seems to repeat a team's hand, but may be the partner's hand, which has not been counted.
    """
    played, since_the_play = 0, set[int]()
    for peg in game.pegs:
        count = peg.event
        if count.points and peg.amended.is_peg(PegKind.PLAIN, PegKind.PLAY, PegKind.HEELS):
            played, since_the_play = peg.deal, set()
        since_the_play.add(peg.number)
        if count.seen is None or not count.kind.is_count or count.in_previous_deal or peg.amended.is_placed:
            continue
        may_be_later = played > peg.deal or (peg.repeats is not None and peg.repeats not in since_the_play)
        # The crib changes hands, so a player's crib cannot belong to the very next deal.
        if may_be_later and not (count.kind is PegKind.CRIB and played == peg.deal + 1):
            return peg
        # The points are compared as they were tapped, so that correcting one of them raises no question.
        said, first = peg.amended.entry.event, game.log[(peg.repeats or peg.number) - 1].event
        if peg.repeats and isinstance(said, Pegged) and isinstance(first, Pegged):
            # Two taps that named the same player are trusted while the show goes on, since the partner's
            # hand can still be pegged. Once the deal or the game has ended, the table is asked.
            deal = game.deals[peg.deal - 1]
            is_either = None in (said.seat, first.seat) or deal.ended_by or game.winner is not None
            if said.points != first.points or (is_either and deal.turn_of(count.side, count.kind)):
                return peg
    return None


@dataclass(frozen=True)
class PlaceCount:
    """The table's answer about the `doubtful_count` in this entry."""

    entry: int
    points: int | None
    """The count stays in its deal, with these points. With None, it is a separate count of its own."""

    def decide(self, game: Game) -> list[Event]:
        peg, points = doubtful_count(game), self.points
        if peg is None or peg.number != self.entry:
            raise OutOfTurnError("That has been answered already.")
        first, placed = (
            game.peg(peg.repeats or peg.number),
            CountPlaced(peg.number, points is None, peg.repeats),
        )
        if points is None or points == first.event.points:
            return [placed]
        return [*Correct(first.number, first.amended.revision, first.event.side, points).decide(game), placed]
