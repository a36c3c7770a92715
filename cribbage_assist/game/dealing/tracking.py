"""The one rule for how long the app can believe what it was told of a deal.

A number key does not say what its points were for, so players who use only the keys go on to new deals
without telling the app. The app therefore believes what it was told of a deal only until more points have
been keyed than a play usually holds, or until any are keyed once the show has begun. After that it has lost
track (`is_lost`), and states nothing until the table names the dealer, or a crib or New deal marks the start
of another deal.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import assert_never

from ...cards import AnyCard, Rank, could_be
from ..cards_laid import Play
from ..corrections import Amended
from ..deal import HEELS_POINTS, Deal
from ..events import (
    CardLaid,
    DealBegun,
    DealerChosen,
    GoSaid,
    HeelsKeyed,
    Pegged,
    PegKind,
    StarterCut,
    TableEvent,
)
from ..settings import Seat, Side
from ..state import Peg
from .known_deal import Heels, KnownDeal

# The most points that are taken to be one play, by the number of players. In simulated games about one play
# in twenty scores more, and fewer than one whole deal in a hundred scores as little. Twice this number is
# the limit for a very long play, and four times it is the limit for a whole deal.
MOST_IN_A_PLAY = {2: 12, 3: 16, 4: 20}


@dataclass(slots=True)
class DealTracker:
    """Follows one deal's entries in order, and keeps note of how much of the deal can still be believed."""

    deal: Deal
    most: int
    """The `MOST_IN_A_PLAY` for this many players."""
    is_named: bool
    """Its dealer is known: somebody named them, or they sit to the left of whoever had the last crib."""
    is_presumed: bool = False
    """The app inferred this deal and does not know when it began: no crib or New deal marked its start."""
    is_lost: bool = False
    in_show: bool = False
    has_second_hand: bool = False
    """A side pegged more hands than one deal gives it, so this must be several deals."""
    has_heels: bool = False
    names_next: bool = False
    """Its crib shows who deals next. A team's crib does not, if nobody said which partner had it."""
    laid: int = 0
    """How many cards have been laid."""
    points: int = 0
    """All its points, of any kind."""
    keyed: int = 0
    """Its points apart from counts and his heels: those from the number keys, and from cards laid."""
    by_number: Counter[Side] = field(default_factory=Counter)
    """What each side pegged on the number keys, which may include his heels."""
    counts: list[Peg] = field(default_factory=list)
    """The counts that have been named since the app last lost track."""
    starters: tuple[AnyCard, ...] = ()
    is_starter_old: bool = False
    """The app has lost track since `starters` was given, so they may be an earlier deal's."""

    def follow(self, timeline: Iterable[Amended | Peg]) -> "DealTracker":
        for said in timeline:
            if isinstance(said, Peg):
                self._peg(said)
            else:
                self._event(said.event)
        return self

    @property
    def has_known_start(self) -> bool:
        """Whether the app saw the deal begin, so that it can tell how much of the play has been keyed.

        A presumed deal may have been well under way when the app noticed it. His heels or a laid card shows
        that it was not, since those come at the start of a deal.
        """
        return not self.is_presumed or self.has_heels or bool(self.laid)

    def is_one_deal(self, next_dealer: Seat | None) -> bool:
        """Whether this was really one deal. `next_dealer` is None if nobody has named the next.

        If the app lost track, it is still one deal if the deal then passed one seat to the left, and its
        points are few enough for one deal.
        """
        went_left = self.is_named and next_dealer == self.deal.settings.left_of(self.deal.named_dealer)
        return not self.has_second_hand and (not self.is_lost or (went_left and self.points <= 4 * self.most))

    def known(self, number: int | None, dealer: Seat | None) -> KnownDeal:
        deal, counted = self.deal, list(self.deal.counted)
        in_order = bool(counted) and (counted == deal.order[: len(counted)] or not deal.to_count)
        return KnownDeal(
            number=number,
            dealer=dealer,
            starters=() if self.is_starter_old else self.starters,
            play=Play.before_the_lead(deal.settings.seats) if self.is_lost else deal.play,
            counts=tuple(self.counts),
            heels=self._heels(is_dealer_known=dealer is not None or deal.has_crib),
            is_lost=self.is_lost,
            last_dealer=self._last_dealer,
            in_show=self.in_show,
            in_order=in_order and dealer is not None,
        )

    @property
    def _last_dealer(self) -> Seat | None:
        could_be_play = self.is_named and not self.has_second_hand and self.keyed <= 2 * self.most
        return self.deal.named_dealer if could_be_play else None

    def _heels(self, *, is_dealer_known: bool) -> Heels | None:
        is_jack = [card.rank for card in self.starters] == [Rank.JACK]
        if not is_jack or self.is_starter_old or self.has_heels:
            return None
        side = self.deal.dealer_side
        is_certain = is_dealer_known and not self.is_presumed and self.by_number[side] < HEELS_POINTS
        others = () if is_dealer_known else (other for other in self.deal.settings.sides if other != side)
        return Heels(self.starters[0], (side, *others), is_certain)

    def _event(self, event: TableEvent) -> None:
        match event:
            case DealBegun():
                self.is_named, self.is_presumed = not event.presumed, event.presumed
            case DealerChosen():
                self.is_named, self.is_lost, self.is_starter_old = True, False, False
            case StarterCut():
                self._cut(event.card)
            case HeelsKeyed():
                self.has_heels = True
            case CardLaid():
                self.laid += 1
                self.in_show |= self.deal.play.is_over and self.laid >= len(self.deal.play.laid)
            case GoSaid() | Pegged():
                pass  # Points come to `_peg` instead.
            case _:
                assert_never(event)

    def _peg(self, peg: Peg) -> None:
        event = peg.event
        self.points += event.points
        if peg.amended.is_award or peg.is_more:
            return
        if event.kind.is_count:
            self._count(peg)
        elif event.kind is not PegKind.HEELS:
            self.keyed += event.points
            if event.points and peg.amended.is_tapped:
                self._key(event)
        if event.starter:
            self._cut(event.starter)
        elif event.kind.is_count and event.cards and (self.is_starter_old or len(self.starters) != 1):
            self.starters, self.is_starter_old = event.cards, False
        self.has_heels |= event.kind is PegKind.HEELS

    def _key(self, event: Pegged) -> None:
        self.by_number[event.side] += event.points
        self.is_named &= self.has_known_start
        if self.in_show or (event.kind is PegKind.PLAIN and self.keyed > self.most):
            self.is_lost, self.is_starter_old, self.counts = True, True, []

    def _count(self, peg: Peg) -> None:
        dealer, settings = self._last_dealer, self.deal.settings
        self.counts.append(peg)
        if peg.event.kind is PegKind.CRIB:
            self.names_next = not settings.teams or peg.event.seat is not None or peg.seat == dealer
            return
        if peg.seat is None:  # That side had no hand left to count, so this one is a later deal's.
            self.has_second_hand = self.is_lost = True
        self.in_show = True

    def _cut(self, card: AnyCard) -> None:
        is_same = len(self.starters) == 1 and could_be(card, self.starters[0])
        if self.is_lost and not is_same:
            self.has_heels = False
        # Giving the same starter again by its rank alone must not lose a suit that is already known.
        if card.suit or not is_same or self.is_starter_old:
            self.starters, self.is_starter_old = (card,), False
