"""What a view can reach: the store, the limits, and whose browser is asking."""

from dataclasses import dataclass

from flask import Flask, Response, current_app, g, request

from ..options import Options
from ..store.browsers import Shelf
from ..store.database import Database
from ..store.games import Games
from ..store.ids import ID, derived_id, new_id
from .limits import Queue, Throttle
from .shots import Shots

COOKIE = "cribbage"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Each page renews it.


@dataclass(frozen=True, slots=True)
class Services:
    options: Options
    database: Database
    games: Games
    new_games: Throttle
    photos: Throttle
    lessons: Throttle
    uploads: Queue
    shots: Shots


def install(app: Flask, options: Options) -> None:
    database = Database(options.data_dir)
    app.extensions["cribbage"] = Services(
        options,
        database,
        Games(database),
        Throttle(options.games_per_minute, "new games"),
        Throttle(options.photos_per_minute, "photos"),
        Throttle(options.photos_per_minute, "confirmed photos"),
        Queue(options.photos_at_once),
        Shots(),
    )
    app.after_request(_keep_cookie)


def services() -> Services:
    found: Services = current_app.extensions["cribbage"]
    return found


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
    return Shelf(services().database, services().games, of or browser())


def is_partial() -> bool:
    """A fragment is wanted. htmx's back button and `hx-select` both ask for full pages."""
    default = "partial" if "HX-Request" in request.headers else "full"
    return request.headers.get("HX-Request-Type", default) == "partial"


def _keep_cookie(response: Response) -> Response:
    if "cookie" in g:
        response.set_cookie(
            COOKIE, g.cookie, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=request.is_secure
        )
    return response
