"""What the screens of an open game share: loading it, writing to it, and following it live."""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import CribbageError
from ...game import decide
from ...game.events import Event, Settled
from ...game.knowledge import Knowledge, know
from ...game.state import Game
from ...history.match import Match, match_of
from ...history.summary import Damaged, Result, Summary
from ...phones.landing import Decision, Tap, land
from ...store.ids import stamp_of
from ...store.saved import Saved
from ..board.view import BoardView, board_view
from ..counting.view import next_count
from ..request import forms
from ..request.context import is_partial, phone, services
from ..request.errors import status_of
from .links import Links
from .live import LiveView, board_data, live_view, rematch_to_follow
from .notices import for_other_pages

_LONGEST_WAIT = 24 * 3600


@dataclass(frozen=True)
class Table:
    saved: Saved
    game: Game

    @staticmethod
    def load(game_id: str) -> "Table":
        return Table(*services().games.load(game_id))

    @property
    def link(self) -> Links:
        return Links(self.saved.id)

    @cached_property
    def known(self) -> Knowledge:
        return know(self.game)

    @cached_property
    def match_games(self) -> list[Result | Damaged]:
        return services().lists.match_games(self.saved.match)

    def match(self, *, so_far: bool = False) -> Match:
        return match_of(self.match_games, self.saved.id, self.game.settings, so_far=so_far)

    @property
    def stamp(self) -> str:
        log = self.game.log
        return _stamp(self.saved.id, len(log), log[-1].at if log else 0, self.match_games)

    def board(self, screen: str) -> BoardView:
        return board_view(self.game, self.known, self.match(so_far=True), self.link, screen, self.stamp)

    def page(self, template: str, screen: str = "news", **values: object) -> str:
        """A page of the game other than the board. It still hears of a call, a verdict or a rematch."""
        return render_template(template, link=self.link, live=self.news(screen), **values)

    def news(self, screen: str) -> LiveView:
        game, link = self.game, self.link
        notice, follow = (
            for_other_pages(game, self.known, link),
            rematch_to_follow(game, link.rematch("board.page")),
        )
        if screen == "verdict" and notice and not notice.actions:
            notice = None  # That page gives the verdict in full.
        if screen == "dispute":
            # The page of an open call is the dispute, so it moves with it instead of giving notice of it.
            call = game.open_call_entry
            notice, follow = (
                None,
                follow or (link("muggins.page", call=call.number) if call else self.after_dispute),
            )
        if screen == "onward":
            # This pad opened by itself, so it moves on by itself if another phone pegs its count.
            follow = follow or next_count(game, self.known, link)
        poll, board = link("board.page", screen=screen), board_data(game, self.known)
        return live_view(game, screen, poll, self.stamp, notice, follow, game_id=self.saved.id, board=board)

    @property
    def after_dispute(self) -> str:
        """A verdict by the cards has a page for its count. Anything else is told on the board."""
        last = next((e.event for e in reversed(self.game.standing) if isinstance(e.event, Settled)), None)
        is_news = last is not None and last is self.game.log[-1].event
        return (
            self.link("log.entry", entry=last.claim)
            if last and last.evidence and is_news
            else self.link("board.page")
        )


def live_screen(table: Table, refusal: str | None = None, screen: str | None = None, **values: object) -> str:
    """The screen that a phone is on: the page, or just the part of it that follows the game."""
    screen = screen or request.args.get("screen", "board")
    if screen in ("news", "verdict", "dispute", "onward") and is_partial():
        return render_template("table/_news.html", live=table.news(screen), refusal=refusal)
    screen = screen if screen == "play" else "board"
    template = f"board/{'_' if is_partial() else ''}{screen}.html"
    return render_template(template, view=table.board(screen), link=table.link, refusal=refusal, **values)


def is_unchanged(game_id: str) -> bool:
    """Phones ask every second with the version they have, so this folds nothing."""
    if not is_partial() or "version" not in request.args:
        return False
    match, number, at = services().games.last_entry(game_id)
    if request.args["version"] != str(number):
        return False
    return request.args.get("stamp") == _stamp(game_id, number, at, services().lists.match_games(match))


def _stamp(game_id: str, number: int, at: float, match_games: Sequence[Result | Damaged]) -> str:
    """A board shows the match so far, so it is out of date once an earlier game has changed."""
    earlier = list(takewhile(lambda game: game.id != game_id, match_games))
    doubts = (game.id for game in earlier if isinstance(game, Summary) and game.racers)
    return stamp_of(number, at, *(game.result and game.result.scores for game in earlier), *doubts)


def _tap() -> Tap:
    """A phone says how long its tap waited, and what it had seen. A program does not, and is never late."""
    waited, seen = forms.optional_seconds("waited"), forms.optional_number("seen")
    is_timed = waited > 0 or seen is not None
    return Tap(phone(), time.time() - min(max(waited, 0), _LONGEST_WAIT), seen if is_timed else sys.maxsize)


def act(
    game_id: str,
    decision: Decision,
    *,
    then: Callable[[Table], str] = lambda table: table.link("board.page"),
    refused: Callable[[Table, str], str] = live_screen,
    also: Callable[[Table], None] = lambda _: None,
) -> ResponseReturnValue:
    """Append what `decision` returns, do what `also` follows from it, and go on to `then`.

    A refusal shows the `refused` screen.
    """

    def unless_stale(game: Game) -> list[Event]:
        decide.check_same_deal(game, forms.optional_number("deal"))
        return decision(game)

    try:
        tap = _tap()
        written = services().games.append(
            game_id, lambda game: land(game, tap, unless_stale),
            request_id=forms.request_id(), phone=tap.phone, at=tap.at,
        )  # fmt: skip
    except CribbageError as error:
        screen = live_screen if is_partial() else refused
        return screen(Table.load(game_id), str(error)), status_of(error)
    also(table := Table(*written))
    return live_screen(table) if is_partial() else redirect(then(table), 303)
