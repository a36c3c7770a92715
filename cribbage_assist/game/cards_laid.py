"""The cards that have been laid in a deal's play: who is next to play, and when a count ends."""

from typing import NamedTuple

from ..cards import AnyCard
from ..scoring.play import LIMIT, Ending, running_count
from ..scoring.show import HAND_SIZE
from .settings import Seat


class Play(NamedTuple):
    hands: tuple[tuple[AnyCard, ...], ...]
    """What each seat has laid in this deal."""
    cards: tuple[AnyCard, ...] = ()
    """The cards of the present count."""
    gone: frozenset[Seat] = frozenset()
    """The seats that have said go in the present count."""
    last_to_lay: Seat | None = None
    last_to_act: Seat | None = None

    @staticmethod
    def before_the_lead(seats: int) -> "Play":
        return Play(((),) * seats)

    @property
    def laid(self) -> list[AnyCard]:
        return [card for hand in self.hands for card in hand]

    @property
    def total(self) -> int:
        """The running count."""
        return running_count(self.cards)

    @property
    def is_over(self) -> bool:
        return min(map(len, self.hands)) >= HAND_SIZE

    @property
    def ending(self) -> Ending:
        """What followed the last card that was laid."""
        if self.cards:
            return Ending.MORE_CARDS
        return Ending.END_OF_PLAY if self.is_over else Ending.GO

    def next_to_play(self, dealer: Seat) -> Seat | None:
        """The next seat to the left that holds a card and has not said go."""
        after, seats = dealer if self.last_to_act is None else self.last_to_act, len(self.hands)
        for step in range(1, seats + 1):
            seat = Seat((after + step) % seats)
            if seat not in self.gone and len(self.hands[seat]) < HAND_SIZE:
                return seat
        return None

    def after_card(self, seat: Seat, card: AnyCard) -> "Play":
        hands = (*self.hands[:seat], (*self.hands[seat], card), *self.hands[seat + 1 :])
        return Play(hands, (*self.cards, card), self.gone, seat, seat)._next_count_if_ended(seat)

    def after_go(self, seat: Seat) -> "Play":
        return self._replace(gone=self.gone | {seat}, last_to_act=seat)._next_count_if_ended(seat)

    def _next_count_if_ended(self, seat: Seat) -> "Play":
        if self.total < LIMIT and self.next_to_play(seat) is not None:
            return self
        # The next count is led from the left of whoever laid the last card.
        return Play(self.hands, last_to_lay=self.last_to_lay, last_to_act=self.last_to_lay)
