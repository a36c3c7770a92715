"""What a route can reach: the store, the limits, and whose browser is asking."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from flask import Flask, Response, current_app, g, request

from ...game.events import Event
from ...game.settings import Settings
from ...ids import ID, derived_id, new_id
from ...options import Options
from ...store.browser import Browser
from ...store.codec import write, write_event
from ...store.database import Database, StorageError
from ...store.games import Games
from ...store.lists import Lists
from ...store.rows import NoSuchGameError
from . import forms
from .limits import FILES_AT_ONCE, Inline, Queue, Throttle
from .recent_photos import RecentPhotos

COOKIE = "cribbage"
# Set if a browser opens or stores a game on its very first request, and cleared by its second.
OPENED = "cribbage-opened"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Each page renews it.


@dataclass(frozen=True, slots=True)
class Services:
    options: Options
    database: Database
    games: Games
    lists: Lists
    new_games: Throttle
    photo_limit: Throttle
    lessons: Throttle
    uploads: Queue
    """For photos."""
    files: Queue
    """For downloads of games, and loading them."""
    photos: RecentPhotos
    frames: RecentPhotos
    """The live camera's, which are held apart so that they cannot crowd the photos out."""


def install(app: Flask, options: Options) -> None:
    database, queue = Database(options.data_dir), Inline if options.on_phone else Queue
    app.extensions["cribbage"] = Services(
        options,
        database,
        Games(database),
        Lists(database),
        Throttle(options.games_per_minute, "new games"),
        Throttle(options.photos_per_minute, "photos"),
        Throttle(options.photos_per_minute, "confirmed photos"),
        queue(options.photos_at_once),
        queue(FILES_AT_ONCE),
        RecentPhotos(has_threads=not options.on_phone),
        RecentPhotos(has_threads=not options.on_phone),
    )
    app.before_request(_welcome_back)
    app.after_request(_keep_cookies)


def services() -> Services:
    found: Services = current_app.extensions["cribbage"]
    return found


def offers(screen: str) -> bool:
    """Whether this app has a screen, named by its blueprint or an endpoint. If not, nothing links to it."""
    return screen.partition(".")[0] in current_app.blueprints


def client() -> str:
    return request.remote_addr or ""


def has_cookie() -> bool:
    return bool(ID.fullmatch(request.cookies.get(COOKIE, "")))


def browser_id() -> str:
    """This browser's id. The cookie it comes from is never stored or shown."""
    if "cookie" not in g:
        g.cookie = request.cookies[COOKIE] if has_cookie() else new_id()
    return derived_id("browser", g.cookie)


def phone() -> str:
    """The mark on this browser's entries. Downloads hold it, so it is too long to be forged."""
    return derived_id("phone", request.cookies[COOKIE] if has_cookie() else "")[:12]


def browser() -> Browser:
    return Browser(
        services().database, browser_id(), keeps_cookies=has_cookie(), phone=phone() if has_cookie() else ""
    )


def add_to_history(game_id: str) -> None:
    """Add a game to this browser's history, once the browser has shown that it keeps cookies.

    A link preview never comes back, and a place in its history would stop the game from being erased.
    """
    if has_cookie():
        with suppress(StorageError, NoSuchGameError):  # The board can still be read when the disk is full.
            browser().open(game_id)
    await_cookie(game_id)


def await_cookie(game_id: str = "none") -> None:
    """If this browser sent no cookie, finish adding this game to its history when it comes back with one."""
    if not has_cookie():
        browser_id()
        g.opened = game_id


def _welcome_back() -> None:
    # A preview may fetch the page's icon and manifest, with the cookies that it was just given.
    if OPENED in request.cookies and has_cookie() and request.blueprint not in (None, "install", "worker"):
        with suppress(StorageError, NoSuchGameError):
            browser().note_that_it_keeps_cookies()
            g.opened = ""
            browser().open(request.cookies[OPENED])


def start_game(settings: Settings, events: Sequence[Event] = (), started: float | None = None) -> str:
    """Returns the game's id. A repeat of the request starts no other game."""
    # A request id alone must not open a stranger's game, so the sender and the content must match too.
    request_id, content = forms.request_id(), (write(settings), *map(write_event, events))
    senders = [browser_id()] if has_cookie() else [browser_id(), client()]
    repeats = [derived_id("start", sender, request_id, *content) for sender in senders if request_id]
    game_id = services().games.start(settings, browser(), repeats, events=events, started=started)
    await_cookie(game_id)
    return game_id


def is_partial() -> bool:
    """Whether a fragment is wanted. htmx's back button and `hx-select` both ask for full pages."""
    default = "partial" if "HX-Request" in request.headers else "full"
    return request.headers.get("HX-Request-Type", default) == "partial"


def _keep_cookies(response: Response) -> Response:
    for name, value in ((COOKIE, g.get("cookie")), (OPENED, g.get("opened"))):
        if value is not None:
            seconds = _COOKIE_SECONDS if value else 0
            response.set_cookie(name, value, seconds, httponly=True, samesite="Lax", secure=request.is_secure)
    return response
