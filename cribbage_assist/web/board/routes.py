"""The board: pegs, who deals, Undo, and the answers to what it asks."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from ...errors import OutOfTurnError
from ...game import amend, crossed, decide
from ...game.events import Event, PegKind
from ...game.state import Game
from ...store.ids import stamp_of
from ..counting.view import whose_count
from ..request import forms
from ..request.context import add_to_history, is_partial
from ..table.table import Table, act, is_unchanged, live_screen

blueprint = Blueprint("board", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def page(game_id: str) -> ResponseReturnValue:
    if is_unchanged(game_id):
        return "", 204
    table = Table.load(game_id)
    if not is_partial():
        add_to_history(game_id)
    # Without scripts, Hand and Crib are links to the board with its sheet open.
    sheet, kind = None, forms.choice("kind", PegKind)
    if kind and kind.is_count and "side" in request.args:
        sheet = whose_count(table.game, table.known, forms.peg(table.game.settings, kind))
    return live_screen(table, sheet=sheet)


@blueprint.post("/pegs")
def peg(game_id: str) -> ResponseReturnValue:
    def pegging(game: Game) -> list[Event]:
        kind = forms.choice("kind", PegKind) or PegKind.PLAIN
        return decide.peg(game, forms.peg(game.settings, kind, forms.number("points")))

    return act(game_id, pegging)


@blueprint.get("/reopening")
def warn_of_undo(game_id: str) -> ResponseReturnValue:
    table = Table.load(game_id)
    view = table.board("board")
    if not view.undo_needs_warning:
        return redirect(table.link("board.page"), 303)
    return table.page("board/reopen.html", view=view)


@blueprint.post("/undo")
def undo(game_id: str) -> ResponseReturnValue:
    def take_back(game: Game) -> list[Event]:
        if request_id := forms.text("of"):
            return amend.undo_request(game, request_id)
        if game.latest and forms.text("stamp") not in ("", stamp_of(game.latest.number, game.latest.at)):
            raise OutOfTurnError(amend.STALE_UNDO)
        return amend.undo(game, forms.optional_number("entry"))

    return act(game_id, take_back)


@blueprint.post("/dealer")
def dealer(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda game: decide.name_dealer(game, game.settings.seat(forms.number("seat"))))


@blueprint.post("/deals")
def begin_deal(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda game: decide.begin_deal(game, forms.optional_seat("dealer", game.settings)))


@blueprint.post("/race")
def race(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda game: crossed.decide_race(game, game.settings.side(forms.number("side"))))


@blueprint.post("/twins")
def remove_twins(game_id: str) -> ResponseReturnValue:
    def removing(game: Game) -> list[Event]:
        return [e for twin in crossed.twins(game) for e in amend.remove(game, twin.number, twin.number)]

    return act(game_id, removing)
