"""History's list of games, gathered into matches."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...game.settings import Side
from ...history.match import Match
from ...history.summary import Damaged, Summary
from ..table import phrases
from ..table.results import Listed, listed, match_terms, match_title


@dataclass(frozen=True, slots=True)
class Group:
    """The games of one match. A game that is in no match is a group by itself, with no title."""

    games: list[Listed]
    title: str = ""
    terms: str = ""
    points: Sequence[tuple[Side, str, int]] = ()


def group(match: Match | None, games: Sequence[Summary | Damaged]) -> Group:
    if match is None:
        return Group([listed(game) for game in games])
    labels = {game.id: f"Game {number}" for number, game in enumerate(match.games, start=1)}
    labels |= dict.fromkeys(match.repeated, "Another version, not counted")
    points = [(side, phrases.short_side(match.terms, side), match.points[side]) for side in match.terms.sides]
    title = "A match" if match.winner is None else match_title(match)
    return Group([listed(game, labels.get(game.id, "")) for game in games], title, match_terms(match), points)
