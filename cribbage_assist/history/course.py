"""The course of a game, as far as its pegs show it: the scores, a comeback, and each deal's play."""

from typing import NamedTuple

from ..game.dealing.knowledge import Knowledge
from ..game.settings import Side
from ..game.state import Game, Peg


class Comeback(NamedTuple):
    """The furthest that the winner was behind the leader, and the winner's score at the time."""

    behind: int
    score: int


def running_scores(game: Game) -> list[tuple[int, ...]]:
    """The scores at the start and after each peg."""
    steps = [tuple(0 for _ in game.scores)]
    for peg in game.taken:
        if peg.holes:
            steps.append(
                tuple(peg.score_after if s == peg.event.side else n for s, n in enumerate(steps[-1]))
            )
    return steps


def comeback(game: Game, winner: Side) -> Comeback:
    """If the winner was that far behind more than once, the latest time is given."""
    return max(Comeback(max(scores) - scores[winner], scores[winner]) for scores in running_scores(game))


def known_plays(game: Game, known: Knowledge) -> dict[int, list[Peg]]:
    """By deal, the pegs before its first count, where those can only be from the play.

    That is so if the deal's counts were named in order. It is also taken to be so for a last deal that has
    reached no count yet, if the table named its counts in every deal before it.
    """
    plays = {deal.number: list[Peg]() for deal in game.deals if known.deals[deal.number - 1].in_order}
    if plays and list(plays) == list(range(1, game.deal.number)) and known.deal.last_dealer is not None:
        plays[game.deal.number] = []
    playing = set(plays)
    for peg in game.taken:
        if peg.event.kind.is_count:
            playing.discard(peg.deal)
        elif peg.deal in playing and not peg.amended.is_award:
            plays[peg.deal].append(peg)
    return plays
