"""The three steps of a route that changes a game: it builds a command, calls `act`, and calls `reply`."""

import sys
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import redirect
from flask.typing import ResponseReturnValue

from ...errors import CribbageError
from ...game.command import Command
from ...game.events import Event
from ...game.settings import Settings
from ...game.state import Game
from ...phones.landing import Tap, land
from ..request import forms
from ..request.context import is_partial, phone, services
from ..request.errors import status_of
from .table import Table, check_pegged_here, live_screen

Route = Callable[..., ResponseReturnValue]

_LONGEST_WAIT = 24 * 3600
# A tap that has a signal leaves its phone at once, so one that waited longer than this was held up.
_PROMPT_SECONDS = 0.25


def seating(game_id: str) -> Settings:
    """What a form's seats and sides are checked against."""
    return services().games.seating(game_id)


def act(game_id: str, command: Command) -> Table:
    """Decide the command and store its events, in one transaction. A refusal raises, and stores nothing."""
    tap, versions = _tap(), dict[int, Game]()

    def decide(game: Game, mark: str) -> list[Event]:
        check_pegged_here(game)
        versions[game.version] = game
        return land(game, tap._replace(phone=mark), command)

    written = services().games.append(
        game_id, decide, request_id=forms.request_id(), phone=tap.phone, at=tap.at
    )
    return Table(*written, versions)


def reply(table: Table, then: str = "") -> ResponseReturnValue:
    """A phone's script gets the live part of its screen. A plain form is sent on to `then`, or the board."""
    return live_screen(table) if is_partial() else redirect(then or table.link("board.page"), 303)


def on_refusal(page: Callable[[Table, str], str] = live_screen) -> Callable[[Route], Route]:
    """If the route's form or its command is refused, this page is shown with the reason."""

    def decorate(route: Route) -> Route:
        @wraps(route)
        def refusing(game_id: str, **values: Any) -> ResponseReturnValue:
            try:
                return route(game_id, **values)
            except CribbageError as error:
                screen = live_screen if is_partial() else page
                return screen(Table.load(game_id), str(error)), status_of(error)

        return refusing

    return decorate


def _tap() -> Tap:
    """A phone says how long its tap waited, and what it had seen. A program does not, and is never late."""
    waited, seen = forms.optional_seconds("waited"), forms.optional_number("seen")
    at, is_timed = time.time() - min(max(waited, 0), _LONGEST_WAIT), waited > 0 or seen is not None
    seen = seen and max(seen, 0) if is_timed else sys.maxsize
    return Tap(phone(), at, seen, forms.optional_number("deal"), is_late=waited > _PROMPT_SECONDS)
