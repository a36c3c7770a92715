"""Pegging points, from a number or from the cards of a hand or crib."""

from dataclasses import dataclass, replace

from ...errors import CribbageError, OutOfTurnError
from ...scoring.hand import Hand
from ...scoring.muggins import check_points
from ..dealing.knowledge import deal_with
from ..events import Event, Evidence, Pegged
from ..muggins.claims import check_not_adding_to_claim, would_unseal
from ..replay import after
from ..state import Game
from .heels import HeelsAnswer, heels_owed_with, settle_heels


@dataclass(frozen=True)
class PegPoints:
    """Peg a number. If it is for a hand that was laid in the play, that hand's cards are stored with it.

    The cards are left off if their suits are unknown and could change the count, because the log would then
    show a count that differs from the points.
    """

    said: Pegged

    def decide(self, game: Game) -> list[Event]:
        said = self.said
        check_points(said.points)
        game.check_unfinished()
        check_not_adding_to_claim(game, said)
        if not said.kind.is_count:
            return [Pegged(said.side, said.points, said.kind)]
        count = _as_count(game, said)
        if not game.deal_of(count).play.laid:
            return [count]
        deal = deal_with(game, count)
        hand = deal.hand_laid(game.turn_of(count))
        is_known = hand and deal.starter and Hand(hand, deal.starter).has_one_count
        return [replace(count, cards=hand, starter=deal.starter) if is_known else count]


@dataclass(frozen=True)
class PegCards:
    """Peg a hand or crib from its cards. With muggins the player's `claim` is pegged, not the true count."""

    said: Pegged
    cards: Evidence
    claim: int | None
    heels: HeelsAnswer | None = None
    """If this is given, his heels is settled first, because it comes before every count and can win."""
    was_told: bool = False
    """The app told the player the count. The player then makes no claim, so nobody can call muggins."""

    def decide(self, game: Game) -> list[Event]:
        game.check_unfinished()
        if self.was_told and would_unseal(game, self.cards.hand):
            raise OutOfTurnError("These cards have been claimed already, so their count is hidden.")
        if self.was_told or not game.settings.plays_muggins:
            said = replace(self.said, points=self.cards.count().total, counted_by_app=True)
        elif self.claim is None:
            raise CribbageError("This game is played with muggins, so say what you claim.")
        else:
            check_points(self.claim, "claim")
            said = replace(self.said, points=self.claim)
        count = _as_count(game, said.with_cards(self.cards))
        if self.heels and (owed := heels_owed_with(game, count)):
            first = settle_heels(owed, self.heels)
            return first if after(game, first).winner is not None else [*first, count]
        return [count]


def _as_count(game: Game, said: Pegged) -> Pegged:
    if said.seat not in (None, *game.settings.seats_of(said.side)):
        raise CribbageError("That seat is not on that side.")
    points = said.kind.worth(said.points)
    return replace(said, points=points, nineteen=points != said.points)
