"""The whole show from one photo, in a game or with none. The page's address holds all of it."""

from dataclasses import replace

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ...cards import Card, parse_cards
from ...entering.groups import PLAYERS, Spread
from ...errors import CribbageError
from ...game import whole_show
from ...game.events import Event
from ...game.state import Game
from ...game.whole_show import WholeShow
from ...scoring.muggins import check_points
from ..pad import learning
from ..request import forms
from ..table.table import Table, act
from .view import game_spread_view, spread_view

blueprint = Blueprint("spread", __name__)


@blueprint.get("/whole-show")
def count() -> str:
    spread = _spread(None)
    _learn_corrections(spread)
    return render_template(
        "whole_show/whole_show.html", view=spread_view(spread, learning.shots()), pick=_picked(spread)
    )


@blueprint.get("/games/<game_id>/whole-show")
def show(game_id: str) -> str:
    return _page(Table.load(game_id), None)


@blueprint.post("/games/<game_id>/whole-show")
def peg(game_id: str) -> ResponseReturnValue:
    def pegging(game: Game) -> list[Event]:
        return whole_show.peg(game, _show(game, _spread(game.settings.seats)))

    reply = act(game_id, pegging, refused=_page)
    learning.learn(_spread(None).cards)
    return reply


def _page(table: Table, refusal: str | None) -> str:
    game, spread = table.game, _spread(table.game.settings.seats)
    _learn_corrections(spread)
    view = game_spread_view(game, table.link, spread, _show(game, spread), learning.shots())
    return table.page(
        "whole_show/whole_show.html", view=view, deal=game.deal.number, refusal=refusal, pick=_picked(spread)
    )


def _show(game: Game, spread: Spread) -> WholeShow:
    dealer, heels = forms.optional_seat("dealer", game.settings), forms.heels(game.settings)
    return WholeShow(spread.starter, spread.hands, spread.claims, dealer, heels)


def _picked(spread: Spread) -> tuple[int | None, bool]:
    """The slot that has been tapped, and whether it wants a card from the pad rather than a swap."""
    if (slot := _slot("change", spread)) is not None:
        return slot, True
    slot = _slot("pick", spread)
    return slot, slot is not None and not spread.slots[slot]


def _spread(players: int | None) -> Spread:
    if not forms.text("cards"):
        return Spread.blank(players or min(PLAYERS))
    spread = Spread.parse(forms.cards_text("cards"), forms.number_list("turns"))
    if players not in (None, len(spread.turns) - 1):
        raise CribbageError("That show is for another number of players.")
    unsure = frozenset(() if forms.flag("all_right") else parse_cards(forms.cards_text("unsure")))
    return _after_tap(replace(spread, unsure=unsure, claims=_claims()))


def _learn_corrections(spread: Spread) -> None:
    if not spread.doubtful and len(spread.hands) == len(spread.turns):
        learning.learn(spread.cards, only_corrected=True)


def _claims() -> dict[int, int]:
    pairs = forms.number_list("claims")
    claims = dict(zip(pairs[::2], pairs[1::2], strict=False))
    if forms.text("claim"):
        claims[forms.number("claiming")] = forms.number("claim")
    for claim in claims.values():
        check_points(claim, "claim")
    return {turn: claim for turn, claim in claims.items() if turn != forms.optional_number("unclaim")}


def _after_tap(spread: Spread) -> Spread:
    old, _, new = forms.cards_text("fix").partition("=")
    if old and Card.parse(old) in spread.slots:
        return spread.put(spread.slots.index(Card.parse(old)), Card.parse(new) if new else None)
    match forms.number_list("name"):
        case [group, turn] if {group, turn} <= set(spread.turns):
            return spread.named(group, turn)
    if (slot := _slot("from", spread)) is not None:
        if (other := _slot("to", spread)) is not None:
            return spread.swapped(slot, other)
        if forms.text("put"):
            return spread.put(slot, forms.card("put"))
    return spread


def _slot(name: str, spread: Spread) -> int | None:
    slot = forms.optional_number(name)
    return slot if slot in range(len(spread.slots)) else None
