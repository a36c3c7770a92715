"""One deal: its dealer, its starter, the play, and the order of counting."""

from typing import NamedTuple

from ..cards import Card, Rank
from ..scoring.show import HAND_SIZE
from .events import Pegged, PegKind
from .play import Play
from .settings import Settings

HEELS_POINTS = 2
# What the keys can plausibly add while the guide is still following: a lively play for each seat,
# or in the show a go or his heels pegged late.
MOST_IN_A_PLAY_PER_SEAT = 10
MOST_PEGGED_LATE = 2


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
    keyed: int = 0
    """Points of unknown kind since the guide was last told anything."""

    @staticmethod
    def first(settings: Settings) -> "Deal":
        return Deal(settings, 1, settings.dealer, Play.before_the_lead(settings.seats))

    def passed(self) -> "Deal":
        return self._afresh(self.number + 1, self.left_of_dealer)

    def _afresh(self, number: int, dealer: int) -> "Deal":
        return Deal.first(self.settings)._replace(number=number, dealer=dealer)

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

    @property
    def is_adrift(self) -> bool:
        """So much has been pegged without the guide that the table may be in a later deal."""
        return self.keyed > (
            MOST_PEGGED_LATE if self.in_show else MOST_IN_A_PLAY_PER_SEAT * self.settings.seats
        )

    @property
    def trusted_starter(self) -> Card | None:
        """An old deal's starter would give a wrong count, so one in doubt is asked for again."""
        return None if self.is_adrift else self.starter

    def kind_of_key(self, side: int, points: int) -> PegKind:
        """What a peg from the keys is, as far as the guide can tell."""
        if self.heels_on_offer and (side, points) == (self.dealer_side, HEELS_POINTS):
            return PegKind.HEELS
        turn = None if self.is_adrift else self.next_count
        return turn.kind if turn and self.settings.side_of(turn.seat) == side else PegKind.UNKNOWN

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
        return self.trusted_starter if self.turn_of(side) else None

    def owes_heels(self, starter: Card | None) -> bool:
        return starter is not None and starter.rank is Rank.JACK and not self.heels_pegged

    def after_cut(self, starter: Card) -> "Deal":
        deal = self.with_starter(starter)
        return deal._replace(starter=starter, heels_on_offer=deal.owes_heels(starter), keyed=0)

    def after_card(self, seat: int, card: Card) -> "Deal":
        play = self.play.after_card(seat, card)
        return self._replace(play=play, starter=self.trusted_starter, in_show=play.is_over, keyed=0)

    def after_show_begun(self) -> "Deal":
        deal = self._afresh(self.number, self.dealer) if self.is_adrift else self
        return deal._replace(in_show=True, keyed=0)

    def after_dealer_chosen(self, seat: int) -> "Deal":
        return self._replace(dealer=seat)._with_no_cards_laid()

    def _with_no_cards_laid(self) -> "Deal":
        return self._replace(play=Play.before_the_lead(self.settings.seats))

    def with_starter(self, starter: Card | None) -> "Deal":
        """The deal that this starter belongs to: a different one, once adrift, is the next deal's."""
        is_new = self.is_adrift and self.starter is not None and starter not in (None, self.starter)
        return self.passed() if is_new else self

    def placing(self, peg: Pegged) -> "Deal":
        """The deal that a peg belongs to, catching up with players who have ignored the guide."""
        deal = self.with_starter(peg.starter)
        if peg.kind is PegKind.CRIB and peg.side != deal.dealer_side:
            # Whoever has the crib dealt.
            return deal._replace(dealer=deal.left_of_dealer if self.settings.teams else peg.side)
        is_second_hand = peg.kind is PegKind.HAND and not deal.turn_of(peg.side, PegKind.HAND)
        return deal.passed() if is_second_hand and peg.starter not in (None, deal.starter) else deal

    def after_peg(self, peg: Pegged, turn: Turn | None) -> "Deal":
        if peg.kind is PegKind.CRIB:
            return self.passed()
        if peg.kind in (PegKind.PLAY, PegKind.UNKNOWN):
            keyed = self.keyed + (peg.points if peg.kind is PegKind.UNKNOWN else 0)
            # Heels is offered once: whoever pegs on has let it go.
            deal = self._replace(keyed=keyed, heels_on_offer=False)
            # An old deal's hands would give a wrong count, so those in doubt are forgotten.
            return deal._with_no_cards_laid() if deal.is_adrift else deal
        return self._replace(
            starter=peg.starter or self.trusted_starter,
            in_show=self.in_show or peg.kind is PegKind.HAND,
            counted=self.counted | {turn} if turn else self.counted,
            shown=self.shown | set(peg.cards),
            heels_pegged=self.heels_pegged or peg.kind is PegKind.HEELS,
            heels_on_offer=False,
            keyed=0,
        )
