"""Games in lists: Home's rivalries and games to resume, and History's matches."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...game.settings import Side
from ...history.match import Match
from ...history.rivalry import Rivalry
from ...history.summary import Damaged, Summary
from ..table import phrases
from ..table.links import Links
from ..table.results import Score, match_terms, match_title, scoreline


@dataclass(frozen=True, slots=True)
class Listed:
    link: Links
    started: float
    scores: list[Score]
    """There are none for a damaged game."""
    is_over: bool
    label: str = ""


@dataclass(frozen=True, slots=True)
class Group:
    """The games of one match, or with no title a single game."""

    games: list[Listed]
    title: str = ""
    terms: str = ""
    points: Sequence[tuple[Side, str, int]] = ()


@dataclass(frozen=True, slots=True)
class RivalryView:
    wins: list[tuple[str, int]]
    """The leader first."""
    note: str
    names: tuple[str, ...]
    latest: Listed | None
    """None if they have played only in the notebook."""


def listed(game: Summary | Damaged, label: str = "") -> Listed:
    if isinstance(game, Damaged):
        return Listed(Links(game.id), game.started, [], False, label)
    return Listed(Links(game.id), game.started, scoreline(game), game.outcome is not None, label)


def group(match: Match | None, games: Sequence[Summary | Damaged]) -> Group:
    if match is None:
        return Group([listed(game) for game in games])
    labels = {game.id: f"Game {number}" for number, game in enumerate(match.games, start=1)}
    labels |= dict.fromkeys(match.repeated, "Another version, not counted")
    points = [(side, phrases.short_side(match.terms, side), match.points[side]) for side in match.terms.sides]
    title = "A match" if match.winner is None else match_title(match)
    return Group([listed(game, labels.get(game.id, "")) for game in games], title, match_terms(match), points)


def rivalry_view(rivalry: Rivalry, latest: Summary | None) -> RivalryView:
    settings, note = rivalry.settings, ""
    wins = [(phrases.short_side(settings, side), rivalry.wins[side]) for side in settings.sides]
    if rivalry.last_winner is not None:
        games = "game" if rivalry.streak == 1 else f"{rivalry.streak:,} games"
        note = f"{phrases.short_side(settings, rivalry.last_winner)} won the last {games}."
    leader_first = sorted(wins, key=lambda each: -each[1])
    return RivalryView(leader_first, note, settings.names, listed(latest) if latest else None)
