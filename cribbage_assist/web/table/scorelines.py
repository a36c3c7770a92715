"""How a game stands or ended, for the board, the recap and the lists."""

from dataclasses import dataclass
from datetime import date

from ...game.settings import Side
from ...game.state import Game
from ...history.match import Match
from ...history.summary import Damaged, Result, Summary
from ..request.wording import plural
from . import wording
from .links import Links

_SKUNKS = ("", "skunked", "double skunked")


@dataclass(frozen=True, slots=True)
class Banner:
    winner: Side
    headline: str
    details: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Score:
    side: Side
    name: str
    score: int | None
    """None if a recorded result leaves it out."""
    has_won: bool
    skunk: str


def banner_of(game: Game, match: Match | None = None) -> Banner | None:
    """Pass the match as this game left it, so that only the deciding game says who took the match."""
    if game.outcome is None:
        return None
    settings, (winner, skunks) = game.settings, game.outcome
    details = [
        f"{wording.short_side(settings, side)} {'are' if settings.teams else 'is'} {_SKUNKS[skunks[side]]}"
        for side in settings.sides
        if skunks[side]
    ] or [f"by {settings.target - sorted(game.scores)[-2]}"]
    if match and match.winner is not None:
        details.append(f"{wording.short_side(settings, match.winner)} took the match")
    return Banner(winner, wording.does(settings, winner, "win"), tuple(details))


def scoreline(game: Game | Result) -> list[Score]:
    winner, skunks = game.outcome or (None, [0] * len(game.scores))
    unsaid = game.unsaid if isinstance(game, Result) else ()
    scores = [None if side in unsaid else score for side, score in enumerate(game.scores)]
    return [
        Score(side, game.settings.side_name(side), scores[side], side == winner, _SKUNKS[skunks[side]])
        for side in game.settings.sides
    ]


def match_title(match: Match) -> str:
    return "The match" if match.winner is None else f"{match.terms.side_name(match.winner)} took the match"


def match_terms(match: Match) -> str:
    total = match.terms.match_to
    terms = plural(len(match.games), "game")
    terms += f", to {total}" if total else ""
    return f"{terms}. The match points are incomplete" if match.unknown else terms


def rematch_label(match: Match, *, has_begun: bool) -> str:
    if has_begun:
        return "Go to the rematch"
    return "New match" if match.winner is not None else "Rematch"


@dataclass(frozen=True, slots=True)
class Listed:
    link: Links
    started: float
    scores: list[Score]
    """There are none for a damaged game."""
    is_over: bool
    label: str = ""
    day: date | None = None
    """The date of a recorded result, which has no time of day."""

    @property
    def page(self) -> str:
        return self.link("results.page" if self.day else "recap.page" if self.is_over else "board.page")


def listed(game: Summary | Damaged, label: str = "") -> Listed:
    if isinstance(game, Damaged):
        return Listed(Links(game.id), game.started, [], False, label)
    day = date.fromisoformat(game.day) if game.day else None
    return Listed(Links(game.id), game.started, scoreline(game), game.outcome is not None, label, day)
