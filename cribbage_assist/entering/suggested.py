"""What a game suggests for a pad, before the player has entered anything."""

from typing import NamedTuple

from ..cards import AnyCard
from ..game.deal import Turn
from ..game.dealing.knowledge import Knowledge, deal_with
from ..game.dealing.known_deal import KnownDeal
from ..game.events import Pegged, PegKind
from ..game.muggins.claims import taps_of
from ..game.pegging.moves import MOST_FOR_A_USUAL_CARD
from ..game.state import Game
from ..scoring.hand import Hand


class Suggestion(NamedTuple):
    hand: Hand = Hand()
    starters: tuple[AnyCard, ...] = ()
    """The cards that the deal's starter is known to be among."""
    is_sealed: bool = False
    """The total is a secret, so the pad asks the same questions whatever the suits are."""
    is_play: bool = False
    """The cards are likelier to be from the play than to be a hand."""


def for_count(game: Game, said: Pegged) -> Suggestion:
    deal = deal_with(game, said)
    return Suggestion(
        _known_hand(deal, game.turn_of(said), said.kind), deal.starters, game.settings.plays_muggins
    )


def claim_has_cards(game: Game) -> bool:
    """Whether the called claim came with its cards, and they leave no doubt about a flush or nobs."""
    assert game.open_call
    cards = game.peg(game.open_call.claim).evidence
    return cards is not None and (not cards.kind.is_count or cards.hand.has_one_count)


def for_call(game: Game, known: Knowledge) -> Suggestion:
    """The pad to open for the claim that is called: a small plain peg is likeliest to be from the play."""
    taps = taps_of(game)
    kind = next((peg.event.kind for peg in taps if peg.event.kind is not PegKind.PLAIN), None)
    is_small = sum(peg.event.points for peg in taps) <= MOST_FOR_A_USUAL_CARD
    kind = kind or (PegKind.PLAY if is_small and known.deal.dealer is not None else PegKind.HAND)
    deal, seat = known.deal_of(taps[-1]), next((peg.seat for peg in taps if peg.seat is not None), None)
    hand = _known_hand(deal, None if seat is None else Turn(seat, kind), kind)
    cards = next(filter(None, (peg.evidence for peg in taps)), None)
    if cards and not claim_has_cards(game):
        hand = cards.hand
    return Suggestion(hand, deal.starters, game.settings.plays_muggins, kind is PegKind.PLAY)


def _known_hand(deal: KnownDeal, turn: Turn | None, kind: PegKind) -> Hand:
    return Hand(deal.hand_laid(turn), deal.starter, kind is PegKind.CRIB)
