"""The play, followed card by card. It is only a screen, so players can leave it at any point."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from ...game.pegging.card_by_card import LayCard, SayGo
from ..request import forms
from ..table.acting import act, on_refusal, reply
from ..table.live import Screen
from ..table.table import Table, is_unchanged
from .screens import draw

blueprint = Blueprint("play", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/play")
def page(game_id: str) -> ResponseReturnValue:
    return ("", 204) if is_unchanged(game_id) else draw(Screen.PLAY, Table.load(game_id), None)


@blueprint.post("/cards")
@on_refusal()
def lay(game_id: str) -> ResponseReturnValue:
    table = act(game_id, LayCard(forms.any_card("card")))
    return reply(table, table.link("play.page"))


@blueprint.post("/go")
@on_refusal()
def go(game_id: str) -> ResponseReturnValue:
    table = act(game_id, SayGo(forms.optional_number("seat")))
    return reply(table, table.link("play.page"))
