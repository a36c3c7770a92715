"""Recording the result of a game that was pegged on a real board, and correcting it on the same form."""

import time
from datetime import date, datetime, timedelta, timezone, tzinfo

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError
from ...game.settings import Seat, Settings, check_distinct, tidy_name
from ...history.recorded import result_events
from ...history.summary import Summary
from ...store.rows import NoSuchGameError
from ..request import forms
from ..request.context import browser, client, services, start_game
from ..request.errors import sentence_of, status_of

blueprint = Blueprint("results", __name__)

_EARLIEST = date(1971, 1, 1)  # Windows cannot convert a moment from before 1970.
_MINUTES_IN_A_DAY = 24 * 60


@blueprint.get("/results")
@blueprint.get("/results/<game_id>")
def page(game_id: str | None = None, refusal: str | None = None) -> str:
    sent = request.form or (_fields(_recorded(game_id)) if game_id else request.args)
    names, today = sent.getlist("name") or browser().latest_pair(), date.today().isoformat()
    return render_template(
        "history/result.html", game_id=game_id, names=names, sent=sent, today=today, refusal=refusal
    )


def _recorded(game_id: str) -> Summary:
    game = browser().find(game_id)
    if not (isinstance(game, Summary) and game.day):
        raise NoSuchGameError
    return game


def _fields(game: Summary) -> MultiDict[str, str]:
    """The form as it would have been filled in for this result."""
    settings, (winner, skunks) = game.settings, game.outcome or (None, ())
    scores = ["" if side == winner or side in game.unsaid else game.scores[side] for side in settings.sides]
    fields: dict[str, list[object]] = {
        "name": [*settings.names],
        "players": [forms.players_field(settings)],
        "winner": [winner],
        "score": [scores[1 - winner] if winner in (0, 1) and len(scores) == 2 else ""],
        "scores": [*scores],
        "skunk": [skunks[game.unsaid[0]] if skunks and game.unsaid else 0],
        "target": [settings.target],
        "date": [game.day],
    }
    return MultiDict((name, str(value)) for name, values in fields.items() for value in values)


@blueprint.post("/results")
@blueprint.post("/results/<game_id>")
def record(game_id: str | None = None) -> ResponseReturnValue:
    old = _recorded(game_id) if game_id else None
    try:
        settings, zone = _settings(), _zone()
        if (seat := forms.optional_number("winner")) is None or not 0 <= seat < settings.seats:
            raise CribbageError("Say who won.")
        # Two sides have one box, for the loser. Three or four have a box each.
        typed = (
            [forms.text("score")] * 2
            if len(settings.sides) == 2
            else [*request.form.getlist("scores"), *[""] * 4]
        )
        day, skunk = _day(zone), forms.optional_number("skunk") or 0
        events = result_events(settings, settings.side_of(Seat(seat)), typed, skunk, day)
        started = old.started if old and old.day == day.isoformat() else _started(day, zone)
        services().new_games.admit(client())
        if old:
            services().games.correct_result(old.id, settings, events, started)
        else:
            start_game(settings, events, started)
    except (CribbageError, TooManyRequests) as error:
        return page(game_id, sentence_of(error)), status_of(error)
    return redirect(url_for("history.page"), 303)


def _settings() -> Settings:
    names = forms.playing(tuple(map(tidy_name, request.form.getlist("name"))))
    if not all(names):
        raise CribbageError(f"Give {'both' if len(names) == 2 else 'all the'} players’ names.")
    check_distinct(names)
    teams = forms.text("players") == "teams"
    return Settings(names, teams, dealer=None, target=forms.optional_number("target") or 121)


def _zone() -> tzinfo | None:
    """The phone's time zone, which its script sends as minutes east of UTC. None is the server's."""
    minutes = forms.optional_number("zone")
    is_sent = minutes is not None and abs(minutes) < _MINUTES_IN_A_DAY
    return timezone(timedelta(minutes=minutes or 0)) if is_sent else None


def _now(zone: tzinfo | None) -> datetime:
    return datetime.fromtimestamp(time.time(), zone)


def _day(zone: tzinfo | None) -> date:
    today = _now(zone).date()
    try:
        day = date.fromisoformat(forms.text("date") or today.isoformat())
    except ValueError:
        raise CribbageError(f"Give the date as year, month and day, as in {today}.") from None
    # With no script the phone's zone is not known, and its today can be the server's tomorrow.
    if not _EARLIEST <= day <= today + timedelta(days=zone is None):
        raise CribbageError(f"Give a date from {_EARLIEST.year} up to today.")
    return day


def _started(day: date, zone: tzinfo | None) -> float:
    """Where the result stands among the games. Today's comes after all that have been played.

    Another day's is put at noon, and a thousandth of a second after those that were recorded before it.
    """
    if day >= (now := _now(zone)).date():
        return now.timestamp()
    return datetime(day.year, day.month, day.day, 12, tzinfo=zone).timestamp() + browser().size() / 1000
