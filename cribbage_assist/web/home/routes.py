"""Home, starting a game, the list of other tools, and the rules."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError
from ...game.settings import Seat, Settings, check_distinct
from ...history.rivalry import RECENT_GAMES, likely_rivals
from ...history.summary import Summary
from ..request import forms
from ..request.context import browser, client, services, start_game
from ..request.errors import sentence_of, status_of
from ..table.choices import as_fields, house_rules, with_house_rules
from ..table.scorelines import listed
from .view import RivalryView, remembered_names, rivalry_view

blueprint = Blueprint("home", __name__)

_TO_RESUME = 3


@blueprint.get("/")
def page(refusal: str | None = None) -> str:
    damaged = browser().damaged()
    spares, last = browser().spares(), browser().last_played()
    recent = [
        game for game in browser().recent(RECENT_GAMES) if isinstance(game, Summary) and game.id not in spares
    ]
    latest_first = sorted(recent, key=lambda game: -game.started)
    rivalries = _rivalries(latest_first)
    shown = [each.latest.link.game_id for each in rivalries if each.latest]
    unfinished = [listed(game) for game in recent if not (game.outcome or game.day) and game.id not in shown]
    # A form that was refused comes back as it was sent.
    names = request.form.getlist("name") if refusal else remembered_names(latest_first)
    remembered = as_fields(last.settings) if isinstance(last, Summary) else {}
    return render_template(
        "home/home.html",
        rivalries=rivalries,
        unfinished=unfinished[:_TO_RESUME],
        damaged=damaged,
        has_games=bool(recent),
        is_empty=not (recent or rivalries or damaged),
        names=names,
        players=request.form.get("players", "2"),
        remembered=remembered,
        rules=house_rules(request.form if refusal else remembered),
        refusal=refusal,
    )


def _rivalries(latest_first: list[Summary]) -> list[RivalryView]:
    tallies, views = browser().tallies.all(), []
    for latest in likely_rivals(latest_first):
        standing = browser().rivalry(latest.settings, tallies)
        if any(standing.wins):
            views.append(rivalry_view(standing, latest))
    if tallies and not views:
        views.append(rivalry_view(browser().rivalry(tallies[0].settings, tallies), None))
    return views


@blueprint.get("/more")
def more() -> str:
    return render_template("home/more.html")


@blueprint.get("/rules")
def rules() -> str:
    return render_template("home/rules.html")


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    try:
        settings = _settings()
        check_distinct(settings.names)
        services().new_games.admit(client())
        game_id = start_game(settings)
    except (CribbageError, TooManyRequests) as error:
        return page(sentence_of(error)), status_of(error)
    return redirect(url_for("board.page", game_id=game_id), 303)


def _settings() -> Settings:
    settings = Settings(
        names=forms.playing(forms.names()),
        teams=forms.text("players") == "teams" or forms.flag("teams"),
        dealer=None if forms.flag("ask_dealer") else Seat(forms.optional_number("dealer") or 0),
    )
    return with_house_rules(settings)
