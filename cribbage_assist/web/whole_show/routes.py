"""The whole show from photos, in a game or with none. The page's address holds all of it."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...cards import Card
from ...entering.all_hands import AllHands
from ...entering.whose_hands import named
from ...game.pegging.whole_show import WholeShow
from ...game.settings import Settings
from ...scoring.muggins import check_points
from ..pad import learning
from ..pad.all_hands import read_all_hands
from ..request import forms
from ..table.acting import act, on_refusal, reply, seating
from ..table.table import Table
from .view import in_game_view, whole_show_view

blueprint = Blueprint("whole_show", __name__)


@blueprint.get("/whole-show")
def count() -> str:
    hands = _all_hands(None)
    _learn_corrections(hands)
    return render_template(
        "whole_show/whole_show.html", view=whole_show_view(hands, learning.photos()), chosen=_chosen()
    )


@blueprint.get("/games/<game_id>/whole-show")
def page(game_id: str) -> str:
    return _page(Table.load(game_id), None)


def _page(table: Table, refusal: str | None) -> str:
    game, hands = table.game, _all_hands(table.game.settings.seats)
    if not refusal:
        _learn_corrections(hands)
    view = in_game_view(game, table.link, hands, _command(game.settings, hands), learning.photos())
    return table.page(
        "whole_show/whole_show.html", view=view, deal=game.deal.number, refusal=refusal, chosen=_chosen()
    )


@blueprint.post("/games/<game_id>/whole-show")
@on_refusal(_page)
def peg(game_id: str) -> ResponseReturnValue:
    settings = seating(game_id)
    hands = _all_hands(settings.seats)
    table = act(game_id, _command(settings, hands))
    learning.learn(hands.cards)
    return reply(table)


def _command(settings: Settings, hands: AllHands) -> WholeShow:
    dealer, heels = forms.optional_seat("dealer", settings), forms.heels(settings)
    return WholeShow(hands.sure_starter, hands.by_turn, hands.claims, dealer, heels)


def _chosen() -> tuple[Card | None, int | None]:
    """The card or the empty place that was tapped, while it waits for a second tap to say what to do."""
    cards, places = _picks(), forms.numbers("place")
    if forms.flag("cancel") or forms.text("fix") or len(cards) + len(places[:1]) != 1:
        return None, None
    return (cards[0], None) if cards else (None, places[-1])


def _picks() -> list[Card]:
    return [Card.parse(card) for card in request.values.getlist("pick")[:2]]


def _all_hands(players: int | None) -> AllHands:
    hands = read_all_hands(request.values, players)
    unsure = frozenset() if forms.flag("all_right") else hands.unsure
    hands = _after_tap(replace(hands, unsure=unsure, claims=_claims(hands)))
    return hands if players else hands.without_spare_hands()


def _learn_corrections(hands: AllHands) -> None:
    if not hands.doubtful and not hands.short:
        learning.learn(hands.cards, only_corrected=True)


def _claims(hands: AllHands) -> dict[int, int]:
    claims = dict(hands.claims)
    if forms.text("claim"):
        claims[forms.number("claiming")] = forms.number("claim")
    for claim in claims.values():
        check_points(claim, "claim")
    return {turn: claim for turn, claim in claims.items() if turn != forms.optional_number("unclaim")}


def _after_tap(hands: AllHands) -> AllHands:
    old, _, new = forms.cards_text("fix").partition("=")
    if old:
        card, right = Card.parse(old), Card.parse(new) if new else None
        return replace(hands.swapped(card, right), unsure=hands.unsure - {card, right})
    if forms.text("starter"):
        return hands.with_starter(Card.parse(forms.cards_text("starter")))
    if forms.flag("unname"):
        return hands.unnamed()
    if tapped := dict.fromkeys(forms.numbers("tapped")):  # A group that was tapped twice was meant once.
        return named(hands, zip(tapped, forms.number_list("asked"), strict=False))
    match _picks(), forms.numbers("place"):
        case [one, other], _:
            return hands.swapped(one, other)
        case [card], [*_, place]:
            return hands.moved(card, place)
    return hands
