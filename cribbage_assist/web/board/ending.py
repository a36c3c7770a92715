"""The screen that a win puts in place of the keys, and the line that Share sends."""

from dataclasses import dataclass

from ...game.dealing.knowledge import Knowledge
from ...game.settings import Settings
from ...game.state import Game
from ...history.match import Match, worth_of
from ...history.recap import recap
from ...history.rivalry import Rivalry
from ...history.story import chapters
from ..table.scorelines import Banner, banner_of
from ..table.story import story_of
from ..table.wording import short_side


@dataclass(frozen=True, slots=True)
class Ending:
    banner: Banner
    has_skunk: bool
    story: str
    standings: tuple[str, ...]
    to_share: str
    """It never holds the game's link, because whoever has that can change the game."""


def ending_of(game: Game, known: Knowledge, match: Match, rivalry: Rivalry | None) -> Ending:
    settings, banner = game.settings, banner_of(game, match)
    assert banner and game.outcome
    wins = f"Games won: {_best_first(settings, rivalry.wins)}" if rivalry and any(rivalry.wins) else ""
    has_skunk = any(game.outcome.skunks)
    news = [f"{banner.headline} at cribbage: {_best_first(settings, game.scores)}"]
    story = story_of(game, chapters(game, known), recap(game, known))
    # With no skunk, the first detail is only the margin, which the scores already give.
    news += [*banner.details[0 if has_skunk else 1 :], story.removesuffix("."), wins]
    worth = worth_of(game.outcome, settings)
    standings = tuple(filter(None, [f"This win is worth {worth} match points" if worth > 1 else "", wins]))
    return Ending(banner, has_skunk, story, standings, " ".join(f"{each}." for each in news if each))


def _best_first(settings: Settings, figures: tuple[int, ...]) -> str:
    sides = sorted(settings.sides, key=lambda side: -figures[side])
    return ", ".join(f"{short_side(settings, side)}\xa0{figures[side]:,}" for side in sides)
