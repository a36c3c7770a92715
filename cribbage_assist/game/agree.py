"""Changing what was agreed before the game: a player's name, and muggins."""

from collections.abc import Mapping
from dataclasses import replace

from ..errors import OutOfTurnError
from .disputes import is_sealed
from .events import Accepted, Event, MugginsChosen, Renamed
from .replay import agreed
from .settings import Muggins, Seat, Settings, check_distinct, name_key
from .state import Game


def rename(game: Game, names: Mapping[Seat, str]) -> list[Event]:
    events: list[Event] = [
        Renamed(seat, name) for seat, name in names.items() if name != game.settings.names[seat]
    ]
    if events:
        check_distinct(agreed(game.settings, events).names)
    return events


def seats_named(settings: Settings, name: str) -> list[Seat]:
    return [Seat(seat) for seat, each in enumerate(settings.names) if name_key(each) == name_key(name)]


def changed_names(before: Settings, now: Settings) -> dict[str, str]:
    return {old: new for old, new in zip(before.names, now.names, strict=True) if old != new}


def rename_players(game: Game, new_names: Mapping[str, str]) -> list[Event]:
    """Rename players by their old names, wherever they sit. A name that is not in the game is ignored."""
    return rename(
        game, {seat: new for old, new in new_names.items() for seat in seats_named(game.settings, old)}
    )


def choose_muggins(game: Game, muggins: Muggins) -> list[Event]:
    """Switching muggins on also covers claims already pegged, since one of them is the usual reason."""
    if muggins is game.settings.muggins:
        return []
    if game.open_call:
        raise OutOfTurnError("A call is open. Settle it or cancel it, and then change muggins.")
    after = game._replace(settings=replace(game.settings, muggins=muggins))
    # While muggins was off, anyone could see the true count of any cards that had been entered. Those claims
    # are marked as accepted, so that nobody can call muggins on a count that they have seen.
    seen = [peg for peg in game.pegs if is_sealed(after, peg) and not is_sealed(game, peg)]
    return [*(Accepted(peg.number) for peg in seen), MugginsChosen(muggins)]
