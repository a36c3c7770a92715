"""Changing a player's name in a game that has begun."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..events import Event, Renamed
from ..replay import as_changed
from ..settings import Seat, Settings, check_distinct, name_key
from ..state import Game


@dataclass(frozen=True)
class Rename:
    names: Mapping[Seat, str]
    """Only the seats that the player changed, so that another phone's new names are not overwritten."""

    def decide(self, game: Game) -> list[Event]:
        renamed: list[Event] = [
            Renamed(seat, name) for seat, name in self.names.items() if name != game.settings.names[seat]
        ]
        if renamed:
            check_distinct(as_changed(game.settings, renamed).names)
        return renamed


def rename_players(game: Game, new_names: Mapping[str, str]) -> list[Event]:
    """Rename players by their old names, wherever they sit. A name that is not in the game is ignored."""
    by_seat = {seat: new for old, new in new_names.items() for seat in seats_named(game.settings, old)}
    return Rename(by_seat).decide(game)


def seats_named(settings: Settings, name: str) -> list[Seat]:
    return [Seat(seat) for seat, each in enumerate(settings.names) if name_key(each) == name_key(name)]


def changed_names(before: Settings, now: Settings) -> dict[str, str]:
    return {old: new for old, new in zip(before.names, now.names, strict=True) if old != new}
