"""Muggins in a game: the call, and then agreement or the cards. The log shows a verdict's count."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...entering.suggested import claim_has_cards, for_call
from ...errors import CribbageError
from ...game.events import CallKind, PegKind
from ...game.muggins.calls import AcceptClaim, CallClaim, CallMade, CallUnpegged, WithdrawCall
from ...game.muggins.switching import SwitchMuggins
from ...game.muggins.verdicts import Concede, Reveal
from ...game.settings import Muggins, Settings
from ..pad import forms as entered
from ..pad.pads import either_pad, learn_from_pad
from ..request import forms
from ..table.acting import act, on_refusal, reply, seating
from ..table.live import Screen
from ..table.table import Table
from .view import About, call_view, reveal_view

blueprint = Blueprint("muggins", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/muggins")
def page(game_id: str) -> str:
    return _page(Table.load(game_id), None)


def _page(table: Table, refusal: str | None) -> str:
    game = table.game
    if game.open_call is None:
        about, of = forms.choice("about", About), forms.optional_side("of", game.settings)
        view = call_view(game, table.known, about, of)
        return table.page("muggins/call.html", view=view, cards=entered.carried(), refusal=refusal)
    pad = None
    if {"hand", "play", "read"} & set(request.values) or not claim_has_cards(game):
        pad = either_pad(for_call(game, table.known), refusal)
    return table.page("muggins/reveal.html", Screen.DISPUTE, view=reveal_view(game, pad), refusal=refusal)


@blueprint.post("/muggins")
@on_refusal(_page)
def switch_on(game_id: str) -> ResponseReturnValue:
    is_calling, table = forms.flag("calling"), act(game_id, SwitchMuggins(Muggins.HOME, only_if_off=True))
    kept = {name: forms.text(name) or None for name in ("about", "of")}
    return reply(table, table.link("muggins.page", **kept, **entered.carried()) if is_calling else "")


def _call(settings: Settings) -> CallMade:
    caller = forms.optional_side("caller", settings)
    return CallMade(caller, forms.choice("call", CallKind), forms.optional_number("called") or 0)


@blueprint.post("/calls")
@on_refusal(_page)
def call(game_id: str) -> ResponseReturnValue:
    settings = seating(game_id)
    if forms.text("entry") == "missed":
        side, kind = settings.side(forms.number("side")), forms.choice("kind", PegKind) or PegKind.PLAIN
        table = act(game_id, CallUnpegged(side, kind, _call(settings)))
    elif forms.flag("from_taps") and not forms.numbers("entry"):
        raise CribbageError("Choose at least one tap as the claim.")
    else:
        table = act(game_id, CallClaim(forms.numbers("entry"), _call(settings)))
    return reply(table, table.link("muggins.page", **entered.carried()))


@blueprint.post("/calls/<int:entry>/withdrawal")
@on_refusal()
def withdraw(game_id: str, entry: int) -> ResponseReturnValue:
    return reply(act(game_id, WithdrawCall(entry)))


@blueprint.post("/claims/<int:entry>/acceptance")
@on_refusal()
def accept(game_id: str, entry: int) -> ResponseReturnValue:
    table = act(game_id, AcceptClaim(entry))
    return reply(table, table.link("log.entry", entry=entry))


@blueprint.post("/disputes")
@on_refusal(_page)
def settle(game_id: str) -> ResponseReturnValue:
    agreed, play = forms.optional_number("agreed"), entered.read_play()
    entries, call = forms.numbers("entry") or forms.number_list("taps"), _call(seating(game_id))
    open_call = forms.optional_number("open_call")
    if agreed is not None:
        table = act(game_id, Concede(entries, call, agreed, open_call))
    else:
        has_cards = forms.text("hand") or forms.text("play")
        cards = (play.read() if play else entered.counted_cards()) if has_cards else None
        table = act(game_id, Reveal(entries, call, cards, bool(forms.text("crib")), open_call))
    learn_from_pad()
    return reply(table, table.after_dispute)
