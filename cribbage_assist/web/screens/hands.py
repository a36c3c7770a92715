"""The card pad inside a game: the starter, and a hand or crib to count and peg."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from ...game import decide
from ...game.events import Event
from ...game.state import Game
from .. import entered, forms
from ..pads import hand_pad, learn_from_pad
from ..table import Table, act, unless_won_first
from ..views.count import count_view, laid_cards, next_count, suggested_hand

blueprint = Blueprint("hands", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/starter")
def starter(game_id: str) -> str:
    return _starter_page(Table.load(game_id), None)


@blueprint.post("/starter")
def cut(game_id: str) -> ResponseReturnValue:
    return act(
        game_id,
        lambda game: decide.cut(game, forms.any_card("card"), with_heels=forms.flag("heels")),
        then=_back_from_starter,
        refused=_starter_page,
    )


def _back_from_starter(table: Table) -> str:
    return table.link(
        "play.show" if forms.text("from") == "play" and table.game.winner is None else "board.show"
    )


def _starter_page(table: Table, refusal: str | None) -> str:
    return table.page(
        "game/starter.html", laid=laid_cards(table.game), back=_back_from_starter(table), refusal=refusal
    )


@blueprint.post("/heels")
def heels(game_id: str) -> ResponseReturnValue:
    def back(table: Table) -> str:
        """To the count that asked, if one did and there is still a game to count in."""
        if not forms.text("hand") or table.game.winner is not None:
            return table.link("board.show")
        return table.link(
            "hands.count", side=forms.text("side"), seat=forms.text("seat"), **entered.carried()
        )

    def answer(game: Game) -> list[Event]:
        return decide.answer_heels(game, forms.any_card("starter"), was_keyed=forms.flag("keyed"))

    return act(game_id, answer, then=back)


@blueprint.get("/count")
def count(game_id: str) -> ResponseReturnValue:
    return _count_page(Table.load(game_id), None)


@blueprint.get("/count/next")
def onward(game_id: str) -> ResponseReturnValue:
    table = Table.load(game_id)
    return redirect(next_count(table.game, table.link), 303)


@blueprint.post("/counts")
def peg(game_id: str) -> ResponseReturnValue:
    def pegging(game: Game) -> list[Event]:
        said = forms.count(game.settings)
        if (seen := forms.optional_number("seen")) is not None:
            decide.check_not_counted_since(game, said, seen)
        return decide.peg_cards(game, said, entered.hand().read(), forms.optional_number("claim"))

    reply = act(game_id, unless_won_first(pegging), refused=lambda table, why: _count_page(table, why)[0])
    learn_from_pad()
    return reply


def _count_page(table: Table, refusal: str | None) -> tuple[str, int]:
    said = forms.count(table.game.settings)
    pad = hand_pad(entered.hand(suggested_hand(table.game, said)), refusal)
    view = count_view(table.game, table.link, said, pad)
    screen = "onward" if "onward" in request.args else "news"
    return table.page("game/count.html", screen, view=view), 422 if pad.refusal else 200
