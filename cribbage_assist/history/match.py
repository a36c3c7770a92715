"""Rematches form a match."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..errors import OutOfTurnError
from ..game.knowledge import know
from ..game.settings import Seat, Settings, Side
from ..game.state import Debts, Game, net_debts
from .summary import Damaged, Result, Summary

# For a win, a skunk and a double skunk.
HOME_POINTS = (1, 2, 3)
ACC_POINTS = (2, 3, 3)
# Long enough for any break in one evening's play.
_SITTING_SECONDS = 12 * 3600

# Games won, by the winner and by the worst skunk that it gave.
_Wins = Counter[tuple[Side, int]]


class Match(NamedTuple):
    games: tuple[Result | Damaged, ...]
    terms: Settings
    """Those of its latest game, since players may change them as they go."""
    wins: _Wins
    debts: Debts

    @property
    def tally(self) -> tuple[int, ...]:
        return _tally(self.wins, self.terms)

    @property
    def winner(self) -> Side | None:
        return _winner(self.wins, self.terms)

    @property
    def is_single_game(self) -> bool:
        return len(self.games) < 2 and not self.terms.match_to

    @property
    def reopened(self) -> tuple[int, Summary] | None:
        """An earlier game whose win has been taken back, with its number."""
        earlier = enumerate(self.games[:-1], start=1)
        return next(
            ((n, game) for n, game in earlier if isinstance(game, Summary) and not game.outcome), None
        )

    def is_over_for(self, terms: Settings) -> bool:
        """A game on these terms begins a new match: this one is won, or has reached their total already."""
        return _is_over(self.wins, self.terms, terms)


def match_of(
    series: Sequence[Result | Damaged], game_id: str, settings: Settings, *, so_far: bool = False
) -> Match:
    """The match that a game is in, or with `so_far` that match as the game left it.

    `series` is the games that were stored as one match, in order. A correction can end a match
    before the last of them, and those that follow then form the next.
    """
    games: list[Result | Damaged] = []
    terms, wins, debts, is_found = settings, _Wins(), Debts(), False
    for each in series:
        if isinstance(each, Result) and len(each.scores) == len(settings.sides):
            if _is_over(wins, terms, each.settings):
                if is_found:
                    break
                games, wins, debts = [], _Wins(), Debts()
            terms = each.settings
            for debt in each.debts:
                debts[debt.debtor, debt.creditor] += debt.pennies
            if outcome := each.outcome:
                # With several losers the winner takes the best single value, not their sum.
                wins[outcome.winner, max(outcome.skunks)] += 1
        elif isinstance(each, Result):
            continue  # Only an edited file can put games with other sides in one match.
        games.append(each)
        is_found = is_found or each.id == game_id
        if is_found and so_far:
            break
    return Match(tuple(games), terms, wins, net_debts(debts))


def by_match(
    games: Iterable[Summary | Damaged], series_of: Callable[[str], Sequence[Result | Damaged]]
) -> list[tuple[Match | None, list[Summary | Damaged]]]:
    """The games in their order, with each match's gathered at the place of its first."""
    groups: list[tuple[Match | None, list[Summary | Damaged]]] = []
    listed_with: dict[str, list[Summary | Damaged]] = {}
    for game in games:
        if game.id not in listed_with:
            match = (
                match_of(series_of(game.match), game.id, game.settings) if isinstance(game, Summary) else None
            )
            together: list[Summary | Damaged] = []
            groups.append((None if match and match.is_single_game else match, together))
            listed_with |= {each.id: together for each in (game, *(match.games if match else ()))}
        listed_with[game.id].append(game)
    return groups


def _tally(wins: _Wins, terms: Settings) -> tuple[int, ...]:
    worth = ACC_POINTS if terms.acc_points else HOME_POINTS
    return tuple(sum(wins[side, skunk] * each for skunk, each in enumerate(worth)) for side in terms.sides)


def _winner(wins: _Wins, terms: Settings) -> Side | None:
    if not terms.match_to:
        return None
    tally = _tally(wins, terms)
    return Side(tally.index(max(tally))) if max(tally) >= terms.match_to else None


def _is_over(wins: _Wins, *all_terms: Settings) -> bool:
    return any(_winner(wins, terms) is not None for terms in all_terms)


def is_another_sitting(game: Game, now: float) -> bool:
    """A match with no total to reach ends when the players have put the cards away."""
    return not game.settings.match_to and now - game.log[-1].at > _SITTING_SECONDS


def check_decided(game: Game) -> None:
    """A rematch waits until nothing that is open could change this game's result."""
    if game.winner is None:
        raise OutOfTurnError("This game is not over yet.")
    if game.open_call:
        raise OutOfTurnError("A call is still open, and could change the result. Settle it first.")
    if know(game).racers:
        raise OutOfTurnError("Say who went out first, and then start the rematch.")


def next_dealer(game: Game) -> Seat:
    """The lowest score deals. Between equals or partners, whoever the deal would reach first."""
    around = game.settings.round_from(game.deal.dealer)
    return min(around, key=lambda seat: game.scores[game.settings.side_of(seat)])
