"""Who went out first, when a late tap leaves two sides each with enough points to win."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from ...errors import OutOfTurnError
from ..events import Corrected, EntryNumber, Event, RaceDecided, Settled, TableEvent
from ..settings import Side
from ..state import Game, Peg


class _Out(NamedTuple):
    """An entry whose points leave a side at the end of the board."""

    side: Side
    entry: EntryNumber


def after_the_win(game: Game) -> list[Peg]:
    """The pegs that came after the win, unless a correction, a verdict or an answer has followed them."""
    since = takewhile(lambda entry: not isinstance(entry.event, TableEvent), reversed(game.standing))
    if game.winner is None or any(isinstance(e.event, (Corrected, Settled, RaceDecided)) for e in since):
        return []
    return [peg for peg in game.pegs if peg.is_void and not peg.repeats and peg.event.points]


def racers(game: Game) -> tuple[Side, ...]:
    """The sides that may have gone out first, until the table says which did."""
    return tuple(sorted({out.side for out in _race(game)}))


def _race(game: Game) -> tuple[_Out, ...]:
    """The entries that would take a side out if void pegs counted, or none unless two sides would go out."""
    if not after_the_win(game):
        return ()
    totals, outs = Counter[Side](), []
    for peg in (peg for peg in game.pegs if not peg.repeats):
        totals[peg.event.side] += peg.event.points
        if peg.event.points and totals[peg.event.side] >= game.settings.target:
            # The points that a caller won are scored right after the claim, so the claim is what can move.
            said = peg.amended.entry.event
            outs.append(_Out(peg.event.side, said.claim if isinstance(said, Settled) else peg.number))
    return tuple(outs) if len({out.side for out in outs}) > 1 else ()


@dataclass(frozen=True)
class SayWhoWentOut:
    """Give the game to this side, by moving any peg that took another side out ahead of it to the end."""

    first: Side

    def decide(self, game: Game) -> list[Event]:
        outs = _race(game)
        if all(out.side != self.first for out in outs):
            raise OutOfTurnError("That has been answered already.")
        ahead = [out.entry for out in takewhile(lambda out: out.side != self.first, outs)]
        # Another phone's repeat of such a peg must move too, or it would count in that peg's place.
        ahead += [peg.number for peg in game.pegs if peg.repeats in ahead]
        return [RaceDecided(entry, was_first=False) for entry in ahead] or [RaceDecided(outs[0].entry, True)]
