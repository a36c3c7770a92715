"""Pegging the play card by card: the players say each card and each go, and the app works out the points."""

from dataclasses import dataclass

from ...cards import AnyCard
from ...errors import CribbageError, OutOfTurnError
from ...scoring.play import any_card_fits, go_point, reasons_to_peg
from ..deal import Deal
from ..dealing.knowledge import know
from ..events import CardLaid, DealBegun, Event, GoSaid
from ..replay import after
from ..settings import Seat
from ..state import Game


@dataclass(frozen=True)
class LayCard:
    """Lay a card for whoever is to play."""

    card: AnyCard

    def decide(self, game: Game) -> list[Event]:
        game.check_unfinished()
        card, deal, known = self.card, game.deal, know(game).deal
        if known.is_lost:
            # The players have pegged on with the number keys, so this card must belong to a later deal.
            begun = DealBegun(game.deal.passed().dealer, presumed=True)
            return [begun, *self.decide(after(game, [begun]))]
        seat = _seat_to_play(deal, known.in_show)
        if card.suit and card == known.starter:
            raise CribbageError(f"{card} is the starter.")
        if card.suit and card in deal.play.laid:
            raise CribbageError(f"{card} has been played already in this deal.")
        if card.rank in known.spent_ranks:
            raise CribbageError(f"This deal has had four of rank {card.rank.symbol}, and a deck has no more.")
        scored = reasons_to_peg((*deal.play.cards, card), deal.play.after_card(seat, card).ending)
        # "Run of 3 for 3" would say the number twice, so the log says "run for 3".
        why = ", ".join(f"{name.removesuffix(f' of {points}')} for {points}" for name, points in scored)
        return [CardLaid(seat, card, sum(points for _, points in scored), why)]


@dataclass(frozen=True)
class SayGo:
    """Say go for whoever is to play."""

    seat: int | None = None
    """Who the phone showed as next to play. The go is refused if the play has moved on to someone else."""

    def decide(self, game: Game) -> list[Event]:
        game.check_unfinished()
        seat, play = _seat_to_play(game.deal, know(game).deal.in_show), game.deal.play
        name = game.settings.names[seat]
        if self.seat not in (None, seat):
            raise OutOfTurnError(f"It is {name} to play now.")
        if play.last_to_lay is None or any_card_fits(play.total):
            raise CribbageError(f"Any card fits on {play.total}, so {name} must play.")
        points = 0 if play.after_go(seat).cards else go_point(play.cards)
        return [GoSaid(seat, game.settings.side_of(play.last_to_lay), points)]


def _seat_to_play(deal: Deal, in_show: bool) -> Seat:
    seat = deal.play.next_to_play(deal.dealer)
    if seat is None or in_show:
        raise OutOfTurnError("The play is over for this deal. Count the hands.")
    return seat
