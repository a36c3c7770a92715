"""Beginning a deal, and saying who dealt."""

from dataclasses import dataclass

from ..events import Corrected, DealBegun, DealerChosen, Event, PegKind
from ..settings import Seat
from ..state import Game
from .knowledge import know


@dataclass(frozen=True)
class BeginDeal:
    """End the deal in hand and begin the next, which passes to the left unless its dealer is named."""

    dealer: Seat | None = None

    def decide(self, game: Game) -> list[Event]:
        game.check_unfinished()
        return [DealBegun(game.deal.passed(self.dealer).dealer)]


@dataclass(frozen=True)
class NameDealer:
    """Say who dealt the cards on the table. If that corrects the dealer, his heels moves to the new one."""

    dealer: Seat

    def decide(self, game: Game) -> list[Event]:
        game.check_unfinished()
        known, deal, side = know(game).deal, game.deal, game.settings.side_of(self.dealer)
        if known.is_lost and self.dealer != known.last_dealer:
            # The app had lost track and someone else is dealing now, so this is a later deal.
            return [DealBegun(self.dealer, presumed=True), DealerChosen(self.dealer)]
        wrong_side = None if known.dealer is None or deal.dealer_side == side else deal.dealer_side
        moved = [
            Corrected(peg.number, side, peg.event.points)
            for peg in game.pegs
            if peg.amended.is_peg(PegKind.HEELS) and (peg.deal, peg.event.side) == (deal.number, wrong_side)
        ]
        return [*moved, DealerChosen(self.dealer)]
