"""The rivalries that Home leads with, and the names that it offers for a new game."""

from dataclasses import dataclass

from ...game.settings import default_name, name_key
from ...history.rivalry import Rivalry
from ...history.summary import Summary
from ..request.forms import players_field
from ..table import wording
from ..table.scorelines import Listed, listed


@dataclass(frozen=True, slots=True)
class RivalryView:
    wins: list[tuple[str, int]]
    """The leader first."""
    note: str
    names: tuple[str, ...]
    latest: Listed | None
    """The game that Play again follows. None if their latest win is a recorded result or in a paper tally."""
    players: str
    """How many they are, as a new game's form says it."""


def rivalry_view(rivalry: Rivalry, latest: Summary | None) -> RivalryView:
    settings, note = rivalry.settings, ""
    wins = [(wording.short_side(settings, side), rivalry.wins[side]) for side in settings.sides]
    if rivalry.last_winner is not None:
        games = "game" if rivalry.streak == 1 else f"{rivalry.streak:,} games"
        note = f"{wording.short_side(settings, rivalry.last_winner)} won the last {games}."
    leader_first = sorted(wins, key=lambda each: -each[1])
    note += " Wins from before the app are included." * rivalry.has_tally
    played = listed(latest) if latest and not latest.day else None
    return RivalryView(leader_first, note.strip(), settings.names, played, players_field(settings))


def remembered_names(latest_first: list[Summary]) -> list[str]:
    """The latest game's names, and after them others who have played lately, each once."""
    names = {name_key(name): name for game in latest_first[:1] for name in game.settings.names}
    for game in latest_first:
        for seat, name in enumerate(game.settings.names):
            if name != default_name(seat):
                names.setdefault(name_key(name), name)
    return ["" if name == default_name(seat) else name for seat, name in enumerate(names.values())]
