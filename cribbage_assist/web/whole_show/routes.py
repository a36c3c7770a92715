"""The whole show from photos, in a game or with none. The page's address holds all of it."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...cards import Card
from ...entering.groups import GroupedShow
from ...entering.naming import named
from ...game.settings import Settings
from ...game.whole_show import WholeShow
from ...scoring.muggins import check_points
from ..pad import learning
from ..pad.grouped import grouped_from
from ..request import forms
from ..table.acting import act, on_refusal, reply, seating
from ..table.table import Table
from .view import in_game_view, whole_show_view

blueprint = Blueprint("whole_show", __name__)


@blueprint.get("/whole-show")
def count() -> str:
    grouped = _grouped(None)
    _learn_corrections(grouped)
    return render_template(
        "whole_show/whole_show.html", view=whole_show_view(grouped, learning.photos()), pick=_picked(grouped)
    )


@blueprint.get("/games/<game_id>/whole-show")
def page(game_id: str) -> str:
    return _page(Table.load(game_id), None)


def _page(table: Table, refusal: str | None) -> str:
    game, grouped = table.game, _grouped(table.game.settings.seats)
    if not refusal:
        _learn_corrections(grouped)
    view = in_game_view(game, table.link, grouped, _command(game.settings, grouped), learning.photos())
    return table.page(
        "whole_show/whole_show.html", view=view, deal=game.deal.number, refusal=refusal, pick=_picked(grouped)
    )


@blueprint.post("/games/<game_id>/whole-show")
@on_refusal(_page)
def peg(game_id: str) -> ResponseReturnValue:
    settings = seating(game_id)
    grouped = _grouped(settings.seats)
    table = act(game_id, _command(settings, grouped))
    learning.learn(grouped.cards)
    return reply(table)


def _command(settings: Settings, grouped: GroupedShow) -> WholeShow:
    dealer, heels = forms.optional_seat("dealer", settings), forms.heels(settings)
    return WholeShow(grouped.starter, grouped.hands, grouped.claims, dealer, heels)


def _picked(grouped: GroupedShow) -> tuple[int | None, bool]:
    """The slot that has been tapped, and whether it wants a card from the pad rather than a swap."""
    if (slot := _slot("change", grouped)) is not None:
        return slot, True
    slot = _slot("pick", grouped)
    return slot, slot is not None and not grouped.slots[slot]


def _grouped(players: int | None) -> GroupedShow:
    grouped = grouped_from(request.values, players)
    unsure = frozenset() if forms.flag("all_right") else grouped.unsure
    return _after_tap(replace(grouped, unsure=unsure, claims=_claims(grouped)))


def _learn_corrections(grouped: GroupedShow) -> None:
    if not grouped.doubtful and grouped.has_whole_groups:
        learning.learn(grouped.cards, only_corrected=True)


def _claims(grouped: GroupedShow) -> dict[int, int]:
    claims = dict(grouped.claims)
    if forms.text("claim"):
        claims[forms.number("claiming")] = forms.number("claim")
    for claim in claims.values():
        check_points(claim, "claim")
    return {turn: claim for turn, claim in claims.items() if turn != forms.optional_number("unclaim")}


def _after_tap(grouped: GroupedShow) -> GroupedShow:
    old, _, new = forms.cards_text("fix").partition("=")
    if old and Card.parse(old) in grouped.slots:
        return grouped.put(grouped.slots.index(Card.parse(old)), Card.parse(new) if new else None)
    if forms.text("starter") and forms.card("starter") in grouped.slots:
        return grouped.with_starter(forms.card("starter"))
    if forms.flag("unname"):
        return grouped.unnamed()
    if tapped := dict.fromkeys(forms.numbers("tapped")):  # A group that was tapped twice was meant once.
        return named(grouped, zip(tapped, forms.number_list("asked"), strict=False))
    if (slot := _slot("from", grouped)) is not None:
        if (other := _slot("to", grouped)) is not None:
            return grouped.swapped(slot, other)
        if forms.text("put"):
            return grouped.put(slot, forms.card("put"))
    return grouped


def _slot(name: str, grouped: GroupedShow) -> int | None:
    slot = forms.optional_number(name)
    return slot if slot in range(len(grouped.slots)) else None
