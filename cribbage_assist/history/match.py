"""A match is a game and its rematches. This adds up its match points, and says when it is over."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import OutOfTurnError
from ..game.mending.race import racers
from ..game.settings import Seat, Settings, Side
from ..game.state import Debts, Game, Outcome, net_debts
from .summary import Damaged, Result, Summary, last_scored, spares

# Long enough for any break in one evening's play.
_SITTING_SECONDS = 12 * 3600

# How many games were won, keyed by the winning side and by the worst skunk in that game: 0, 1 or 2.
_Wins = Counter[tuple[Side, int]]


class Match(NamedTuple):
    games: tuple[Result | Damaged, ...]
    terms: Settings
    """The settings of the match's latest game, since players may change them as they go."""
    wins: _Wins
    debts: Debts
    spares: tuple[Result, ...]
    """The versions of its games that are left out, because another version counts."""

    @property
    def points(self) -> tuple[int, ...]:
        return _points(self.wins, self.terms)

    @property
    def games_won(self) -> tuple[int, ...]:
        winners = [side for side, _ in self.wins.elements()]
        return tuple(map(winners.count, self.terms.sides))

    @property
    def winner(self) -> Side | None:
        return _winner(self.wins, self.terms)

    @property
    def is_single_game(self) -> bool:
        return len(self.games) < 2 and not self.terms.match_to

    @property
    def reopened(self) -> tuple[int, Summary] | None:
        """An earlier game whose win has been taken back, with its number."""
        for number, game in enumerate(self.games[:-1], start=1):
            if isinstance(game, Summary) and game.is_overturned and not game.outcome:
                return number, game
        return None

    @property
    def unknown(self) -> list[int]:
        """The number of each damaged game whose result is not known, and so earns no match points."""
        numbered = enumerate(self.games, start=1)
        return [number for number, game in numbered if isinstance(game, Damaged) and not game.result]

    def is_over_for(self, terms: Settings) -> bool:
        """Whether a rematch with these terms must begin a new match, because this one is won already.

        It is won if a side has enough match points under either its own terms or the new ones.
        """
        return _is_over(self.wins, self.terms, terms)


def latest_results(stored: Sequence[Summary | Damaged], results: Iterable[Result]) -> list[Result | Damaged]:
    """A match's games in order, from the games that are stored here and the results that the match has kept.

    A kept result stands in for a game that is deleted or damaged, or that was played further on another host.
    """
    games: list[Result | Damaged] = list(stored)
    for result in sorted(results, key=lambda result: result.changed):
        # Versions of one game began at the same moment, though another host may know them by other ids.
        same = [g for g in games if g.id == result.id] or [g for g in games if g.started == result.started]
        if same and isinstance(damaged := same[0], Damaged):
            games[games.index(damaged)] = replace(damaged, started=result.started, result=result)
        elif all(
            isinstance(g, Result) and (g.chosen, g.changed) < (result.chosen, result.changed) for g in same
        ):
            games = [*(game for game in games if game not in same), result]
    return sorted(games, key=lambda game: (game.started, game.result.changed if game.result else 0))


def match_of(
    match_games: Sequence[Result | Damaged], game_id: str, settings: Settings, *, so_far: bool = False
) -> Match:
    """The match that a game is in, or with `so_far` that match as the game left it.

    `match_games` are the games that were stored as one match, in order. A correction can end the match before
    the last of them, and the games that follow then form the next match.
    """
    games: list[Result | Damaged] = []
    terms, wins, debts, is_found = settings, _Wins(), Debts(), False
    # The game is looked for by its start time and not by its id, so that a spare version finds its match too.
    spare_ids, began = spares(match_games), next((g.started for g in match_games if g.id == game_id), None)
    for each in (game for game in match_games if game.id not in spare_ids):
        result = each.result if isinstance(each, Damaged) else each
        if result and len(result.scores) != len(settings.sides):
            continue  # Only an edited file can put games with other sides in one match.
        if result:
            if _is_over(wins, terms, result.settings):
                if is_found:
                    break
                games, wins, debts = [], _Wins(), Debts()
            terms = result.settings
            for debt in result.debts:
                debts[debt.debtor, debt.creditor] += debt.pennies
            if outcome := result.outcome:
                wins[outcome.winner, _skunk_won(outcome)] += 1
        games.append(each)
        is_found = is_found or each.started == began
        if is_found and so_far:
            break
    # The names come from this game, because a deleted game's result may hold a name that was later corrected.
    terms = replace(terms, names=settings.names, teams=settings.teams, dealer=None)
    starts = {game.started for game in games}
    own_spares = tuple(
        g for g in match_games if isinstance(g, Result) and g.id in spare_ids and g.started in starts
    )
    return Match(tuple(games), terms, wins, net_debts(debts), own_spares)


def by_match(
    games: Iterable[Summary | Damaged], match_games: Callable[[str], Sequence[Result | Damaged]]
) -> list[tuple[Match | None, list[Summary | Damaged]]]:
    """Group the games by match, keeping their order. Each group stands where its first game stood."""
    groups: list[tuple[Match | None, list[Summary | Damaged]]] = []
    listed_with: dict[str, list[Summary | Damaged]] = {}
    for game in games:
        if game.id not in listed_with:
            match = (
                match_of(match_games(game.match), game.id, game.settings)
                if isinstance(game, Summary)
                else None
            )
            together: list[Summary | Damaged] = []
            groups.append((None if match and match.is_single_game else match, together))
            listed_with |= {
                each.id: together for each in (game, *((*match.games, *match.spares) if match else ()))
            }
        listed_with[game.id].append(game)
    return groups


def _skunk_won(outcome: Outcome) -> int:
    """The worst skunk in the game: 0, 1, or 2 for a double. Skunking several losers is worth no more."""
    return max(outcome.skunks)


def worth_of(outcome: Outcome, terms: Settings) -> int:
    """The match points that this win earns."""
    return terms.match_points[_skunk_won(outcome)]


def _points(wins: _Wins, terms: Settings) -> tuple[int, ...]:
    worth = terms.match_points
    return tuple(sum(wins[side, skunk] * each for skunk, each in enumerate(worth)) for side in terms.sides)


def _winner(wins: _Wins, terms: Settings) -> Side | None:
    if not terms.match_to:
        return None
    points = _points(wins, terms)
    return Side(points.index(max(points))) if max(points) >= terms.match_to else None


def _is_over(wins: _Wins, *all_terms: Settings) -> bool:
    return any(_winner(wins, terms) is not None for terms in all_terms)


def is_another_sitting(game: Game, now: float) -> bool:
    """Whether an open-ended match has ended because nothing has been scored for many hours."""
    return not game.settings.match_to and now - last_scored(game.log) > _SITTING_SECONDS


def check_decided(game: Game) -> None:
    """A rematch waits until nothing that is open could change this game's result."""
    if game.winner is None:
        raise OutOfTurnError("This game is not over yet.")
    if game.open_call:
        raise OutOfTurnError("A call is still open, and could change the result. Settle it first.")
    if racers(game):
        raise OutOfTurnError("Say who went out first, and then start the rematch.")


def next_dealer(game: Game) -> Seat:
    """The lowest score deals. Between tied players or partners, it is whoever the deal would reach first."""
    around = game.settings.round_from(game.deal.dealer)
    return min(around, key=lambda seat: game.scores[game.settings.side_of(seat)])
