"""Home, starting a game, and the rules."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError
from ...game.settings import Muggins, Seat, Settings, default_name, tidy_name
from ...store.codec import write_settings
from ...store.games import Listed
from ...store.ids import derived_id
from .. import forms
from ..context import browser, client, has_cookie, services, shelf
from ..errors import sentence_of, status_of

blueprint = Blueprint("home", __name__)

_RECENT = 12
_RULES = ("target", "muggins", "pennies", "match_to", "acc_points")


@blueprint.get("/")
def show() -> str:
    recent = shelf().recent(_RECENT)
    return render_template("home.html", recent=recent, **_remembered(recent))


@blueprint.get("/rules")
def rules() -> str:
    return render_template("rules.html")


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    try:
        settings = _settings()
        services().new_games.admit(client())
        game_id = services().games.start(settings, browser(), _requests(settings))
    except (CribbageError, TooManyRequests) as error:
        kept = {"names": request.form.getlist("name"), "rules": {name: forms.text(name) for name in _RULES}}
        page = render_template(
            "home.html", recent=shelf().recent(_RECENT), refusal=sentence_of(error), **kept
        )
        return page, status_of(error)
    return redirect(url_for("board.show", game_id=game_id), 303)


def _settings() -> Settings:
    # Home sends all four name boxes, and the button says how many are playing.
    players = forms.text("players")
    typed = request.form.getlist("name")[: {"2": 2, "3": 3}.get(players)]
    target = forms.optional_number("target")
    return Settings(
        names=tuple(tidy_name(name) or default_name(seat) for seat, name in enumerate(typed)),
        teams=players == "teams" or forms.flag("teams"),
        dealer=Seat(forms.optional_number("dealer") or 0),
        target=121 if target is None else target,
        muggins=forms.choice("muggins", Muggins) or Muggins.OFF,
        pennies=forms.flag("pennies"),
        match_to=forms.optional_number("match_to") or 0,
        acc_points=forms.flag("acc_points"),
    )


def _requests(settings: Settings) -> list[str]:
    """What a repeat of this request would look like. An id alone must not open a stranger's game."""
    request_id = forms.request_id()
    if request_id is None:
        return []
    senders = [browser()] if has_cookie() else [browser(), client()]
    return [derived_id("start", sender, request_id, write_settings(settings)) for sender in senders]


def _remembered(recent: list[Listed]) -> dict[str, object]:
    """Each seat's name and the house rules, as they were in the latest game that had them."""
    latest_first = [each.summary.settings for each in sorted(recent, key=lambda each: -each.started)]
    names: list[str] = []
    for settings in latest_first:
        names += settings.names[len(names) :]
    rules = {name: getattr(latest_first[0], name) for name in _RULES} if recent else {}
    return {
        "names": ["" if name == default_name(seat) else name for seat, name in enumerate(names)],
        "rules": {
            name: str(int(value) if isinstance(value, int) else value) for name, value in rules.items()
        },
    }
