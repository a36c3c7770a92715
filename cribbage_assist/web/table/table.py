"""What the screens of an open game share: loading it, and following it as it changes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from flask import render_template, request

from ...game.dealing.knowledge import Knowledge, know
from ...game.events import Settled
from ...game.replay import as_of
from ...game.state import Game
from ...history.match import Match, match_of
from ...history.rivalry import Rivalry, are_named
from ...history.summary import Damaged, Result, Summary
from ...ids import stamp_of
from ...store.saved import Saved
from ..request.context import browser, is_partial, services
from ..request.errors import RecordedResultError
from .links import Links
from .live import LiveView, Screen, board_data, live_view, rematch_to_follow
from .notices import Notice, late_news, who_went_out
from .wiring import wiring


@dataclass(frozen=True)
class Table:
    saved: Saved
    game: Game
    versions: dict[int, Game] = field(default_factory=dict)
    """The game at each version that this request has replayed, such as the one before its own write."""

    @staticmethod
    def load(game_id: str) -> "Table":
        saved, game = services().games.load(game_id)
        check_pegged_here(game)
        return Table(saved, game)

    def as_of(self, version: int) -> Game:
        """The game at an earlier version. It is replayed only if this request does not have it already."""
        if version not in self.versions:
            self.versions[version] = as_of(self.game, version)
        return self.versions[version]

    @property
    def link(self) -> Links:
        return Links(self.saved.id)

    @cached_property
    def next_link(self) -> Links | None:
        """The game that followed this one, unless it is gone or this browser is not offered it."""
        next_id = browser().next_game(self.saved.id) if self.game.has_rematch else None
        return Links(next_id) if next_id else None

    @cached_property
    def known(self) -> Knowledge:
        return know(self.game)

    @cached_property
    def match_games(self) -> list[Result | Damaged]:
        return services().lists.match_games(self.saved.match)

    def match(self, *, so_far: bool = False) -> Match:
        return match_of(self.match_games, self.saved.id, self.game.settings, so_far=so_far)

    def rivalry(self) -> Rivalry | None:
        """How these players stand over all the games that this browser knows of."""
        settings, own = self.game.settings, browser()
        return own.rivalry(settings, own.tallies.all()) if are_named(settings) else None

    @property
    def stamp(self) -> str:
        log = self.game.log
        return _stamp(self.saved.id, len(log), log[-1].at if log else 0, self.match_games)

    def page(self, template: str, screen: Screen = Screen.NEWS, **values: object) -> str:
        """A page of the game other than the board. It still hears of a call, a verdict or a rematch."""
        return render_template(template, link=self.link, live=self.news(screen), **values)

    @property
    def notice(self) -> Notice | None:
        """What any screen of the game has to show. The board adds notices of its own."""
        game, link = self.game, self.link
        return who_went_out(game, link) or wiring().dispute_notice(self) or late_news(game, link)

    def news(self, screen: Screen) -> LiveView:
        game, link, notice = self.game, self.link, self.notice
        follow = rematch_to_follow(game, self.next_link("board.page") if self.next_link else "")
        if screen is Screen.VERDICT and notice and not notice.actions:
            notice = None
        elif screen is Screen.DISPUTE:
            call, notice = game.open_call_entry, None
            follow = follow or (link("muggins.page", call=call.number) if call else self.after_dispute)
        poll, board = link("board.page", screen=screen), board_data(game, self.known)
        return live_view(game, screen, poll, self.stamp, notice, follow, game_id=self.saved.id, board=board)

    @property
    def after_dispute(self) -> str:
        """Where to go when a call closes: to the count if cards settled it, and otherwise to the board."""
        last = next((e.event for e in reversed(self.game.standing) if isinstance(e.event, Settled)), None)
        is_news = last is not None and last is self.game.log[-1].event
        return (
            self.link("log.entry", entry=last.claim)
            if last and last.evidence and is_news
            else self.link("board.page")
        )


def check_pegged_here(game: Game) -> None:
    """A recorded result has no board and no log. It is changed only on its own form."""
    if game.is_recorded:
        raise RecordedResultError


def live_screen(table: Table, refusal: str | None = None) -> str:
    """The screen that a phone says it is on: the page, or just the part of it that follows the game."""
    screen = next((each for each in Screen if each == request.args.get("screen")), Screen.BOARD)
    if screen not in (Screen.BOARD, Screen.PLAY) and is_partial():
        return render_template("table/_news.html", live=table.news(screen), refusal=refusal)
    return wiring().draw_board(Screen.PLAY if screen is Screen.PLAY else Screen.BOARD, table, refusal)


def is_unchanged(game_id: str) -> bool:
    """Whether a poll's version is still current. Phones poll every second, so the log is not replayed."""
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
