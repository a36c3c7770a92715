"""The cards that a game has been told of, and what they say about a count that is being entered."""

from ...cards import AnyCard, Card, have_suits
from ...scoring.hand import Hand
from ...scoring.show import HAND_SIZE
from ..deal import Turn
from ..events import Pegged, PegKind
from ..settings import Seat, Side
from ..state import Game, Peg
from .knowledge import Knowledge, deal_with

# Six pegs cover the five counts of a four-player show, and the peg before them.
_RECENT = 6


def cards_elsewhere(game: Game, said: Pegged) -> frozenset[Card]:
    """The cards that this count cannot hold: those counted in this show, or laid by another player."""
    deal, turn = deal_with(game, said), game.turn_of(said)
    if turn is None:
        return frozenset()
    shown = (*deal.play.laid, *(card for peg in deal.counts for card in peg.event.cards))
    own = deal.play.hands[turn.seat] if turn.kind is PegKind.HAND else ()
    return frozenset(card for card in shown if isinstance(card, Card) and card not in own)


def pegged_already(game: Game, side: Side | None, hand: Hand) -> Peg | None:
    """Find a recent peg with these cards. Without suits it must be the side's own, as ranks can coincide."""
    for peg in game.pegs[-_RECENT:]:
        if (cards := peg.evidence) and cards.kind.is_count and cards.hand.could_be(hand):
            is_own = (peg.event.side, cards.hand.is_crib) == (side, hand.is_crib)
            if is_own or have_suits((*hand.held, *cards.cards)):
                return peg
    return None


def known_hands(game: Game, known: Knowledge) -> dict[int, tuple[AnyCard, ...]]:
    """Each whole hand that was laid or counted, by its place in the order of counting.

    That order depends on the dealer, so the caller must know who dealt.
    """
    deal = game.deal
    counted = {
        Turn(peg.seat, peg.event.kind): peg.event.cards for peg in known.deal.counts if peg.seat is not None
    }
    hands = {}
    for place, turn in enumerate(deal.order):
        laid = known.deal.play.hands[turn.seat] if turn.kind is PegKind.HAND else ()
        if len(cards := counted.get(turn) or laid) >= HAND_SIZE:
            hands[place] = cards
    return hands


def hands_laid(game: Game, known: Knowledge) -> dict[Seat, Hand]:
    """The uncounted hands that were laid in the play. With muggins there are none, as players count aloud."""
    turns = [] if game.settings.plays_muggins or not known.deal.starter else game.deal.to_count
    hands = {turn.seat: hand for turn in turns if (hand := known.deal.hand_laid(turn))}
    return {seat: Hand(hand, known.deal.starter) for seat, hand in hands.items()}
