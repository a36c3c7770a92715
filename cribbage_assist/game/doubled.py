"""Points that two phones may both have pegged, and counts whose deal is in doubt."""

from ..errors import OutOfTurnError
from . import amend
from .events import CountPlaced, Event, Pegged, PegKind
from .placing import had_seen
from .state import Game, Peg

# Long enough for two people to reach for their phones over the same points.
_TWIN_SECONDS = 10
# A phone that gets its signal back may deliver several deals at once, with a twin among the first of them.
_RECENT_PEGS = 40


def twins(game: Game) -> tuple[Peg, ...]:
    """One of each pair of recent pegs that two phones made for the same points."""
    pegs = [peg for peg in game.pegs if peg.amended.is_tapped and peg.amended.revision == peg.number]
    if len({peg.amended.entry.phone for peg in pegs}) < 2:
        return ()
    pegs = [peg for peg in pegs if not (peg.repeats or peg.amended.is_placed or peg.amended.differs_from)]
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
    if one.event.kind is other.event.kind and one.event.kind.is_count:
        # `placing` joins counts that are surely one. A phone that had lost track of the deal leaves a doubt.
        is_crossed = not (had_seen(one.amended, second) or had_seen(other.amended, first))
        return (
            is_crossed and abs(one.deal - other.deal) <= 1 and not (one.event.was_due and other.event.was_due)
        )
    return first.phone != second.phone and abs(first.at - second.at) <= _TWIN_SECONDS


def _worth(peg: Peg) -> tuple[bool, bool, str]:
    """Rank twins, to keep the more detailed. Ties go by phone, so that the pegs kept are not twins too."""
    return peg.event.kind is not PegKind.PLAIN, bool(peg.event.cards), peg.amended.entry.phone


def unplaced_count(game: Game) -> Peg | None:
    """The first count that the table must be asked about, because its phone had not heard the latest.

    It repeats another phone's count with other points, or it may be a different count altogether: a
    partner's, or a later deal's, if more of a play was pegged before it.
    """
    played, since_the_play = 0, set[int]()
    for peg in game.pegs:
        count = peg.event
        if count.points and peg.amended.is_peg(PegKind.PLAIN, PegKind.PLAY, PegKind.HEELS):
            played, since_the_play = peg.deal, set()
        since_the_play.add(peg.number)
        if count.seen is None or not count.kind.is_count or count.late or peg.amended.is_placed:
            continue
        may_be_later = played > peg.deal or (peg.repeats is not None and peg.repeats not in since_the_play)
        # The crib changes hands, so a player's crib cannot belong to the very next deal.
        if may_be_later and not (count.kind is PegKind.CRIB and played == peg.deal + 1):
            return peg
        # The points are compared as they were tapped, so that correcting one of them raises no question.
        said, first = peg.amended.entry.event, game.log[(peg.repeats or peg.number) - 1].event
        if peg.repeats and isinstance(said, Pegged) and isinstance(first, Pegged):
            # It may be the partner's uncounted hand, unless both taps named one player in an unfinished show.
            deal = game.deals[peg.deal - 1]
            is_either = None in (said.seat, first.seat) or deal.ended_by or game.winner is not None
            if said.points != first.points or (is_either and deal.turn_of(count.side, count.kind)):
                return peg
    return None


def answer_for_count(game: Game, entry: int, points: int | None) -> list[Event]:
    """Answer for an `unplaced_count`: it stays in its deal with these points, or with None it is separate."""
    peg = unplaced_count(game)
    if peg is None or peg.number != entry:
        raise OutOfTurnError("That has been answered already.")
    first, placed = game.peg(peg.repeats or entry), CountPlaced(peg.number, points is None, peg.repeats)
    if points is None or points == first.event.points:
        return [placed]
    return [*amend.correct(game, first.number, first.amended.revision, first.event.side, points), placed]
