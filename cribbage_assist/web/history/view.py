"""History's list of games, gathered into matches."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ...game.settings import Side
from ...history.match import Match
from ...history.summary import Damaged, Result, Summary
from ...store.browser import Browser
from ..request.wording import plural
from ..table import wording
from ..table.scorelines import Listed, listed, match_terms, match_title


@dataclass(frozen=True, slots=True)
class Group:
    """The games of one match. A game that is in no match is a group by itself, with no title."""

    games: list[Listed]
    spares: Collection[str]
    """The ids of the versions that do not count, and could be chosen instead."""
    title: str = ""
    terms: str = ""
    points: Sequence[tuple[Side, str, int]] = ()
    notes: Sequence[str] = ()
    """Why the match points are not simply the wins that are listed."""


def group(
    match: Match | None, games: Sequence[Summary | Damaged], browser: Browser, spares: set[str]
) -> Group:
    numbers = {game.started: f"Game {n}" for n, game in enumerate(match.games if match else (), start=1)}
    has_spare = {game.started for game in games if game.id in spares}

    def label(game: Summary | Damaged) -> str:
        version = "Another version, not counted" if game.id in spares else "This version counts"
        return " · ".join(filter(None, [numbers.get(game.started), version * (game.started in has_spare)]))

    rows = [listed(game, label(game)) for game in games]
    if match is None:
        return Group(rows, spares)
    points = [(side, wording.short_side(match.terms, side), match.points[side]) for side in match.terms.sides]
    points = points if any(match.points) else []
    title = "A match" if match.winner is None else match_title(match)
    return Group(
        rows, spares, title, match_terms(match), points, list(_notes(match, browser.ids_in(games[0].match)))
    )


def _is_won(game: Result | Damaged) -> bool:
    return bool(game.result and game.result.outcome)


def _notes(match: Match, own_ids: Collection[str]) -> Iterator[str]:
    terms = match.terms
    if match.points != match.games_won:
        won = ", ".join(
            f"{wording.short_side(terms, side)}\xa0{match.games_won[side]}" for side in terms.sides
        )
        win, skunk, double = terms.match_points
        worth = f"A win is worth {plural(win, 'match point')}, a skunk {skunk} and a double skunk {double}."
        yield f"Games won: {won}. {worth}"
    own = {game.started for game in (*match.games, *match.spares) if game.id in own_ids}
    gone = [n for n, game in enumerate(match.games, start=1) if _is_won(game) and game.started not in own]
    if gone:
        which = f"Game {gone[0]} was" if len(gone) == 1 else f"Games {', '.join(map(str, gone))} were"
        yield f"{which} deleted, or played on another phone. That counts here, but not in your records."
