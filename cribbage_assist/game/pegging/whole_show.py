"""Pegging every count of a show at once, in the order of counting."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...cards import AnyCard
from ...errors import CribbageError, OutOfTurnError
from ...scoring.hand import Hand
from ..dealing.dealer import NameDealer
from ..dealing.knowledge import know
from ..dealing.known_deal import Heels
from ..events import Event, Evidence, StarterCut
from ..replay import after
from ..settings import Seat
from ..state import Game
from .heels import HeelsAnswer, settle_heels
from .points import PegCards


@dataclass(frozen=True, slots=True)
class WholeShow:
    """The command to peg a whole show. `hands` and `claims` are keyed by place in the order of counting."""

    starter: AnyCard | None
    hands: Mapping[int, Hand]
    claims: Mapping[int, int]
    dealer: Seat | None = None
    """Who dealt, if the table has just said."""
    answer: HeelsAnswer | None = None
    """What the table said of his heels, if it had to be asked."""

    def decide(self, game: Game) -> list[Event]:
        game.check_unfinished()
        named = with_dealer(game, self.dealer)
        if know(named).deal.dealer is None:
            raise CribbageError("Say whose crib it is.")
        done = pegged(named, self)
        if len(done.pegs) == len(game.pegs):
            raise OutOfTurnError("Those counts have been pegged already, or the first is not complete.")
        return [entry.event for entry in done.log[game.version :]]


def with_dealer(game: Game, dealer: Seat | None) -> Game:
    """The game as it will stand once that dealer has been named."""
    if dealer is None or dealer == know(game).deal.dealer:
        return game
    return after(game, NameDealer(dealer).decide(game))


def heels_owed(game: Game, show: WholeShow) -> Heels | None:
    return know(after(game, [StarterCut(show.starter)])).deal.heels if show.starter else None


def pegged(game: Game, show: WholeShow) -> Game:
    """The game once the show is pegged, in which the dealer must be known.

    Counting stops at a win, or at the first hand whose cards or claim have not been given.
    """
    if show.starter is None:
        return game
    if (owed := heels_owed(game, show)) and (show.answer or owed.is_certain):
        game = after(game, settle_heels(owed, show.answer or HeelsAnswer()))
    deal, settings = game.deal, game.settings
    for place, turn in enumerate(deal.order):
        if turn in deal.counted:
            continue
        is_unclaimed = settings.plays_muggins and place not in show.claims
        if game.winner is not None or place not in show.hands or is_unclaimed:
            break
        said, cards = turn.as_count(settings), Evidence.of(show.hands[place])
        game = after(game, PegCards(said, cards, show.claims.get(place)).decide(game))
    return game
