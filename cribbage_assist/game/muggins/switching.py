"""Switching muggins on or off in a game that has begun."""

from dataclasses import dataclass, replace

from ...errors import OutOfTurnError
from ..events import Accepted, Event, MugginsChosen
from ..settings import Muggins
from ..state import Game
from .claims import is_sealed


@dataclass(frozen=True)
class SwitchMuggins:
    """Switching muggins on also covers claims already pegged, since one of them is the usual reason."""

    to: Muggins
    only_if_off: bool = False
    """If another phone has switched muggins on meanwhile, leave the rules that it chose."""

    def decide(self, game: Game) -> list[Event]:
        if self.to is game.settings.muggins or (self.only_if_off and game.settings.plays_muggins):
            return []
        if game.open_call:
            raise OutOfTurnError("A call is open. Settle it or cancel it, and then change muggins.")
        switched = game._replace(settings=replace(game.settings, muggins=self.to))
        # While muggins was off, anyone could see the true count of any cards that had been entered. Those
        # claims are marked as accepted, so that nobody can call muggins on a count that they have seen.
        shown = [peg for peg in game.pegs if is_sealed(switched, peg) and not is_sealed(game, peg)]
        return [*(Accepted(peg.number) for peg in shown), MugginsChosen(self.to)]
