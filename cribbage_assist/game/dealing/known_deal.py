"""What the app can be sure of in one deal. `tracking` has the rule that decides it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ...cards import AnyCard, Rank, Suit, could_be, is_one_deck
from ...scoring.hand import Hand
from ...scoring.show import HAND_SIZE
from ..cards_laid import Play
from ..deal import HEELS_POINTS, Turn
from ..events import Pegged, PegKind
from ..settings import Seat, Side
from ..state import Peg


class Heels(NamedTuple):
    """The starter is a jack, and nobody has told the app that its two points are pegged."""

    starter: AnyCard
    sides: tuple[Side, ...]
    """The dealer's side. If the dealer is not known it is every side, with the likeliest first."""
    is_certain: bool
    """The dealer is known, and cannot already have pegged the two points on the number keys."""

    def pegged(self, side: Side | None = None) -> Pegged:
        """The two points, for this side or else for the likeliest."""
        return Pegged(
            self.sides[0] if side is None else side, HEELS_POINTS, PegKind.HEELS, starter=self.starter
        )


@dataclass(frozen=True, slots=True)
class KnownDeal:
    """What the app is sure of in one deal. A field that is not known is None or empty."""

    number: int | None
    dealer: Seat | None
    starters: tuple[AnyCard, ...]
    """The starter, or the five cards of the last count if nobody said which of those it was."""
    play: Play
    counts: tuple[Peg, ...]
    """The hands and the crib that have been named in the show that is on the table."""
    heels: Heels | None
    is_lost: bool
    """The app has lost track: the table may have gone on to another deal without saying so."""
    last_dealer: Seat | None
    """The dealer last named. It outlasts `dealer`, for as long as the keyed points could be one long play."""
    in_show: bool
    in_order: bool
    """The dealer is known, and the counts so far were pegged in the order of counting or are complete."""

    @property
    def starter(self) -> AnyCard | None:
        return self.starters[0] if len(self.starters) == 1 else None

    @property
    def is_showing_in_turn(self) -> bool:
        """The show has begun and the dealer is known, so it is known whose count comes next."""
        return self.in_show and self.dealer is not None

    def has_starter(self, card: AnyCard) -> bool:
        return self.starter is not None and could_be(card, self.starter)

    @property
    def spent_ranks(self) -> set[Rank]:
        """The ranks of which all four cards have been laid or cut."""
        seen = Counter(card.rank for card in (*self.play.laid, self.starter) if card)
        return {rank for rank, times in seen.items() if times >= len(Suit)}

    def hand_laid(self, turn: Turn | None) -> tuple[AnyCard, ...]:
        """The hand that this turn's player laid in the play, once all four of its cards have been entered."""
        if turn is None or turn.kind is not PegKind.HAND:
            return ()
        hand = self.play.hands[turn.seat]
        return hand if len(hand) == HAND_SIZE and is_one_deck(Hand(hand, self.starter).cards) else ()
