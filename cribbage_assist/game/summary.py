"""The little that lists, matches and records need to know of a game."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from .disputes import is_sealed
from .events import Evidence, PegKind
from .settings import Settings
from .state import Game, Outcome


class Showing(NamedTuple):
    """One hand or crib. In a team, `seat` is None if the order of counting did not say whose."""

    side: int
    seat: int | None
    kind: PegKind
    points: int
    evidence: Evidence | None


@dataclass(frozen=True, slots=True)
class Summary:
    settings: Settings
    scores: tuple[int, ...]
    outcome: Outcome | None
    debts: Counter[tuple[int, int]]
    showings: tuple[Showing, ...]


def summarize(game: Game) -> Summary:
    showings = tuple(
        Showing(
            line.side,
            line.seat if game.settings.teams else line.side,
            line.kind,
            line.verdict.actual if line.verdict else line.points,
            None if is_sealed(game, line) else line.evidence,
        )
        for line in game.lines
        if line.kind.is_show and not line.is_award and not line.is_void
    )
    return Summary(game.settings, game.scores, game.outcome, game.debts, showings)


def best_showing(showings: list[Showing] | tuple[Showing, ...]) -> Showing | None:
    """The highest count, preferring one whose cards are known."""
    return max(showings, key=lambda showing: (showing.points, showing.evidence is not None), default=None)
