"""Changing names and muggins in a game that has begun."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...game.command import Together
from ...game.mending.names import Rename, changed_names
from ...game.muggins.switching import SwitchMuggins
from ...game.settings import Muggins, default_name
from ...store.renaming import rename_in
from ..request import forms
from ..request.context import browser, phone, services
from ..table.acting import act, on_refusal, reply
from ..table.choices import muggins_choices
from ..table.table import Table

blueprint = Blueprint("players", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/players")
def page(game_id: str) -> str:
    return _page(Table.load(game_id), None)


def _page(table: Table, refusal: str | None) -> str:
    settings = table.game.settings
    stored = ["" if name == default_name(seat) else name for seat, name in enumerate(settings.names)]
    return table.page(
        "board/players.html",
        names=request.form.getlist("name") or stored,
        names_were=request.form.getlist("was") or settings.names,
        muggins=muggins_choices(request.form.get("muggins", settings.muggins)),
        muggins_was=request.form.get("muggins_was", settings.muggins),
        refusal=refusal,
    )


@blueprint.post("/players")
@on_refusal(_page)
def change(game_id: str) -> ResponseReturnValue:
    """The form also says what it showed, so that only what the player changed is applied."""
    before, shown = Table.load(game_id).game.settings, dict(enumerate(forms.names("was")))
    names = {before.seat(seat): name for seat, name in enumerate(forms.names()) if name != shown.get(seat)}
    muggins, muggins_was = forms.choice("muggins", Muggins), forms.choice("muggins_was", Muggins)
    switch = [SwitchMuggins(muggins)] if muggins and muggins is not muggins_was else []
    table = act(game_id, Together([Rename(names), *switch]))
    # The rematches began with the old names. Earlier games are left alone, as others may have played them.
    rename_in(
        services().games, browser().later_games(game_id), changed_names(before, table.game.settings), phone()
    )
    return reply(table)
