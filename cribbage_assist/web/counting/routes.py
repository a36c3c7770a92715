"""The card pad inside a game: the starter, and a hand or crib to count and peg."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from ...cards import BareRank, Rank
from ...game import decide, heels
from ...game.events import Event
from ...game.state import Game
from ..pad import forms as entered
from ..pad.pads import hand_pad, learn_from_pad
from ..request import forms
from ..table import phrases
from ..table.table import Table, act
from .view import Answers, count_view, next_count, suggested_hand

blueprint = Blueprint("counting", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/starter")
def starter(game_id: str) -> str:
    return _starter_page(Table.load(game_id), None)


@blueprint.post("/starter")
def cut(game_id: str) -> ResponseReturnValue:
    return act(
        game_id,
        lambda game: heels.cut(game, forms.any_card("card")),
        then=_back_from_starter,
        refused=_starter_page,
    )


def _back_from_starter(table: Table) -> str:
    return table.link(
        "play.page" if forms.text("from") == "play" and table.game.winner is None else "board.page"
    )


def _starter_page(table: Table, refusal: str | None) -> str:
    """Where the dealer is sure to be owed his heels, the jacks on this page peg them."""
    game, deal = table.game, table.known.deal
    owed = heels.owed_if_cut(game, BareRank(Rank.JACK)) if game.winner is None else None
    side = owed.sides[0] if owed and owed.is_sure else None
    return table.page(
        "counting/starter.html",
        laid=() if deal.counts else deal.play.laid,
        jack={} if side is None else {"heels_for": side, "deal": game.deal.number},
        dealer="the dealer" if side is None else phrases.short_side(game.settings, side),
        back=_back_from_starter(table),
        refusal=refusal,
    )


@blueprint.post("/heels")
def peg_heels(game_id: str) -> ResponseReturnValue:
    def pegging(game: Game) -> list[Event]:
        answer = heels.Answer(forms.flag("keyed"), forms.optional_side("heels_for", game.settings))
        return decide.peg_heels(game, forms.any_card("starter"), answer)

    return act(game_id, pegging, then=_back_from_starter, refused=_starter_page)


@blueprint.get("/count")
def count(game_id: str) -> ResponseReturnValue:
    return _count_page(Table.load(game_id), None)


@blueprint.get("/count/next")
def onward(game_id: str) -> ResponseReturnValue:
    table = Table.load(game_id)
    return redirect(next_count(table.game, table.known, table.link), 303)


@blueprint.post("/counts")
def peg(game_id: str) -> ResponseReturnValue:
    def pegging(game: Game) -> list[Event]:
        said = forms.count(game.settings)
        cards, claim = entered.hand().read(), forms.optional_number("claim")
        return decide.peg_cards(game, said, cards, claim, forms.heels(game.settings))

    reply = act(game_id, pegging, refused=lambda table, why: _count_page(table, why)[0])
    learn_from_pad()
    return reply


def _count_page(table: Table, refusal: str | None) -> tuple[str, int]:
    said = forms.count(table.game.settings)
    pad = hand_pad(entered.hand(suggested_hand(table.game, said)), refusal)
    answers = Answers(forms.heels(table.game.settings), forms.optional_seat("dealer", table.game.settings))
    view = count_view(table.game, table.known, table.link, said, pad, answers)
    screen = "onward" if "onward" in request.args else "news"
    return table.page("counting/count.html", screen, view=view), 422 if pad.refusal else 200
