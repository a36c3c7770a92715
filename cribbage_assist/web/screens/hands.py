"""The card pad inside a game: the starter, and a hand or crib to count and peg."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...game import decide
from ...game.events import Event, PegKind
from ...game.state import Game
from .. import forms
from ..forms import Typed
from ..table import Table, act, unless_won_first
from ..views.count import CountView, count_view, laid_cards, suggested_cards

blueprint = Blueprint("hands", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/starter")
def starter(game_id: str) -> str:
    return _starter_page(Table.load(game_id), None)


@blueprint.post("/starter")
def cut(game_id: str) -> ResponseReturnValue:
    return act(
        game_id,
        lambda game: decide.cut(game, forms.card("card"), with_heels=forms.flag("heels")),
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
        fields = ("side", "seat", "hand", "starter", "crib")
        return table.link("hands.count", **{name: forms.text(name) or None for name in fields})

    def answer(game: Game) -> list[Event]:
        return decide.answer_heels(game, forms.card("starter"), was_keyed=forms.flag("keyed"))

    return act(game_id, answer, then=back)


@blueprint.get("/count")
def count(game_id: str) -> ResponseReturnValue:
    table = Table.load(game_id)
    view = _count_view(table, None)
    return table.page("game/count.html", view=view), 422 if view.refusal else 200


@blueprint.post("/counts")
def peg(game_id: str) -> ResponseReturnValue:
    def pegging(game: Game) -> list[Event]:
        cards = Typed.hand().read()
        said = replace(forms.peg(game.settings, cards.kind), cards=cards.cards, starter=cards.starter)
        if (seen := forms.optional_number("seen")) is not None:
            decide.check_not_counted_since(game, said, seen)
        return decide.peg_cards(game, said, forms.optional_number("claim"))

    return act(
        game_id,
        unless_won_first(pegging),
        refused=lambda table, refusal: table.page("game/count.html", view=_count_view(table, refusal)),
    )


def _count_view(table: Table, refusal: str | None) -> CountView:
    said = forms.peg(table.game.settings, PegKind.CRIB if forms.flag("crib") else PegKind.HAND)
    typed = suggested_cards(table.game, said)
    typed = replace(typed, starter=forms.cards_text("starter")) if "starter" in request.values else typed
    typed = replace(typed, cards=forms.cards_text("hand")) if "hand" in request.values else typed
    return count_view(table.game, table.link, said, typed, refusal)
