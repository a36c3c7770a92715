"""Whose count a pad or the sheet is for."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...game.dealing.knowledge import Knowledge
from ...game.events import Pegged, PegKind
from ...game.settings import Seat, Side
from ...game.state import Game
from . import wording


@dataclass(frozen=True, slots=True)
class Whose:
    """The player or team that a count is for, with the form fields that name them."""

    name: str
    kind: PegKind
    side: Side
    seat: Seat | None

    @property
    def fields(self) -> Mapping[str, object]:
        return {"side": self.side, "seat": self.seat}

    @property
    def title(self) -> str:
        return f"{self.name}’s {self.kind}"


def whose_count(game: Game, known: Knowledge, said: Pegged) -> Whose:
    settings, turn = game.settings, game.turn_of(said)
    is_ordered = known.deals[game.deal_of(said).number - 1].dealer is not None
    seat = turn.seat if turn and is_ordered and said.seat is None else said.seat
    name = wording.short_side(settings, said.side) if seat is None else wording.short(settings, seat)
    return Whose(name, said.kind, said.side, seat if settings.teams else None)
