"""The little that lists, matches and records need to know of a game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .disputes import open_evidence, true_points
from .events import Evidence, PegKind
from .settings import Settings
from .state import Game, Line, Outcome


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
    counts = (line for line in game.taken if line.kind.is_show and not line.is_award)
    showings = tuple(_showing(game, line) for line in counts)
    return Summary(game.settings, game.scores, game.outcome, game.debts, showings)


def _showing(game: Game, line: Line) -> Showing:
    points = line.verdict.actual if line.verdict else line.points
    cards = open_evidence(game, line)
    # A wrong claim that stood, or a corrected entry, is not shown with cards that count otherwise.
    if cards and true_points(cards) != points:
        cards = None
    return Showing(line.side, line.seat if game.settings.teams else line.side, line.kind, points, cards)


def best_showing(showings: Iterable[Showing]) -> Showing | None:
    """The highest count, preferring one whose cards are known."""
    return max(showings, key=lambda showing: (showing.points, showing.evidence is not None), default=None)
