"""One deal as it was told: its dealer, its starter, the play, and the counts of the show."""

from typing import NamedTuple, assert_never

from ..cards import AnyCard, Card, could_be
from ..scoring.show import HAND_SIZE
from . import events
from .events import Pegged, PegKind
from .facts import Fact
from .play import Play
from .settings import Seat, Settings, Side

HEELS_POINTS = 2


class Turn(NamedTuple):
    """One count in the show."""

    seat: Seat
    kind: PegKind


def order_of_counting(settings: Settings, dealer: Seat) -> list[Turn]:
    """From the dealer's left round to the dealer, then the crib."""
    return [*(Turn(seat, PegKind.HAND) for seat in settings.round_from(dealer)), Turn(dealer, PegKind.CRIB)]


class Deal(NamedTuple):
    settings: Settings
    number: int
    dealer: Seat
    named_dealer: Seat
    """Who was taken to be dealing until the crib said."""
    play: Play
    starter: AnyCard | None = None
    counted: tuple[Turn, ...] = ()
    second_hands: tuple[Fact, ...] = ()
    """Hands from a side that had none left to count."""
    facts: tuple[Fact, ...] = ()

    @staticmethod
    def fresh(settings: Settings, number: int, dealer: Seat) -> "Deal":
        return Deal(settings, number, dealer, dealer, Play.before_the_lead(settings.seats))

    def passed(self, dealer: Seat | None = None) -> "Deal":
        """The next deal, which goes to the left unless its dealer is named."""
        to = self.settings.left_of(self.dealer) if dealer is None else dealer
        return Deal.fresh(self.settings, self.number + 1, to)

    @property
    def dealer_side(self) -> Side:
        return self.settings.side_of(self.dealer)

    @property
    def order(self) -> list[Turn]:
        return order_of_counting(self.settings, self.dealer)

    @property
    def to_count(self) -> list[Turn]:
        return [turn for turn in self.order if turn not in self.counted]

    @property
    def has_crib(self) -> bool:
        return Turn(self.dealer, PegKind.CRIB) in self.counted

    @property
    def played(self) -> int:
        """How many cards and goes there have been."""
        return sum(isinstance(fact.event, (events.CardLaid, events.GoSaid)) for fact in self.facts)

    @property
    def has_heels(self) -> bool:
        return any(
            fact.is_peg(PegKind.HEELS) or isinstance(fact.event, events.HeelsKeyed) for fact in self.facts
        )

    def has_starter(self, card: AnyCard) -> bool:
        return self.starter is not None and could_be(card, self.starter)

    def has_other_starter(self, card: AnyCard | None) -> bool:
        return self.starter is not None and card is not None and not self.has_starter(card)

    def turn_of(self, side: Side, kind: PegKind, seat: Seat | None = None) -> Turn | None:
        """The side's next count of this kind, if it has one left. `seat` says which partner's."""
        seats = self.settings.seats_of(side) if seat is None else [seat]
        return next((turn for turn in self.to_count if turn.seat in seats and turn.kind is kind), None)

    def hand_laid(self, turn: Turn | None) -> tuple[Card, ...]:
        """The hand that was laid in the play, once all of it and the starter have been told."""
        if turn is None or turn.kind is not PegKind.HAND or not isinstance(self.starter, Card):
            return ()
        hand = self.play.hands[turn.seat]
        return hand if len(set(hand) - {self.starter}) == len(hand) == HAND_SIZE else ()

    def cards_elsewhere(self, turn: Turn | None) -> frozenset[Card]:
        """The cards laid or counted so far, apart from those that this hand laid itself."""
        counts = (fact.event for fact in self.facts if _is_count(fact) and isinstance(fact.event, Pegged))
        counted = (card for count in counts for card in count.cards if isinstance(card, Card))
        own = self.play.hands[turn.seat] if turn and turn.kind is PegKind.HAND else ()
        return self.play.laid.union(counted).difference(own)

    def after(self, fact: Fact) -> "Deal":
        deal, event = self._replace(facts=(*self.facts, fact)), fact.event
        match event:
            case Pegged():
                deal = deal._with_starter(event.starter) if event.starter else deal
                return deal._after_count(fact, event) if _is_count(fact) else deal
            case events.DealerChosen(seat=seat):
                play = self.play if seat == self.dealer else Play.before_the_lead(self.settings.seats)
                return deal._replace(dealer=seat, named_dealer=seat, play=play)
            case events.StarterCut():
                return deal._with_starter(event.card)
            case events.CardLaid():
                return deal._replace(play=self.play.after_card(event.seat, event.card))
            case events.GoSaid():
                return deal._replace(play=self.play.after_go(event.seat))
            case events.DealBegun() | events.HeelsKeyed() | events.ShowBegun():
                return deal
            case _:
                assert_never(event)

    def _with_starter(self, card: AnyCard) -> "Deal":
        """Its rank, said again, does not take away a suit that is known."""
        return self if card.suit is None and self.has_starter(card) else self._replace(starter=card)

    def _after_count(self, fact: Fact, peg: Pegged) -> "Deal":
        if peg.kind is PegKind.CRIB:
            # Whoever has the crib dealt. Of two partners, it is the one named or else the nearer.
            partners = self.settings.seats_of(peg.side) if peg.seat is None else [peg.seat]
            dealer = min(partners, key=lambda seat: (seat - self.dealer) % self.settings.seats)
            return self._replace(dealer=dealer, counted=(*self.counted, Turn(dealer, PegKind.CRIB)))
        if fact.is_joined:
            return self
        if turn := self.turn_of(peg.side, peg.kind, peg.seat):
            return self._replace(counted=(*self.counted, turn))
        return self._replace(second_hands=(*self.second_hands, fact))


def _is_count(fact: Fact) -> bool:
    return fact.is_peg(PegKind.HAND, PegKind.CRIB)
