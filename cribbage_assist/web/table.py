"""What the screens of an open game share: loading it, writing to it, and drawing it live."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..errors import CribbageError
from ..game.events import Event
from ..game.match import Match, tally
from ..game.state import Game
from ..store.games import Listed, Saved
from . import forms
from .context import is_partial, phone, services
from .errors import status_of

_LONGEST_WAIT = 24 * 3600


@dataclass(frozen=True)
class Table:
    saved: Saved
    game: Game

    @staticmethod
    def load(game_id: str) -> "Table":
        saved = services().games.load(game_id)
        return Table(saved, saved.replay())

    @cached_property
    def games_of_match(self) -> list[Listed]:
        return services().games.in_match(self.saved.match)

    @cached_property
    def match(self) -> Match | None:
        """None for a single game with no total to reach."""
        if not self.game.settings.match_to and services().games.count_in_match(self.saved.match) < 2:
            return None
        return tally([each.summary for each in self.games_of_match])

    def url(self, endpoint: str, **values: object) -> str:
        return url_for(endpoint, game_id=self.saved.id, **values)  # type: ignore[arg-type]

    def render(self, template: str, **values: object) -> str:
        game = self.game
        return render_template(
            template, table=self, game=game, settings=game.settings, deal=game.deal, **values
        )


def live_screen(table: Table, refusal: str | None = None) -> str:
    """The board, or the play card by card: the page, or just the part of it that changes."""
    screen = "play" if request.endpoint == "play.show" or request.args.get("screen") == "play" else "board"
    return table.render(f"game/{'_' if is_partial() else ''}{screen}.html", refusal=refusal)


def is_unchanged(game_id: str) -> bool:
    """Phones ask every second with the version they have, so this folds nothing."""
    known = request.args.get("version")
    return is_partial() and known is not None and known == str(services().games.version(game_id))


def act(
    game_id: str,
    decide: Callable[[Game], Event],
    *,
    then: Callable[[Table], str] = lambda table: table.url("board.show"),
    refused: Callable[[Table, str], str] = live_screen,
) -> ResponseReturnValue:
    """Append what `decide` returns, and go on to `then`. A refusal shows the `refused` screen."""

    def unless_stale(game: Game) -> Event:
        game.check_step(forms.text("step") or None)
        return decide(game)

    try:
        # A tap that waited for a signal is dated when it was made.
        waited = min(max(forms.optional_number("waited") or 0, 0), _LONGEST_WAIT)
        written = services().games.append(
            game_id, unless_stale, request_id=forms.request_id(), phone=phone(), at=time.time() - waited
        )
    except CribbageError as error:
        screen = live_screen if is_partial() else refused
        return screen(Table.load(game_id), str(error)), status_of(error)
    table = Table(*written)
    return live_screen(table) if is_partial() else redirect(then(table), 303)
