"""One deal: its dealer, its starter, the play, and the order of counting."""

from typing import NamedTuple

from ..cards import Card, Rank
from ..scoring.show import HAND_SIZE
from .events import Pegged, PegKind
from .play import Play
from .settings import Settings

HEELS_POINTS = 2


class Turn(NamedTuple):
    """One count in the show."""

    seat: int
    kind: PegKind


class Deal(NamedTuple):
    settings: Settings
    number: int
    dealer: int
    play: Play
    starter: Card | None = None
    in_show: bool = False
    counted: frozenset[Turn] = frozenset()
    shown: frozenset[Card] = frozenset()
    heels_pegged: bool = False
    heels_on_offer: bool = False

    @staticmethod
    def first(settings: Settings) -> "Deal":
        return Deal(settings, 1, settings.dealer, Play.before_the_lead(settings.seats))

    def passed(self) -> "Deal":
        return Deal.first(self.settings)._replace(number=self.number + 1, dealer=self.left_of_dealer)

    @property
    def left_of_dealer(self) -> int:
        return (self.dealer + 1) % self.settings.seats

    @property
    def dealer_side(self) -> int:
        return self.settings.side_of(self.dealer)

    @property
    def order(self) -> list[Turn]:
        """From the dealer's left round to the dealer, then the crib."""
        seats = self.settings.seats
        hands = [Turn((self.left_of_dealer + step) % seats, PegKind.HAND) for step in range(seats)]
        return [*hands, Turn(self.dealer, PegKind.CRIB)]

    @property
    def to_count(self) -> list[Turn]:
        return [turn for turn in self.order if turn not in self.counted]

    @property
    def next_count(self) -> Turn | None:
        return self.to_count[0] if self.in_show else None

    def step(self, turn: Turn | None = None) -> str:
        """Names this deal, or one of its counts, for an action that is stale once that is past."""
        return f"{self.number}.{turn.seat}.{turn.kind}" if turn else str(self.number)

    @property
    def seen(self) -> frozenset[Card]:
        """Every card laid or counted in this deal, the starter apart."""
        return self.shown | self.play.laid

    def seen_before(self, turn: Turn | None) -> frozenset[Card]:
        """The cards that cannot be in this count. A hand that was laid in the play is its own."""
        if turn is None:
            return frozenset()
        return self.seen - set(self.play.hands[turn.seat] if turn.kind is PegKind.HAND else ())

    def turn_of(self, side: int, kind: PegKind | None = None) -> Turn | None:
        """This side's next count, of the given kind or of either."""
        own = (turn for turn in self.to_count if self.settings.side_of(turn.seat) == side)
        return next((turn for turn in own if kind in (None, turn.kind)), None)

    def known_hand(self, turn: Turn | None) -> tuple[Card, ...]:
        """The hand that was laid in the play, once all of it and the starter are known."""
        if turn is None or turn.kind is not PegKind.HAND or self.starter is None:
            return ()
        hand = self.play.hands[turn.seat]
        return hand if len(set(hand) - {self.starter}) == len(hand) == HAND_SIZE else ()

    def starter_for(self, side: int) -> Card | None:
        """The remembered starter, unless this side has counted with it: then it is from an old deal."""
        return self.starter if self.turn_of(side) else None

    def owes_heels(self, starter: Card | None) -> bool:
        return starter is not None and starter.rank is Rank.JACK and not self.heels_pegged

    def after_cut(self, starter: Card) -> "Deal":
        return self._replace(starter=starter, heels_on_offer=self.owes_heels(starter))

    def placing(self, peg: Pegged) -> "Deal":
        """The deal that a peg belongs to, catching up with players who have ignored the guide."""
        if peg.kind is PegKind.CRIB and peg.side != self.dealer_side:
            # Whoever has the crib dealt.
            return self._replace(dealer=self.left_of_dealer if self.settings.teams else peg.side)
        is_second_hand = peg.kind is PegKind.HAND and not self.turn_of(peg.side, PegKind.HAND)
        if is_second_hand and peg.starter not in (None, self.starter):
            return self.passed()
        return self

    def after_peg(self, peg: Pegged, turn: Turn | None) -> "Deal":
        if peg.kind is PegKind.CRIB:
            return self.passed()
        if peg.kind in (PegKind.PLAY, PegKind.UNKNOWN) and not self.heels_on_offer:
            return self
        return self._replace(
            starter=peg.starter or self.starter,
            in_show=self.in_show or peg.kind is PegKind.HAND,
            counted=self.counted | {turn} if turn else self.counted,
            shown=self.shown | set(peg.cards),
            heels_pegged=self.heels_pegged or peg.kind is PegKind.HEELS,
            # Heels is offered once: whoever pegs on has taken it with the keys, or let it go.
            heels_on_offer=False,
        )
