"""What two phones' crossed taps leave in doubt: who went out first, and what was pegged twice."""

from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..errors import OutOfTurnError
from . import amend
from .events import (
    Called,
    Corrected,
    CountPlaced,
    EntryNumber,
    Event,
    Pegged,
    PegKind,
    RaceDecided,
    Settled,
    TableEvent,
)
from .placing import had_seen
from .settings import Side
from .state import Game, Peg

# Long enough for two people to reach for their phones over the same points.
_TWIN_SECONDS = 10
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
    ahead = takewhile(lambda out: out.side != first, outs)
    return [RaceDecided(out.entry, was_first=False) for out in ahead] or [RaceDecided(outs[0].entry, True)]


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
            matters = count.side != game.winner and deal.turn_of(count.side, count.kind)
            if said.points != first.points or (is_either and matters):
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


class AddedToClaim(NamedTuple):
    """Points that may be part of a claim, from a phone that had not heard that the claim was called."""

    claim: Peg
    added: Peg


def added_to_claim(game: Game) -> AddedToClaim | None:
    """Such points stand next to the latest claim that was called, and arrived after the call."""
    call = next((e for e in reversed(game.standing) if isinstance(e.event, (Called, Settled))), None)
    if call is None or not isinstance(call.event, (Called, Settled)):
        return None
    number, pegs = call.event.claim, [peg for peg in game.pegs if not peg.amended.is_award]
    for earlier, later in pairwise(pegs[-_RECENT_PEGS:]):
        claim, added = (earlier, later) if earlier.number == number else (later, earlier)
        kinds = claim.event.kind, added.event.kind
        could_join = kinds[0] is kinds[1] or not (
            kinds[1].is_count or (kinds[0].is_count and added is earlier)
        )
        is_same_count = claim.repeats == added.number and claim.event.points == added.event.points
        if (
            claim.number == number
            and added.event.side == claim.event.side
            and could_join
            and not is_same_count
        ):
            calls = (e for e in game.standing if isinstance(e.event, Called) and e.event.claim == number)
            made = next(calls, call)
            if added.holes and added.number > made.number and not had_seen(added.amended, made):
                return AddedToClaim(claim, added)
    return None
