"""The play, followed card by card. It is only a screen, so players can leave it at any point."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from ...game import decide
from ..request import forms
from ..table.table import Table, act, is_unchanged, live_screen

blueprint = Blueprint("play", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/play")
def page(game_id: str) -> ResponseReturnValue:
    return ("", 204) if is_unchanged(game_id) else live_screen(Table.load(game_id), screen="play")


@blueprint.post("/cards")
def lay(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda game: decide.lay_card(game, forms.card("card")), then=_back)


@blueprint.post("/go")
def go(game_id: str) -> ResponseReturnValue:
    return act(game_id, lambda game: decide.say_go(game, forms.optional_number("seat")), then=_back)


def _back(table: Table) -> str:
    return table.link("play.page")
