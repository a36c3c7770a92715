"""What is left in doubt when taps from two phones have crossed: who went out first, and pegs made twice."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from ..errors import OutOfTurnError
from .events import Corrected, EntryNumber, Event, PegKind, RaceDecided, Settled, TableEvent
from .settings import Side
from .state import Game, Peg

# Long enough for two people to reach for their phones over the same points, or to enter the same cards.
_TWIN_SECONDS = 10
_TWIN_COUNT_SECONDS = 60
# A phone that gets its signal back may deliver several deals at once, with a twin among the first of them.
_RECENT_PEGS = 40


class _Out(NamedTuple):
    """An entry whose points leave a side at the end of the board."""

    side: Side
    entry: EntryNumber


def after_the_win(game: Game) -> list[Peg]:
    """The pegs that came after the win, unless a correction, verdict or `RaceDecided` has followed them."""
    since = takewhile(lambda entry: not isinstance(entry.event, TableEvent), reversed(game.standing))
    if game.winner is None or any(isinstance(e.event, (Corrected, Settled, RaceDecided)) for e in since):
        return []
    return [peg for peg in game.pegs if peg.is_void and peg.event.points]


def racers(game: Game) -> tuple[Side, ...]:
    """The sides that may have gone out first, until the table says which did."""
    return tuple(sorted({out.side for out in _race(game)}))


def _race(game: Game) -> tuple[_Out, ...]:
    """The entries that would take a side out if void pegs counted, or none unless two sides would go out."""
    if not after_the_win(game):
        return ()
    totals, outs = Counter[Side](), []
    for peg in game.pegs:
        totals[peg.event.side] += peg.event.points
        if peg.event.points and totals[peg.event.side] >= game.settings.target:
            said = peg.amended.entry.event  # A caller's points stand in the place of the claim.
            outs.append(_Out(peg.event.side, said.claim if isinstance(said, Settled) else peg.number))
    return tuple(outs) if len({out.side for out in outs}) > 1 else ()


def decide_race(game: Game, first: Side) -> list[Event]:
    outs = _race(game)
    if all(out.side != first for out in outs):
        raise OutOfTurnError("That has been answered already.")
    ahead = takewhile(lambda out: out.side != first, outs)
    return [RaceDecided(out.entry, was_first=False) for out in ahead] or [RaceDecided(outs[0].entry, True)]


def twins(game: Game) -> tuple[Peg, ...]:
    """One of each pair of recent pegs that two phones made for the same points."""
    pegs = [peg for peg in game.pegs if peg.amended.is_tapped and peg.amended.revision == peg.number]
    if len({peg.amended.entry.phone for peg in pegs}) < 2:
        return ()
    single, spares = sorted(pegs, key=lambda peg: peg.number), list[Peg]()
    for _ in range(min(_RECENT_PEGS, len(single))):
        last = single.pop() if single else None
        if last and (other := next((peg for peg in reversed(single) if _are_twins(peg, last)), None)):
            single.remove(other)
            spares.insert(0, min(other, last, key=_worth))
    return tuple(spares)


def _are_twins(one: Peg, other: Peg) -> bool:
    if not one.event.points or (one.event.side, one.event.points) != (other.event.side, other.event.points):
        return False
    first, second = one.amended.entry, other.amended.entry
    is_named = one.event.kind is other.event.kind is not PegKind.PLAIN
    limit = _TWIN_COUNT_SECONDS if is_named else _TWIN_SECONDS
    return first.phone != second.phone and abs(first.at - second.at) <= limit


def _worth(peg: Peg) -> tuple[bool, bool, str]:
    """Rank twins, to keep the more detailed. Ties go by phone, so that the pegs kept are not twins too."""
    return peg.event.kind is not PegKind.PLAIN, bool(peg.event.cards), peg.amended.entry.phone
