"""Muggins in a game: the call, the cards and the reveal. The verdict is shown by the log."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...errors import CribbageError
from ...game import disputes
from ...game.events import Call, Event, PegKind, Settled
from ...game.state import Game
from .. import forms
from ..forms import Typed
from ..table import Table, act

blueprint = Blueprint("disputes", __name__, url_prefix="/games/<game_id>")

# Every count of a four-player show, and the peg before them.
_CLAIMS_OFFERED = 6


@blueprint.get("/muggins")
def show(game_id: str) -> str:
    return _page(Table.load(game_id), None)


def _page(table: Table, refusal: str | None) -> str:
    game = table.game
    if game.call is None:
        claims = disputes.open_claims(game, _CLAIMS_OFFERED)
        return table.render("game/call.html", claims=claims, refusal=refusal)
    line = game.line(game.call.claim)
    # The cards that came with a claim are used, unless the players ask to enter them again.
    is_known = line.evidence is not None and not {"hand", "play"} & set(request.values)
    typed = Typed.hand_or_play(line.kind, game.deals.get(line.deal, game.deal).trusted_starter)
    evidence, unreadable = typed.attempt()
    return table.render(
        "game/reveal.html",
        line=line,
        is_known=is_known,
        typed=typed,
        evidence=evidence,
        refusal=refusal or unreadable,
    )


@blueprint.post("/calls")
def call(game_id: str) -> ResponseReturnValue:
    def make_call(game: Game) -> Event:
        made = forms.choice("call", Call) or Call.MUGGINS
        caller, called = forms.optional_number("caller"), forms.optional_number("called") or 0
        disputes.check_number_named(game.settings.muggins, made, called)
        if forms.text("entry") != "missed":
            return disputes.call_claim(game, forms.optional_number("entry"), caller, made, called)
        if not forms.text("side"):
            raise CribbageError("Say who pegged nothing.")
        kind = forms.choice("kind", PegKind) or PegKind.UNKNOWN
        return disputes.call_missed(game, forms.number("side"), kind, caller, made, called)

    return act(game_id, make_call, then=lambda table: table.url("disputes.show"), refused=_page)


@blueprint.post("/calls/<int:entry>/withdrawal")
def withdraw(game_id: str, entry: int) -> ResponseReturnValue:
    return act(game_id, lambda game: disputes.withdraw(game, entry))


@blueprint.post("/claims/<int:entry>/acceptance")
def accept(game_id: str, entry: int) -> ResponseReturnValue:
    return act(
        game_id,
        lambda game: disputes.accept(game, entry),
        then=lambda table: table.url("log.entry", entry=entry),
    )


@blueprint.post("/disputes")
def settle(game_id: str) -> ResponseReturnValue:
    def reveal(game: Game) -> Event:
        if (open_call := forms.optional_number("open_call")) is not None:
            disputes.check_open(game, open_call)
        claim = forms.optional_number("entry")
        typed = Typed.hand_or_play(disputes.disputed_line(game, claim).kind)
        return disputes.dispute(
            game,
            claim,
            forms.optional_number("caller"),
            forms.choice("call", Call),
            forms.optional_number("called") or 0,
            typed.read() if typed.cards else None,
        )

    def verdict(table: Table) -> str:
        latest = table.game.latest.event if table.game.latest else None
        return (
            table.url("log.entry", entry=latest.claim)
            if isinstance(latest, Settled)
            else table.url("board.show")
        )

    return act(game_id, reveal, then=verdict, refused=_page)
