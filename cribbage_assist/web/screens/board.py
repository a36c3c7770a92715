"""The game screen: the board, the keys and the guide strip."""

from contextlib import suppress

from flask import Blueprint
from flask.typing import ResponseReturnValue

from ...errors import OutOfTurnError
from ...game import amend, decide
from ...game.events import Event, PegKind
from ...game.state import Game
from ...store.database import StorageError
from .. import forms
from ..context import is_partial, shelf
from ..table import Table, act, is_unchanged, live_screen

blueprint = Blueprint("board", __name__, url_prefix="/games/<game_id>")


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    if is_unchanged(game_id):
        return "", 204
    table = Table.load(game_id)
    if not is_partial():
        with suppress(StorageError):  # The board can still be read when the disk is full.
            shelf().open(game_id)
    return live_screen(table)


@blueprint.post("/pegs")
def peg(game_id: str) -> ResponseReturnValue:
    return act(
        game_id,
        lambda game: decide.peg(
            game, forms.number("side"), forms.number("points"), forms.choice("kind", PegKind)
        ),
    )


@blueprint.post("/undo")
def undo(game_id: str) -> ResponseReturnValue:
    def take_back(game: Game) -> Event:
        # A phone names a tap that it has had no reply to by that tap's request.
        if request_id := forms.text("of"):
            made = next((entry for entry in game.log if entry.request_id == request_id), None)
            if made is None:
                raise OutOfTurnError("That tap never counted, so there is nothing to undo.")
            return amend.undo(game, made.number)
        return amend.undo(game, forms.optional_number("entry"))

    return act(game_id, take_back)


@blueprint.post("/dealer")
def dealer(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda game: decide.choose_dealer(game, forms.number("seat")))


@blueprint.post("/show")
def begin_show(game_id: str) -> ResponseReturnValue:
    return act(game_id, decide.begin_show)


@blueprint.post("/deals")
def pass_deal(game_id: str) -> ResponseReturnValue:
    return act(game_id, decide.pass_deal)
