"""The board: pegs, who deals, Undo, and the answers to what it asks."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from ...game.dealing.dealer import BeginDeal, NameDealer
from ...game.events import PegKind
from ...game.mending.doubtful_counts import PlaceCount
from ...game.mending.race import SayWhoWentOut
from ...game.mending.twins import RemoveTwins
from ...game.mending.undo import Undo
from ...game.pegging.points import PegPoints
from ..request import forms
from ..request.context import add_to_history, is_partial
from ..table.acting import act, on_refusal, reply, seating
from ..table.counts import whose_count
from ..table.live import Screen
from ..table.table import Table, is_unchanged, live_screen
from .screens import draw
from .view import board_view

blueprint = Blueprint("board", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def page(game_id: str) -> ResponseReturnValue:
    if is_unchanged(game_id):
        return "", 204
    table = Table.load(game_id)
    if not is_partial():
        add_to_history(game_id)
    # Without scripts, each side's Hand or crib is a link to the board with its sheet open.
    kind = forms.choice("kind", PegKind)
    if kind and kind.is_count and "side" in request.args:
        sheet = whose_count(table.game, table.known, forms.peg(table.game.settings, kind))
        return draw(Screen.BOARD, table, None, sheet=sheet)
    return live_screen(table)


@blueprint.post("/pegs")
@on_refusal()
def peg(game_id: str) -> ResponseReturnValue:
    kind = forms.choice("kind", PegKind) or PegKind.PLAIN
    said = forms.peg(seating(game_id), kind, forms.number("points"))
    return reply(act(game_id, PegPoints(said)))


@blueprint.get("/reopening")
def warn_of_undo(game_id: str) -> ResponseReturnValue:
    table = Table.load(game_id)
    view = board_view(table, Screen.BOARD)
    if not view.undo_needs_warning:
        return redirect(table.link("board.page"), 303)
    return table.page("board/reopen.html", view=view)


@blueprint.post("/undo")
@on_refusal()
def undo(game_id: str) -> ResponseReturnValue:
    command = Undo(forms.optional_number("entry"), forms.text("stamp"), forms.text("of"))
    return reply(act(game_id, command))


@blueprint.post("/dealer")
@on_refusal()
def dealer(game_id: str) -> ResponseReturnValue:
    return reply(act(game_id, NameDealer(seating(game_id).seat(forms.number("seat")))))


@blueprint.post("/deals")
@on_refusal()
def begin_deal(game_id: str) -> ResponseReturnValue:
    return reply(act(game_id, BeginDeal(forms.optional_seat("dealer", seating(game_id)))))


@blueprint.post("/race")
@on_refusal()
def race(game_id: str) -> ResponseReturnValue:
    return reply(act(game_id, SayWhoWentOut(seating(game_id).side(forms.number("side")))))


@blueprint.post("/counts/<int:entry>/place")
@on_refusal()
def place_count(game_id: str, entry: int) -> ResponseReturnValue:
    return reply(act(game_id, PlaceCount(entry, forms.optional_number("stands"))))


@blueprint.post("/twins")
@on_refusal()
def remove_twins(game_id: str) -> ResponseReturnValue:
    return reply(act(game_id, RemoveTwins()))
