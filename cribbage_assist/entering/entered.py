"""A hand or a play as it has been entered so far, and what the game suggests before anything is."""

from dataclasses import dataclass, replace

from ..cards import AnyCard, notation
from ..errors import CribbageError
from ..game.deal import Turn
from ..game.disputes import taps_of
from ..game.events import Evidence, Pegged, PegKind
from ..game.evidence import five_cards_of, suit_points
from ..game.knowledge import Knowledge, deal_with
from ..game.moves import MOST_FOR_A_USUAL_CARD
from ..game.state import Game
from ..scoring.play import Ending, check_go, running_count, score_last
from ..scoring.unsaid import FiveCards, SuitPoints
from ..scoring.written_play import last_count
from .slots import Slots
from .written_play import parse_play


@dataclass(frozen=True, slots=True)
class EnteredHand:
    kind: PegKind
    slots: Slots
    starters: tuple[AnyCard, ...] = ()
    """The cards that the deal's starter is known to be among."""
    said: SuitPoints = SuitPoints()  # noqa: RUF009
    are_suits_said: bool = False
    """The player has said whether there is a flush or nobs, even if there is neither."""
    photos: tuple[str, ...] = ()
    """The photos that its cards came from."""
    unreadable: str | None = None
    boxes: tuple[str, str] | None = None
    """The hand and the starter as typed, if they could not be read, so that a refusal loses nothing."""
    wants_starter: bool = False
    """The starter must be marked even if it makes no difference."""
    is_link: bool = False
    """The cards came from a link, and not from a pad that is being filled, so too few of them is an error."""

    @property
    def five_cards(self) -> FiveCards:
        return FiveCards(self.slots.held, self.slots.starter, self.kind is PegKind.CRIB)

    def read(self) -> Evidence:
        """Raises CribbageError unless the cards can be counted."""
        if self.unreadable:
            raise CribbageError(self.unreadable)
        five = self.five_cards
        five.check()
        points = five.nearest(self.said) if five.lacks_suits else SuitPoints()
        return Evidence(self.kind, self.slots.held, self.slots.starter, flush=points.flush, nobs=points.nobs)


@dataclass(frozen=True, slots=True)
class EnteredPlay:
    text: str
    ending: Ending = Ending.MORE_CARDS

    def read(self) -> Evidence:
        """The last count, which ends with the card in dispute."""
        cards, typed = last_count(parse_play(self.text))
        ending = self.ending if typed is Ending.MORE_CARDS else typed
        score_last(cards)
        if ending is Ending.GO:
            check_go(running_count(cards))
        return Evidence(PegKind.PLAY, cards, go=ending is not Ending.MORE_CARDS)


def hand_fields(cards: Evidence) -> dict[str, object]:
    """The form fields from which these cards can be read again."""
    return {
        "hand": notation(cards.cards),
        "starter": str(cards.starter or ""),
        "crib": int(cards.kind is PegKind.CRIB),
        "loose": None if cards.starter else 1,
        "flush": cards.flush or None,
        "nobs": int(cards.nobs) or None,
    }


def likely_hand(kind: PegKind, starters: tuple[AnyCard, ...], held: tuple[AnyCard, ...] = ()) -> EnteredHand:
    return EnteredHand(kind, Slots(held, starters[0] if len(starters) == 1 else None), starters)


def suggested_hand(game: Game, said: Pegged) -> EnteredHand:
    deal = deal_with(game, said)
    hand = likely_hand(said.kind, deal.starters, deal.hand_laid(game.turn_of(said)))
    # Asking for the starter only where it matters would hint at a flush or nobs that is still to be claimed.
    return replace(hand, wants_starter=game.settings.plays_muggins)


def claim_has_cards(game: Game) -> bool:
    """Whether the called claim came with its cards, and they leave no doubt about a flush or nobs."""
    assert game.open_call
    cards = game.peg(game.open_call.claim).evidence
    return cards is not None and (not cards.kind.is_count or five_cards_of(cards).has_one_count)


def suggested_for_call(game: Game, known: Knowledge) -> EnteredHand:
    """The pad to open for the claim that is called: a small plain peg is likeliest to be from the play."""
    taps = taps_of(game)
    kind = next((peg.event.kind for peg in taps if peg.event.kind is not PegKind.PLAIN), None)
    is_small = sum(peg.event.points for peg in taps) <= MOST_FOR_A_USUAL_CARD
    kind = kind or (PegKind.PLAY if is_small and known.deal.dealer is not None else PegKind.HAND)
    deal, seat = known.deal_of(taps[-1]), next((peg.seat for peg in taps if peg.seat is not None), None)
    likely = likely_hand(kind, deal.starters, deal.hand_laid(None if seat is None else Turn(seat, kind)))
    cards = next(filter(None, (peg.evidence for peg in taps)), None)
    if cards and not claim_has_cards(game):
        return replace(likely, slots=Slots(cards.cards, cards.starter), said=suit_points(cards))
    return likely
