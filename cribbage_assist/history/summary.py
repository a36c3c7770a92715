"""The little that lists, matches and records need to know of a game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..game import doubt
from ..game.disputes import open_evidence, true_points
from ..game.events import Evidence, PegKind
from ..game.settings import Seat, Settings, Side
from ..game.state import Debts, Game, Line, Outcome


class Counted(NamedTuple):
    """One hand or crib. In a team, `seat` is None where it is not known whose."""

    side: Side
    seat: Seat | None
    kind: PegKind
    deal: int
    points: int
    evidence: Evidence | None


@dataclass(frozen=True, slots=True)
class Summary:
    settings: Settings
    scores: tuple[int, ...]
    outcome: Outcome | None
    debts: Debts
    counts: tuple[Counted, ...]


def summarize(game: Game) -> Summary:
    return Summary(game.settings, game.scores, game.outcome, game.debts, tuple(counts_of(game)))


def counts_of(game: Game) -> list[Counted]:
    counts: list[Counted] = []
    for line in (line for line in game.taken if line.fact.is_peg(PegKind.HAND, PegKind.CRIB)):
        count = _counted(game, line)
        same = [c for c in counts if (c.side, c.kind, c.deal) == (count.side, count.kind, count.deal)]
        if line.fact.is_joined and same:
            counts.remove(same[-1])
            count = same[-1]._replace(points=same[-1].points + count.points, evidence=None)
        counts.append(count)
    return counts


def best_count(counts: Iterable[Counted]) -> Counted | None:
    """The highest, preferring one whose cards are known."""
    return max(counts, key=lambda count: (count.points, count.evidence is not None), default=None)


def _counted(game: Game, line: Line) -> Counted:
    peg = line.peg
    points = line.fact.verdict.actual if line.fact.verdict else peg.points
    cards = open_evidence(game, line)
    # A wrong claim that stood, or a corrected entry, is not shown with cards that count otherwise.
    if cards and true_points(cards) != points:
        cards = None
    seat = peg.seat if game.settings.teams else Seat(peg.side)
    if seat is None and doubt.followed_the_order(game.deals[line.deal - 1]):
        seat = line.seat
    return Counted(peg.side, seat, peg.kind, line.deal, points, cards)
