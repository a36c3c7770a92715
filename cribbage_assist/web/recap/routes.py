"""After the game: the recap, the match and the rematch."""

import time
from dataclasses import replace

from flask import Blueprint, redirect, url_for
from flask.typing import ResponseReturnValue

from ...errors import OutOfTurnError
from ...history.match import check_decided, is_another_sitting, next_dealer
from ...store.saved import Opened
from ..request import forms
from ..request.context import add_to_history, browser, client, services, start_game
from ..table.acting import on_refusal
from ..table.choices import with_match_points
from ..table.table import Table
from .view import recap_view

blueprint = Blueprint("recap", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/recap")
def page(game_id: str) -> str:
    table = Table.load(game_id)
    so_far = table.match(so_far=True)
    view = recap_view(table.game, table.known, table.match(), so_far, has_rematch=bool(table.next_link))
    return table.page("recap/recap.html", view=view, can_delete=browser().find(game_id) is not None)


@blueprint.post("/rematch")
@on_refusal()
def rematch(game_id: str) -> ResponseReturnValue:
    table = Table.load(game_id)
    if table.game.open_call:  # The call could change the result, so it is settled first.
        return redirect(table.link("muggins.page"), 303)
    check_decided(table.game)
    return _begin_after(table, new_match=False)


@blueprint.post("/again")
def play_again(game_id: str) -> ResponseReturnValue:
    """Home's button. Another phone may have played rematches since, so this follows the latest of them."""
    table = Table.load([game_id, *browser().later_games(game_id)][-1])
    try:
        check_decided(table.game)
    except OutOfTurnError:
        return redirect(table.link("board.page"), 303)
    return _begin_after(table, new_match=is_another_sitting(table.game, time.time()))


def _begin_after(table: Table, *, new_match: bool) -> ResponseReturnValue:
    last = table.game.settings
    dealer, match_to = forms.optional_seat("dealer", last), forms.optional_number("match_to")
    settings = replace(
        with_match_points(last),
        dealer=next_dealer(table.game) if dealer is None else dealer,
        match_to=last.match_to if match_to is None else match_to,
    )
    services().new_games.admit(client())
    own, games, game_id = browser(), services().games, table.saved.id
    new_match = new_match or table.match().is_over_for(settings)
    if not (next_id := own.next_game(game_id)):
        # The players' phones follow a new match. So someone who only looked at this game gets a separate one.
        has_a_say = own.with_a_say([Opened(table.saved, table.game).summarize()])
        is_apart = games.next_game(game_id) or (new_match and not has_a_say)
        next_id = (
            start_game(settings) if is_apart else games.rematch(game_id, settings, own, new_match=new_match)
        )
    add_to_history(next_id)
    return redirect(url_for("board.page", game_id=next_id), 303)
