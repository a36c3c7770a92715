"""One deal as the players reported it: its dealer, its starter, the play, and the counts of the show.

Players who use only the number keys never say that a new deal has begun, so several real deals can be one
`Deal` here. Screens and commands therefore ask `dealing/knowledge.py` how much of it can be believed.
"""

from typing import NamedTuple, assert_never

from ..cards import AnyCard, could_be
from . import events
from .cards_laid import Play
from .corrections import Amended
from .events import Entry, Pegged, PegKind
from .settings import Seat, Settings, Side

HEELS_POINTS = 2


class Turn(NamedTuple):
    """One count in the show."""

    seat: Seat
    kind: PegKind

    def as_count(self, settings: Settings) -> Pegged:
        """This turn's count, with no points yet. Only in a team is the seat needed as well as the side."""
        return Pegged(settings.side_of(self.seat), 0, self.kind, seat=self.seat if settings.teams else None)


def order_of_counting(settings: Settings, dealer: Seat) -> list[Turn]:
    """From the dealer's left round to the dealer, then the crib."""
    return [*(Turn(seat, PegKind.HAND) for seat in settings.round_from(dealer)), Turn(dealer, PegKind.CRIB)]


class Deal(NamedTuple):
    settings: Settings
    number: int
    dealer: Seat
    named_dealer: Seat
    """Who was said to deal. If someone else pegs the crib, `dealer` becomes that player and this does not."""
    play: Play
    starter: AnyCard | None = None
    counted: tuple[Turn, ...] = ()
    counts: tuple[Amended, ...] = ()
    """The entry that was pegged for each of the `counted` turns."""
    showing: tuple[Amended, ...] = ()
    """The show that is going on now: the counts since the last points that were not a hand or crib."""
    ended_by: tuple[Entry, ...] = ()
    """The entry that ended it: its crib, or a New deal. There are several if more than one phone ended it."""
    is_begun: bool = False
    """Something has been recorded in this deal besides who deals it."""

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
        return (self.dealer, PegKind.CRIB) in self.counted

    def has_other_starter(self, card: AnyCard | None) -> bool:
        return self.starter is not None and card is not None and not could_be(card, self.starter)

    def turn_of(self, side: Side, kind: PegKind, seat: Seat | None = None) -> Turn | None:
        """The side's next count of this kind, if it has one left. `seat` says which partner's."""
        seats = self.settings.seats_of(side) if seat is None else [seat]
        return next((turn for turn in self.to_count if turn.seat in seats and turn.kind is kind), None)

    def has_shown(self, side: Side) -> bool:
        """Whether the side has pegged all its hands since the last points that were not a hand or crib.

        If so, a further hand is more points for the same hand. It cannot belong to the next deal, because
        that deal's play would have scored at least 1 first.
        """
        hands = [each.event for each in self.showing if each.is_peg(PegKind.HAND)]
        own = sum(isinstance(hand, Pegged) and hand.side == side for hand in hands)
        return own == len(self.settings.seats_of(side))

    def ended(self, by: Entry) -> "Deal":
        return self._replace(ended_by=(*self.ended_by, by))

    def after(self, amended: Amended) -> "Deal":
        """The deal with one more table event applied."""
        deal, event = self, amended.event
        if not (deal.is_begun or isinstance(event, (events.DealBegun, events.DealerChosen))):
            deal = deal._replace(is_begun=True)
        match event:
            case Pegged():
                deal = deal._replace(starter=event.starter) if event.starter else deal
                return deal if amended.is_award else deal._after_peg(amended, event)
            case events.DealerChosen(seat=seat):
                play = self.play if seat == self.dealer else Play.before_the_lead(self.settings.seats)
                return deal._replace(dealer=seat, named_dealer=seat, play=play)
            case events.StarterCut():
                return deal._replace(starter=event.card)
            case events.CardLaid():
                return deal._replace(play=self.play.after_card(event.seat, event.card))
            case events.GoSaid():
                return deal._replace(play=self.play.after_go(event.seat))
            case events.DealBegun() | events.HeelsKeyed():
                return deal
            case _:
                assert_never(event)

    def _after_peg(self, amended: Amended, peg: Pegged) -> "Deal":
        if peg.kind is PegKind.CRIB:
            # Whoever has the crib dealt. In a team, that is the partner who was named, or else the one whom
            # the deal would reach first.
            partners = self.settings.seats_of(peg.side) if peg.seat is None else [peg.seat]
            dealer = min(partners, key=lambda seat: (seat - self.dealer) % self.settings.seats)
            return (
                self._replace(dealer=dealer)
                ._counted(amended, Turn(dealer, PegKind.CRIB))
                .ended(amended.entry)
            )
        if peg.kind is not PegKind.HAND:
            return self._replace(showing=()) if self.showing and peg.points else self
        if self.has_shown(peg.side):
            return self
        return self._counted(amended, self.turn_of(peg.side, peg.kind, peg.seat))

    def _counted(self, count: Amended, turn: Turn | None) -> "Deal":
        counted, counts = (
            ((*self.counted, turn), (*self.counts, count)) if turn else (self.counted, self.counts)
        )
        return self._replace(counted=counted, counts=counts, showing=(*self.showing, count))
