"""The card pad inside a game: the starter, and a hand or crib to count and peg."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...cards import notation
from ...game import decide
from ...game.events import Event, Evidence, PegKind
from ...game.state import Game, Line
from .. import forms
from ..forms import Typed
from ..table import Table, act

blueprint = Blueprint("hands", __name__, url_prefix="/games/<game_id>")

_RECENT = 6


@blueprint.get("/starter")
def starter(game_id: str) -> str:
    return _starter_page(Table.load(game_id), None)


@blueprint.post("/starter")
def cut(game_id: str) -> ResponseReturnValue:
    return act(
        game_id,
        lambda game: decide.cut(game, forms.card("card")),
        then=lambda table: table.url("play.show" if forms.text("from") == "play" else "board.show"),
        refused=_starter_page,
    )


def _starter_page(table: Table, refusal: str | None) -> str:
    return table.render("game/starter.html", refusal=refusal)


@blueprint.post("/heels")
def heels(game_id: str) -> ResponseReturnValue:
    def back(table: Table) -> str:
        """To the count that offered it, if one did and there is still a game to count in."""
        if not forms.text("hand") or table.game.winner is not None:
            return table.url("board.show")
        return table.url(
            "hands.count", **{name: forms.text(name) for name in ("side", "hand", "starter", "crib")}
        )

    return act(game_id, lambda game: decide.peg_heels(game, forms.card("starter")), then=back)


@blueprint.get("/count")
def count(game_id: str) -> ResponseReturnValue:
    page, is_refused = _count_page(Table.load(game_id), None)
    return page, 422 if is_refused else 200


@blueprint.post("/counts")
def peg(game_id: str) -> ResponseReturnValue:
    def peg_cards(game: Game) -> Event:
        evidence = Typed.hand().read()
        return decide.peg_cards(game, forms.number("side"), evidence, forms.optional_number("claim"))

    return act(game_id, peg_cards, refused=lambda table, refusal: _count_page(table, refusal)[0])


def _count_page(table: Table, refusal: str | None) -> tuple[str, bool]:
    deal, side = table.game.deal, forms.number("side")
    table.game.settings.check_side(side)
    turn = None if deal.is_adrift else deal.turn_of(side)
    typed = Typed.hand(turn.kind if turn else PegKind.HAND, deal.starter_for(side))
    if "hand" not in request.values and (laid := deal.known_hand(turn)):
        typed = Typed(PegKind.HAND, notation(laid), typed.starter)
    evidence, unreadable = typed.attempt()
    refusal = refusal or unreadable
    twice = evidence and next((line for line in table.game.lines[-_RECENT:] if _is_of(line, evidence)), None)
    page = table.render(
        "game/count.html", side=side, typed=typed, evidence=evidence, twice=twice, refusal=refusal
    )
    return page, refusal is not None


def _is_of(line: Line, entered: Evidence) -> bool:
    pegged = line.evidence
    return pegged is not None and (set(pegged.cards), pegged.starter) == (set(entered.cards), entered.starter)
