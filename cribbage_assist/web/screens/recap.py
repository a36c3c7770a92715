"""After the game: the recap, the match and the rematch."""

from dataclasses import replace

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from ...history.match import check_decided, next_dealer
from .. import forms
from ..context import browser, client, services
from ..table import Table
from ..views.recap import recap_view

blueprint = Blueprint("recap", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/recap")
def show(game_id: str) -> str:
    table = Table.load(game_id)
    return table.page("game/recap.html", view=recap_view(table.game, table.match, table.games_of_match))


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    table = Table.load(game_id)
    last = table.game.settings
    check_decided(table.game)
    dealer, match_to = forms.optional_seat("dealer", last), forms.optional_number("match_to")
    settings = replace(
        last,
        dealer=next_dealer(table.game) if dealer is None else dealer,
        match_to=last.match_to if match_to is None else match_to,
        acc_points=forms.flag("acc_points", last.acc_points),
    )
    services().new_games.admit(client())
    is_won = table.match is not None and table.match.winner is not None
    next_id = services().games.rematch(game_id, settings, browser(), new_match=is_won)
    return redirect(url_for("board.show", game_id=next_id), 303)
