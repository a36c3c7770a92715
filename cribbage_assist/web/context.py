"""What a view can reach: the store, the limits, and whose browser is asking."""

from contextlib import suppress
from dataclasses import dataclass

from flask import Flask, Response, current_app, g, request

from ..options import Options
from ..store.browsers import Shelf
from ..store.database import Database, StorageError
from ..store.games import Games
from ..store.ids import ID, derived_id, new_id
from ..store.lists import Lists
from ..store.rows import NoSuchGameError
from .limits import FILES_AT_ONCE, Inline, Queue, Throttle
from .shots import Shots

COOKIE = "cribbage"
# Holds the game that a browser opened on its very first request, until its second.
OPENED = "cribbage-opened"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Each page renews it.


@dataclass(frozen=True, slots=True)
class Services:
    options: Options
    database: Database
    games: Games
    lists: Lists
    new_games: Throttle
    photos: Throttle
    lessons: Throttle
    uploads: Queue
    """For photos."""
    files: Queue
    """For downloads of games, and loading them."""
    shots: Shots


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
        Shots(),
    )
    app.before_request(_shelve_first_game)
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


def browser() -> str:
    """This browser's id. The cookie it comes from is never stored or shown."""
    if "cookie" not in g:
        g.cookie = request.cookies[COOKIE] if has_cookie() else new_id()
    return derived_id("browser", g.cookie)


def phone() -> str:
    """Enough to tell two phones at one table apart, and no more, since downloads hold it."""
    return derived_id("phone", request.cookies[COOKIE] if has_cookie() else "")[:6]


def shelf(of: str | None = None) -> Shelf:
    return Shelf(services().database, of or browser())


def shelve(game_id: str) -> None:
    """Put a game on this browser's shelf, once the browser has shown that it keeps cookies.

    A link preview never comes back, and a place on its shelf would stop the game from being erased.
    """
    if not has_cookie():
        browser()
        g.opened = game_id
        return
    with suppress(StorageError, NoSuchGameError):  # The board can still be read when the disk is full.
        shelf().open(game_id)


def _shelve_first_game() -> None:
    # A preview may fetch the page's icon and manifest, with the cookies that it was just given.
    if OPENED in request.cookies and has_cookie() and request.blueprint not in (None, "install", "worker"):
        shelve(request.cookies[OPENED])
        g.opened = ""


def is_partial() -> bool:
    """A fragment is wanted. htmx's back button and `hx-select` both ask for full pages."""
    default = "partial" if "HX-Request" in request.headers else "full"
    return request.headers.get("HX-Request-Type", default) == "partial"


def _keep_cookies(response: Response) -> Response:
    for name, value in ((COOKIE, g.get("cookie")), (OPENED, g.get("opened"))):
        if value is not None:
            seconds = _COOKIE_SECONDS if value else 0
            response.set_cookie(name, value, seconds, httponly=True, samesite="Lax", secure=request.is_secure)
    return response
