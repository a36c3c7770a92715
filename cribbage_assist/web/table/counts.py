"""Whose count a pad or the sheet is for, and which count comes next."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...game.events import Pegged, PegKind
from ...game.knowledge import Knowledge
from ...game.state import Game
from . import phrases
from .links import Links


@dataclass(frozen=True, slots=True)
class Whose:
    """The player or team that a count is for, with the form fields that name them."""

    name: str
    kind: PegKind
    fields: Mapping[str, object]

    @property
    def title(self) -> str:
        return f"{self.name}’s {self.kind}"


def whose_count(game: Game, known: Knowledge, said: Pegged) -> Whose:
    settings, turn = game.settings, game.turn_of(said)
    is_ordered = known.deals[game.deal_of(said).number - 1].dealer is not None
    seat = turn.seat if turn and is_ordered and said.seat is None else said.seat
    name = phrases.short_side(settings, said.side) if seat is None else phrases.short(settings, seat)
    return Whose(name, said.kind, {"side": said.side, "seat": said.seat})


def next_count(game: Game, known: Knowledge, link: Links) -> str:
    """The pad for the count that is due in a show that has begun, or else the board."""
    turn, settings = known.due, game.settings
    if turn is None or not known.deal.counts:
        return link("board.page")
    seat, crib = turn.seat if settings.teams else None, int(turn.kind is PegKind.CRIB)
    return link("counting.count", side=settings.side_of(turn.seat), seat=seat, crib=crib, onward=1)
