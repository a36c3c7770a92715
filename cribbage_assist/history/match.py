"""Rematches form a match."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import OutOfTurnError
from ..game.doubt import race_to_finish
from ..game.settings import Seat, Side
from ..game.state import Debts, Game, Outcome, net_debts
from .summary import Summary

# For a win, a skunk and a double skunk.
HOME_POINTS = (1, 2, 3)
ACC_POINTS = (2, 3, 3)


class Match(NamedTuple):
    games: int
    tally: tuple[int, ...]
    winner: Side | None
    debts: Debts


def match_points(outcome: Outcome, *, acc: bool) -> int:
    """With several losers the winner takes the best single value, not their sum."""
    return (ACC_POINTS if acc else HOME_POINTS)[max(outcome.skunks)]


def tally(games: Sequence[Summary]) -> Match:
    """The match so far, by the terms of its latest game, since players may change them as they go."""
    terms = games[-1].settings
    points = [0 for _ in terms.sides]
    debts: Debts = Counter()
    winner = None
    games = [game for game in games if game.settings.sides == terms.sides]
    for game in games:
        debts += game.debts
        if game.outcome:
            side = game.outcome.winner
            points[side] += match_points(game.outcome, acc=terms.acc_points)
            if winner is None and 0 < terms.match_to <= points[side]:
                winner = side
    return Match(len(games), tuple(points), winner, net_debts(debts))


def check_decided(game: Game) -> None:
    """A rematch waits until nothing that is open could change this game's result."""
    if game.winner is None:
        raise OutOfTurnError("This game is not over yet.")
    if game.open_call:
        raise OutOfTurnError("A call is still open, and could change the result. Settle it first.")
    if race_to_finish(game):
        raise OutOfTurnError("Say who went out first, and then start the rematch.")


def next_dealer(game: Game) -> Seat:
    """The lowest score deals. Between equals or partners, whoever the deal would reach first."""
    around = game.settings.round_from(game.deal.dealer)
    return min(around, key=lambda seat: game.scores[game.settings.side_of(seat)])
