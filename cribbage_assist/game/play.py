"""The play followed card by card: whose turn it is, and when a count ends."""

from dataclasses import dataclass, replace

from ..cards import Card, Rank
from ..scoring.play import LIMIT, running_count
from ..scoring.show import HAND_SIZE


@dataclass(frozen=True, slots=True)
class Play:
    seats: int
    laid: tuple[tuple[int, Card], ...] = ()
    """Every card of the deal so far, with its seat."""
    count_from: int = 0
    """Where in `laid` the present count begins."""
    gone: frozenset[int] = frozenset()
    """The seats that have said go in the present count."""
    last_to_act: int | None = None

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards of the present count."""
        return tuple(card for _, card in self.laid[self.count_from :])

    @property
    def count(self) -> int:
        return running_count(self.cards)

    @property
    def any_card_fits(self) -> bool:
        """A player who can play must, so there can be no go yet."""
        return self.count + Rank.KING.pips <= LIMIT

    @property
    def is_over(self) -> bool:
        return len(self.laid) >= self.seats * HAND_SIZE

    def hand(self, seat: int) -> tuple[Card, ...]:
        return tuple(card for player, card in self.laid if player == seat)

    def turn(self, dealer: int) -> int | None:
        """The next seat to the left that holds a card and has not said go."""
        after = dealer if self.last_to_act is None else self.last_to_act
        around = ((after + step) % self.seats for step in range(1, self.seats + 1))
        return next((seat for seat in around if self._is_in(seat)), None)

    def after_card(self, seat: int, card: Card) -> "Play":
        return replace(self, laid=(*self.laid, (seat, card)), last_to_act=seat)._next_count_if_ended()

    def after_go(self, seat: int) -> "Play":
        return replace(self, gone=self.gone | {seat}, last_to_act=seat)._next_count_if_ended()

    def _is_in(self, seat: int) -> bool:
        return seat not in self.gone and len(self.hand(seat)) < HAND_SIZE

    def _next_count_if_ended(self) -> "Play":
        if not self.laid or (self.count < LIMIT and any(map(self._is_in, range(self.seats)))):
            return self
        # The next count is led from the left of whoever laid the last card.
        return replace(self, count_from=len(self.laid), gone=frozenset(), last_to_act=self.laid[-1][0])
