"""The card pad inside a game: the starter, and a hand or crib to count and peg."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from ...entering.suggested import for_count
from ...game.dealing.starter import CutStarter
from ...game.pegging.heels import HeelsAnswer, PegHeels
from ...game.pegging.points import PegCards
from ..pad import forms as entered
from ..pad.pads import hand_pad, learn_from_pad
from ..request import forms
from ..table.acting import act, on_refusal, reply, seating
from ..table.table import Table
from .view import Answers, count_view, starter_view

blueprint = Blueprint("counting", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/starter")
def starter(game_id: str) -> str:
    return _starter_page(Table.load(game_id), None)


def _starter_page(table: Table, refusal: str | None) -> str:
    view = starter_view(table.game, table.known, table.link)
    return table.page("counting/starter.html", view=view, back=_back_from_starter(table), refusal=refusal)


def _back_from_starter(table: Table) -> str:
    is_playing = forms.text("from") == "play" and table.game.winner is None
    return table.link("play.page" if is_playing else "board.page")


@blueprint.post("/starter")
@on_refusal(_starter_page)
def cut(game_id: str) -> ResponseReturnValue:
    table = act(game_id, CutStarter(forms.any_card("card")))
    return reply(table, _back_from_starter(table))


@blueprint.post("/heels")
@on_refusal(_starter_page)
def peg_heels(game_id: str) -> ResponseReturnValue:
    answer = HeelsAnswer(forms.flag("keyed"), forms.optional_side("heels_for", seating(game_id)))
    table = act(game_id, PegHeels(forms.any_card("starter"), answer))
    return reply(table, _back_from_starter(table))


@blueprint.get("/count")
def count(game_id: str) -> ResponseReturnValue:
    return _count_page(Table.load(game_id), None)


def _count_page(table: Table, refusal: str | None) -> tuple[str, int]:
    settings = table.game.settings
    seen = forms.number("seen") if forms.text("seen") else table.game.version
    answers = Answers(
        forms.heels(settings), forms.optional_seat("dealer", settings), forms.flag("tell"), seen
    )
    said = forms.count(settings)
    likely = for_count(table.game, said)
    pad = hand_pad(likely._replace(is_sealed=False) if answers.wants_telling else likely, refusal)
    view = count_view(table.game, table.known, table.link, said, pad, answers)
    return table.page("counting/count.html", view=view), 422 if pad.refusal else 200


@blueprint.post("/counts")
@on_refusal(lambda table, refusal: _count_page(table, refusal)[0])
def peg(game_id: str) -> ResponseReturnValue:
    settings = seating(game_id)
    said, cards = forms.count(settings), entered.counted_cards()
    claim, answer = forms.optional_number("claim"), forms.heels(settings)
    table = act(game_id, PegCards(said, cards, claim, answer, was_told=forms.flag("tell")))
    learn_from_pad()
    return reply(table)
