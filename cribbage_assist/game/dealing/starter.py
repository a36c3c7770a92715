"""Recording the starter, and deciding which deal it belongs to."""

from dataclasses import dataclass

from ...cards import AnyCard, Rank, is_one_deck
from ...errors import CribbageError
from ..deal import HEELS_POINTS
from ..events import DealBegun, Event, PegKind, Removed, StarterCut
from ..replay import after
from ..state import Game
from .knowledge import know
from .known_deal import KnownDeal


@dataclass(frozen=True)
class CutStarter:
    """Record the starter. A jack pegs his heels here only if that wins the game: otherwise the board asks."""

    starter: AnyCard

    def decide(self, game: Game) -> list[Event]:
        cut, deal = if_cut(game, self.starter)
        if deal.heels and deal.heels.is_certain and game.needs(deal.heels.sides[0]) <= HEELS_POINTS:
            return [deal.heels.pegged()]
        last, is_jack = game.latest_peg, self.starter.rank is Rank.JACK
        if last and last.amended.is_peg(PegKind.HEELS) and last.event.starter and not is_jack:
            # His heels was the last thing pegged, so this card corrects a jack that was entered by mistake.
            return [Removed(last.number), *cut]
        return cut


def if_cut(game: Game, starter: AnyCard) -> tuple[list[Event], KnownDeal]:
    """The events that would record this starter, and what would then be known of its deal."""
    game.check_unfinished()
    deal, cut = know(game).deal, list[Event]([StarterCut(starter)])
    is_long_play = not (deal.last_dealer is None or deal.in_show or game.deal.has_other_starter(starter))
    # The starter is cut before the show. So a different starter belongs to the next deal if the show has
    # begun, or if the app has lost track and the points on the keys cannot be one long play.
    if not deal.has_starter(starter) and (deal.counts or (deal.is_lost and not is_long_play)):
        cut.insert(0, DealBegun(game.deal.passed().dealer, presumed=True))
    elif not is_one_deck((*deal.play.laid, starter)):
        raise CribbageError(f"{starter} was laid in the play, so it cannot be the starter.")
    return cut, know(after(game, cut)).deal
