"""Choosing which version of a game counts, and deleting a game or one of its versions."""

import time
from contextlib import suppress

from ..errors import CribbageError
from ..game.events import Moment, VersionChosen
from ..history.summary import Summary
from ..history.versions import first_of_its_own
from ..ids import just_after
from .browser import Browser
from .deletions import Deletion
from .games import Games


def choose_version(games: Games, browser: Browser, game_id: str) -> None:
    if isinstance(game := browser.find(game_id), Summary) and len(versions := browser.versions(game)) > 1:
        _choose(games, game_id, versions, dropping=None)


def delete_game(games: Games, browser: Browser, game_id: str) -> None:
    """Delete a game from this browser, and record the deletion where an old download could undo it.

    A recorded result gets a `Deletion`. One version of a game gets a `VersionChosen` in the log of the
    version that remains, which names the deleted one.
    """
    game = browser.find(game_id)
    if isinstance(game, Summary) and game.day:
        browser.take_deletions([Deletion(game_id, just_after(game.changed, time.time()))])
    versions = browser.versions(game) if isinstance(game, Summary) else []
    others = [each for each in versions if each.id != game_id]
    # Deleting the version that counts would make another count for everyone. So that is not recorded if
    # another browser still has the deleted version.
    if others and (versions[-1].id != game_id or not browser.shares(game_id)):
        own, *logs = (games.load(each).game.log for each in (game_id, *(each.id for each in others)))
        _choose(games, others[-1].id, versions, first_of_its_own(own, logs))
    browser.delete(game_id)


def _choose(games: Games, game_id: str, versions: list[Summary], dropping: Moment | None) -> None:
    at = just_after(max(max(each.chosen, each.changed) for each in versions), time.time())
    with suppress(CribbageError):  # A log that is full takes no note.
        games.append(game_id, lambda *_: [VersionChosen(dropping)], request_id=None, phone="", at=at)
