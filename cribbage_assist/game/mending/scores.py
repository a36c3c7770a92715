"""Correcting or removing a score anywhere in the log.

Each command quotes the peg's `revision`, and is refused if another phone has changed the peg since.
"""

from dataclasses import dataclass

from ...errors import CribbageError, OutOfTurnError
from ...scoring.muggins import check_points
from ..events import Corrected, Event, Pegged, PegKind, Removed, Settled
from ..muggins.claims import LOCKED
from ..settings import Side
from ..state import Game, Peg
from .undo import goes_with


@dataclass(frozen=True)
class Correct:
    entry: int
    revision: int
    side: Side
    points: int
    kind: PegKind | None = None

    def decide(self, game: Game) -> list[Event]:
        check_points(self.points)
        peg = _unchanged(game, self.entry, self.revision)
        kind = self.kind if can_change_kind(peg) else None
        points = self.points if peg.amended.is_award else (kind or peg.event.kind).worth(self.points)
        return [Corrected(peg.number, self.side, points, kind)]


@dataclass(frozen=True)
class Remove:
    """Remove a score. Removing the points that a caller won removes the verdict and its call."""

    entry: int
    revision: int

    def decide(self, game: Game) -> list[Event]:
        peg = _unchanged(game, self.entry, self.revision)
        if not can_remove(peg):
            raise CribbageError("That score cannot be removed by itself. Correct its points to 0 instead.")
        repeats = tuple(each.number for each in game.pegs if each.repeats == peg.number)
        return [Removed(peg.number, goes_with(game, peg.amended.entry) if peg.amended.is_award else repeats)]


def can_change_kind(peg: Peg) -> bool:
    """Only points that were pegged without cards can change kind. Cards show what the points were for."""
    return peg.amended.is_tapped and peg.evidence is None


def can_remove(peg: Peg) -> bool:
    """A card or a go must stay, since the rest of the play depends on it. So must a claim with a verdict."""
    return isinstance(peg.amended.entry.event, (Pegged, Settled)) and not peg.amended.verdict


def _unchanged(game: Game, entry: int, revision: int) -> Peg:
    peg = game.peg(entry)
    if game.open_call and entry in (game.open_call.claim, *game.open_call.parts):
        raise OutOfTurnError(LOCKED)
    if revision != peg.amended.revision:
        raise OutOfTurnError("That score was changed on another phone first. This is how it stands now.")
    return peg
