"""Muggins in a game: the call, and then agreement or the cards. The log shows a verdict's count."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...errors import CribbageError
from ...game import disputes
from ...game.disputes import CallMade
from ...game.events import CallKind, Event, PegKind
from ...game.state import Game
from ..counting.view import likely_hand
from ..pad import forms as entered
from ..pad.pads import either_pad, learn_from_pad
from ..request import forms
from ..table.table import Table, act
from .view import call_view, has_cards, likely_cards, reveal_view

blueprint = Blueprint("muggins", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/muggins")
def page(game_id: str) -> str:
    return _page(Table.load(game_id), None)


def _page(table: Table, refusal: str | None) -> str:
    game = table.game
    if game.open_call is None:
        view = call_view(game, table.known, forms.optional_side("of", game.settings))
        return table.page("muggins/call.html", view=view, cards=entered.carried(), refusal=refusal)
    pad = None
    if {"hand", "play", "read"} & set(request.values) or not has_cards(game):
        pad = either_pad(entered.hand_or_play(likely_cards(game, table.known)), refusal)
    return table.page("muggins/reveal.html", "dispute", view=reveal_view(game, pad), refusal=refusal)


def _call(game: Game) -> CallMade:
    caller = forms.optional_side("caller", game.settings)
    return CallMade(caller, forms.choice("call", CallKind), forms.optional_number("called") or 0)


@blueprint.post("/calls")
def call(game_id: str) -> ResponseReturnValue:
    def make_call(game: Game) -> list[Event]:
        if forms.text("entry") == "missed":
            side, kind = game.settings.side(forms.number("side")), forms.choice("kind", PegKind)
            return disputes.call_missed(game, side, kind or PegKind.PLAIN, _call(game))
        if forms.flag("from_taps") and not forms.numbers("entry"):
            raise CribbageError("Choose at least one tap as the claim.")
        return [disputes.call_claim(game, forms.numbers("entry"), _call(game))]

    return act(
        game_id, make_call, then=lambda table: table.link("muggins.page", **entered.carried()), refused=_page
    )


@blueprint.post("/calls/<int:entry>/withdrawal")
def withdraw(game_id: str, entry: int) -> ResponseReturnValue:
    return act(game_id, lambda game: disputes.withdraw(game, entry))


@blueprint.post("/claims/<int:entry>/acceptance")
def accept(game_id: str, entry: int) -> ResponseReturnValue:
    return act(
        game_id,
        lambda game: disputes.accept(game, entry),
        then=lambda table: table.link("log.entry", entry=entry),
    )


@blueprint.post("/disputes")
def settle(game_id: str) -> ResponseReturnValue:
    def verdict(game: Game) -> list[Event]:
        if (seen := forms.optional_number("open_call")) is not None and disputes.is_settled(game, seen):
            return []  # Another phone was quicker, and this one is shown the same verdict.
        entries = forms.numbers("entry")
        if (agreed := forms.optional_number("agreed")) is not None:
            return disputes.concede(game, entries, _call(game), agreed)
        cards = None
        if forms.text("hand") or forms.text("play"):
            kind = disputes.taps_of(game, entries)[-1].event.kind
            cards = entered.hand_or_play(likely_hand(kind, ())).read()
        return disputes.reveal(game, entries, _call(game), cards)

    reply = act(game_id, verdict, then=lambda table: table.after_dispute, refused=_page)
    learn_from_pad()
    return reply
