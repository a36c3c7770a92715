"""His heels: the two points that the dealer takes when the starter is a jack."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ...cards import AnyCard, BareRank, Rank
from ...errors import CribbageError
from ..dealing.dealer import NameDealer
from ..dealing.knowledge import deal_with, know
from ..dealing.known_deal import Heels
from ..dealing.starter import if_cut
from ..events import Event, HeelsKeyed, Pegged, StarterCut
from ..replay import after
from ..settings import Seat, Side
from ..state import Game


class HeelsAnswer(NamedTuple):
    """What the players said when the app asked about his heels."""

    is_keyed: bool = False
    """They have pegged the two points already, on the number keys."""
    side: Side | None = None
    """Who takes the points. None means the dealer's side."""


@dataclass(frozen=True)
class PegHeels:
    """Record a jack as the starter and settle his heels, unless this deal has had them."""

    starter: AnyCard
    answer: HeelsAnswer

    def decide(self, game: Game) -> list[Event]:
        owed, side = know(game).deal.heels, self.answer.side
        # If the dealer is not known, saying who takes the points also says who dealt. It does not for a
        # team, since either partner may have dealt.
        if side is not None and owed and len(owed.sides) > 1 and not game.settings.teams:
            named = NameDealer(Seat(side)).decide(game)
            return [*named, *self._cut_and_settle(after(game, named))]
        return self._cut_and_settle(game)

    def _cut_and_settle(self, game: Game) -> list[Event]:
        if self.starter.rank is not Rank.JACK:
            raise CribbageError("His heels needs a jack as the starter.")
        if (deal := know(game).deal).has_starter(self.starter) and deal.heels is None:
            return []
        cut, deal = if_cut(game, self.starter)
        # The last of those events records the starter. `settle_heels` records it too, so it is left off.
        return [*cut[:-1], *settle_heels(deal.heels, self.answer)] if deal.heels else cut


def settle_heels(owed: Heels, answer: HeelsAnswer) -> list[Event]:
    return [StarterCut(owed.starter), HeelsKeyed()] if answer.is_keyed else [owed.pegged(answer.side)]


def heels_owed_if_cut(game: Game, starter: AnyCard) -> Heels | None:
    return if_cut(game, starter)[1].heels


def heels_owed_with(game: Game, count: Pegged) -> Heels | None:
    """His heels, if it is owed for the starter entered with this count. It is never owed after the crib."""
    is_in_hand = game.winner is None and game.deal_of(count).number == game.deal.number
    return deal_with(game, replace(count, points=0)).heels if is_in_hand and count.starter else None


def certain_of_heels(game: Game) -> Side | None:
    """The side that would be owed his heels, beyond doubt, if a jack were cut now."""
    owed = heels_owed_if_cut(game, BareRank(Rank.JACK)) if game.winner is None else None
    return owed.sides[0] if owed and owed.is_certain else None
