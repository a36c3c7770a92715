"""For the person at the computer: every phone that has games here, so that one can be given them back.

These pages open every game on the server. So their address holds a key, which is new at each start and is
printed only on the server's console. Coming from 127.0.0.1 would be no proof, since a proxy does that too.
"""

import secrets
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from ...errors import OutOfTurnError
from ...history.rivalry import RECENT_GAMES, settings_of
from ...history.summary import Summary
from ...store.browser import Browser, all_browsers
from ...store.carrying import forget_browser, only_here
from ..request.context import services
from ..request.wording import plural
from ..table.scorelines import Listed, listed
from .carry import browser_at

blueprint = Blueprint("recovery", __name__, url_prefix="/phones/<key>")

_GAMES_SHOWN = 3


class Phone(NamedTuple):
    browser_id: str
    size: int
    names: list[str]
    """The players in its latest games."""
    games: list[Listed]


@blueprint.before_request
def _check_key() -> None:
    key, given = services().options.phones_key, (request.view_args or {})["key"]
    if not key or not secrets.compare_digest(key.encode(), given.encode()):
        raise NotFound


@blueprint.get("")
def page(key: str) -> str:
    phones = [
        (_phone(browser_at(browser_id)), opened) for browser_id, opened in all_browsers(services().database)
    ]
    return render_template("history/phones.html", phones=phones, key=key)


@blueprint.get("/<source>")
def give_back(key: str, source: str, refusal: str | None = None) -> str:
    browser = browser_at(source)
    games, tallies, has_deck = only_here(services().database, browser)
    held = [(games, plural(games, "game")), (tallies, plural(tallies, "paper tally", "paper tallies"))]
    lost = [words for has, words in (*held, (has_deck, "learned deck")) if has]
    return render_template(
        "history/phone.html", phone=_phone(browser), only_here=lost, key=key, refusal=refusal
    )


@blueprint.post("/<source>/deletion")
def forget(key: str, source: str) -> ResponseReturnValue:
    try:
        forget_browser(services().database, browser_at(source))
    except OutOfTurnError as error:
        return give_back(key, source, str(error)), 409
    return redirect(url_for("recovery.page", key=key), 303)


def _phone(browser: Browser) -> Phone:
    games = browser.recent(RECENT_GAMES)
    tables = settings_of((game for game in games if isinstance(game, Summary)), browser.tallies.all())
    names = dict.fromkeys(name for settings in tables for name in settings.names)
    return Phone(browser.id, browser.size(), list(names), list(map(listed, games[:_GAMES_SHOWN])))
