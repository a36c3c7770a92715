"""The whole show from one photo, in a game or with none. The page's address holds all of it."""

from dataclasses import replace

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ...cards import Card, parse_cards
from ...entering.groups import PLAYERS, GroupedShow
from ...errors import CribbageError
from ...game.settings import Settings
from ...game.whole_show import WholeShow
from ...scoring.muggins import check_points
from ..pad import learning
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
    if not forms.text("cards"):
        return GroupedShow.blank(players or min(PLAYERS))
    grouped = GroupedShow.parse(forms.cards_text("cards"), forms.number_list("turns"))
    if players not in (None, len(grouped.turns) - 1):
        raise CribbageError("That show is for another number of players.")
    unsure = frozenset(() if forms.flag("all_right") else parse_cards(forms.cards_text("unsure")))
    return _after_tap(replace(grouped, unsure=unsure, claims=_claims()))


def _learn_corrections(grouped: GroupedShow) -> None:
    if not grouped.doubtful and len(grouped.hands) == len(grouped.turns):
        learning.learn(grouped.cards, only_corrected=True)


def _claims() -> dict[int, int]:
    pairs = forms.number_list("claims")
    claims = dict(zip(pairs[::2], pairs[1::2], strict=False))
    if forms.text("claim"):
        claims[forms.number("claiming")] = forms.number("claim")
    for claim in claims.values():
        check_points(claim, "claim")
    return {turn: claim for turn, claim in claims.items() if turn != forms.optional_number("unclaim")}


def _after_tap(grouped: GroupedShow) -> GroupedShow:
    old, _, new = forms.cards_text("fix").partition("=")
    if old and Card.parse(old) in grouped.slots:
        return grouped.put(grouped.slots.index(Card.parse(old)), Card.parse(new) if new else None)
    match forms.number_list("name"):
        case [group, turn] if {group, turn} <= set(grouped.turns):
            return grouped.named(group, turn)
    if (slot := _slot("from", grouped)) is not None:
        if (other := _slot("to", grouped)) is not None:
            return grouped.swapped(slot, other)
        if forms.text("put"):
            return grouped.put(slot, forms.card("put"))
    return grouped


def _slot(name: str, grouped: GroupedShow) -> int | None:
    slot = forms.optional_number(name)
    return slot if slot in range(len(grouped.slots)) else None
