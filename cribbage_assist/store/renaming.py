"""Putting a player's name right in more games than one."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from ..errors import CribbageError
from ..game.events import Event
from ..game.mending.names import rename_players, seats_named
from ..game.settings import name_key
from ..game.state import Game
from ..history.rivalry import settings_of
from ..ids import just_after
from .browser import Browser
from .games import Games
from .rows import DamagedGameError, NoSuchGameError
from .tallies import Clash


def rename_in(games: Games, game_ids: Iterable[str], new_names: Mapping[str, str], phone: str) -> None:
    """Rename in each game, one transaction each so that no peg is held up. A game that refuses is skipped."""

    def decide(game: Game, _: str) -> list[Event]:
        return rename_players(game, new_names)

    for game_id in game_ids if new_names else ():
        with suppress(CribbageError, DamagedGameError, NoSuchGameError):
            games.append(game_id, decide, request_id=None, phone=phone, at=time.time())


def rename_everywhere(games: Games, browser: Browser, old: str, new: str, phone: str) -> list[Clash]:
    """Rename a player in a browser's tallies, and in the games in which it has a say.

    If it is cut off, a second run finishes it.
    """
    played = [game for game in browser.with_a_say(browser.history()) if seats_named(game.settings, old)]
    tallies = [each for each in browser.tallies.all() if seats_named(each.settings, old)]
    tables = settings_of(played, tallies)
    if name_key(old) != name_key(new) and any(seats_named(settings, new) for settings in tables):
        raise CribbageError(f"{old} and {new} have played each other, so they cannot have one name.")
    rename_in(games, (game.id for game in played), {old: new}, phone)
    renamed = []
    for tally in tallies:
        names = tuple(new if name_key(name) == name_key(old) else name for name in tally.names)
        renamed.append(replace(tally, names=names, named=just_after(tally.changed, time.time())))
    return browser.tallies.keep(renamed)
