"""The one list of the app's features. Each is a folder here, with one blueprint or several."""

from flask import Blueprint

from ..options import Options
from .board import play, players, share
from .board import routes as board
from .counting import routes as counting
from .history import carry, data, records, recovery, results, tallies
from .history import routes as history
from .home import routes as home
from .install import pocket, worker
from .install import routes as install
from .log import routes as log
from .muggins import routes as muggins
from .photos import routes as photos
from .recap import routes as recap
from .tools import routes as tools
from .whole_show import routes as whole_show


def blueprints_for(options: Options) -> list[Blueprint]:
    """A page that is left out of an edition is not linked to: see `offers`."""
    modules = [board, play, players, counting, photos, whole_show, muggins, log, recap]
    modules += [home, tools, history, records, results, tallies, data, install]
    if options.joins_phones:
        modules += [share, carry, recovery]
    modules.append(pocket if options.on_phone else worker)
    return [module.blueprint for module in modules]
