"""The running score of people who play each other again and again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..game.settings import Settings, Side, default_name, name_key
from .summary import Summary
from .tallies import Tally

# The players that Home shows are picked from this many of the latest games.
RECENT_GAMES = 12


class Rivalry(NamedTuple):
    settings: Settings
    wins: tuple[int, ...]
    """How many games each side has won."""
    streak: int
    last_winner: Side | None
    has_tally: bool


def side_key(settings: Settings, side: Side) -> str:
    """A key for a side's players, in any order. Joining with a space is safe, since a `name_key` has none."""
    return " ".join(sorted(name_key(settings.names[seat]) for seat in settings.seats_of(side)))


def rivals_key(settings: Settings) -> str:
    """Equal for games between the same sides, wherever they sat."""
    return "\n".join(sorted(side_key(settings, side) for side in settings.sides))


def players_of(names: Iterable[str]) -> frozenset[str]:
    """Equal for games with the same players, however they sat or were paired."""
    return frozenset(map(name_key, names))


def settings_of(games: Iterable[Summary], tallies: Iterable[Tally]) -> list[Settings]:
    return [game.settings for game in games] + [tally.settings for tally in tallies]


def latest_pair(recent: Sequence[Summary], tallies: Sequence[Tally]) -> Sequence[str]:
    """The names of the two who last played each other, if any have. `recent` is newest first."""
    tables = settings_of(recent, tallies)
    return next((table.names for table in tables if table.seats == 2 and are_named(table)), ())


def likely_rivals(recent: Sequence[Summary]) -> list[Summary]:
    """The latest game of the players who played last, and of those who play most often if they differ.

    `recent` is newest first. Games whose players have no names, or share one, are left out.
    """
    named = [game for game in recent if are_named(game.settings)]
    latest = {rivals_key(game.settings): game for game in reversed(named)}
    keys = [rivals_key(game.settings) for game in named]
    most_played = [key for key, _ in Counter(keys).most_common(1)]
    return [latest[key] for key in dict.fromkeys(keys[:1] + most_played)]


def rivalry(settings: Settings, winners: Sequence[str], tallies: Sequence[Tally]) -> Rivalry:
    """`winners` is the `side_key` of whoever won each game between these sides, newest first."""
    keys, wins = [side_key(settings, side) for side in settings.sides], Counter(winners)
    own_tallies = [tally for tally in tallies if rivals_key(tally.settings) == rivals_key(settings)]
    for tally in own_tallies:
        wins.update(dict(zip(map(name_key, tally.names), tally.wins, strict=True)))
    has_tally = any(any(tally.wins) for tally in own_tallies)
    streak = len(list(takewhile(lambda winner: winner == winners[0], winners)))
    last_winner = next((Side(side) for side, key in enumerate(keys) if key in winners[:1]), None)
    return Rivalry(settings, tuple(wins[key] for key in keys), streak, last_winner, has_tally)


def are_named(settings: Settings) -> bool:
    """Whether these players can be told from those of another game."""
    is_named = any(name != default_name(seat) for seat, name in enumerate(settings.names))
    return is_named and len(set(map(name_key, settings.names))) == settings.seats
