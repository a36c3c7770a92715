"""What other features' screens show of muggins. They reach it through `table/wiring.py`."""

from flask import get_template_attribute
from markupsafe import Markup

from ...game.events import Settled
from ...game.muggins.late_points import added_to_claim
from ...game.muggins.verdicts import concession
from ...game.state import Peg
from ..table.notices import Action, Notice, arrived_after_call
from ..table.table import Table
from . import wording
from .verdicts import game_verdict

_TEMPLATE = "muggins/verdict.html"


def dispute_notice(table: Table) -> Notice | None:
    """The open call, or else the verdict if that is the latest thing in the game."""
    game, link = table.game, table.link
    if call := game.open_call_entry:
        actions = [Action("Show the cards", link("muggins.page"))]
        if verdict := concession(game):
            fields = {"open_call": call.number, "agreed": verdict.missed}
            actions.insert(0, Action(wording.agreed(game, verdict), link("muggins.settle"), fields))
        late = added_to_claim(game)
        more = f" Another {late.added.event.points} for them arrived after the call." if late else ""
        return Notice(wording.open_call(game) + more, tuple(actions))
    latest = game.latest
    if latest is None or not isinstance(latest.event, Settled):
        return None
    claim = next((peg for peg in game.pegs if peg.amended.verdict is latest.event), None)
    if claim is None:
        return None
    if late_tap := arrived_after_call(game, link):
        return late_tap
    told = game_verdict(table, claim)
    return Notice("", key=told.key, drawn=get_template_attribute(_TEMPLATE, "verdict")(told))


def verdict_panel(table: Table, claim: Peg) -> Markup:
    """The verdict on this claim, in full."""
    return Markup(get_template_attribute(_TEMPLATE, "panel")(game_verdict(table, claim)))
