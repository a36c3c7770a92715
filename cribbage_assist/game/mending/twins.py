"""Twins: two pegs, from two phones, that may be for the same points. Both count until the table says."""

from dataclasses import dataclass

from ..events import Event, PegKind
from ..state import Game, Peg
from ..which_deal import had_seen
from .scores import Remove

# Long enough for two people to reach for their phones over the same points.
_TWIN_SECONDS = 10
# A phone that gets its signal back may deliver several deals at once, with a twin among the first of them.
_RECENT_PEGS = 40


def twins(game: Game) -> tuple[Peg, ...]:
    """The peg to take back from each recent pair of twins."""
    if len({entry.phone for entry in game.log}) < 2:
        return ()
    pegs = [peg for peg in game.pegs if peg.amended.is_tapped and peg.amended.revision == peg.number]
    pegs = [peg for peg in pegs if not (peg.repeats or peg.amended.is_placed or peg.amended.differs_from)]
    single, extras = sorted(pegs, key=lambda peg: peg.number), list[Peg]()
    for _ in range(min(_RECENT_PEGS, len(single))):
        last = single.pop() if single else None
        if last and (other := next((peg for peg in reversed(single) if _are_twins(peg, last)), None)):
            single.remove(other)
            extras.insert(0, min(other, last, key=_worth))
    return tuple(extras)


def _are_twins(one: Peg, other: Peg) -> bool:
    if not one.event.points or (one.event.side, one.event.points) != (other.event.side, other.event.points):
        return False
    first, second = one.amended.entry, other.amended.entry
    if one.event.kind is other.event.kind and one.event.kind.is_count:
        # If both phones knew which count was due, `which_deal` has already taken the two as one. They are
        # left in doubt, as twins, only if a phone had lost track of the deal.
        is_crossed = not (had_seen(one.amended, second) or had_seen(other.amended, first))
        return (
            is_crossed and abs(one.deal - other.deal) <= 1 and not (one.event.was_due and other.event.was_due)
        )
    return first.phone != second.phone and abs(first.at - second.at) <= _TWIN_SECONDS


def _worth(peg: Peg) -> tuple[bool, bool, str]:
    """Rank two twins, so that the more detailed one is kept.

    Ties go by phone. Then the pegs that are kept all come from one phone, and are not twins of each other.
    """
    return peg.event.kind is not PegKind.PLAIN, bool(peg.event.cards), peg.amended.entry.phone


@dataclass(frozen=True)
class RemoveTwins:
    """Take back one of each pair of twins."""

    def decide(self, game: Game) -> list[Event]:
        return [event for twin in twins(game) for event in Remove(twin.number, twin.number).decide(game)]
