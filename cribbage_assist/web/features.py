"""The one list of the app's features, and of what they draw for one another. Each is a folder here."""

from flask import Blueprint

from ..options import Options
from .board import card_by_card, players, share
from .board import routes as board
from .board.screens import draw
from .counting import routes as counting
from .history import carry, data, records, recovery, results, tallies
from .history import routes as history
from .home import routes as home
from .install import pocket, worker
from .install import routes as install
from .log import routes as log
from .muggins import routes as muggins
from .muggins import without_a_game
from .muggins.elsewhere import dispute_notice, verdict_panel
from .photos import routes as photos
from .recap import routes as recap
from .table.wiring import Wiring
from .tools import routes as tools
from .whole_show import routes as whole_show

WIRING = Wiring(draw_board=draw, dispute_notice=dispute_notice, verdict_panel=verdict_panel)


def blueprints_for(options: Options) -> list[Blueprint]:
    """A page that is left out of an edition is not linked to: see `offers`."""
    modules = [board, card_by_card, players, counting, photos, whole_show, muggins, log, recap]
    modules += [home, tools, without_a_game, history, records, results, tallies, data, install]
    if options.joins_phones:
        modules += [share, carry, recovery]
    modules.append(pocket if options.on_phone else worker)
    return [module.blueprint for module in modules]
