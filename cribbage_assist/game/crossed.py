"""Who went out first, when taps from two phones have crossed at the end of the board."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from ..errors import OutOfTurnError
from .events import Corrected, EntryNumber, Event, RaceDecided, Settled, TableEvent
from .settings import Side
from .state import Game, Peg


class _Out(NamedTuple):
    """An entry whose points leave a side at the end of the board."""

    side: Side
    entry: EntryNumber


def after_the_win(game: Game) -> list[Peg]:
    """The pegs that came after the win, unless a correction, verdict or `RaceDecided` has followed them."""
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
            said = peg.amended.entry.event  # A caller's points stand in the place of the claim.
            outs.append(_Out(peg.event.side, said.claim if isinstance(said, Settled) else peg.number))
    return tuple(outs) if len({out.side for out in outs}) > 1 else ()


def decide_race(game: Game, first: Side) -> list[Event]:
    outs = _race(game)
    if all(out.side != first for out in outs):
        raise OutOfTurnError("That has been answered already.")
    ahead = [out.entry for out in takewhile(lambda out: out.side != first, outs)]
    ahead += [peg.number for peg in game.pegs if peg.repeats in ahead]  # Or the repeat would take its place.
    return [RaceDecided(entry, was_first=False) for entry in ahead] or [RaceDecided(outs[0].entry, True)]
