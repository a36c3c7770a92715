"""Where a game's points came from."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from .deal import MOST_IN_A_PLAY_PER_SEAT
from .events import PegKind
from .state import Game, Line

# Average points in a two-player deal, from cribbage.org.
DEALER_PAR = {PegKind.PLAY: 3.5, PegKind.HAND: 8.0, PegKind.CRIB: 4.7}
PONE_PAR = {PegKind.PLAY: 2.0, PegKind.HAND: 8.1, PegKind.CRIB: 0.0}

# Pegs from the keys before the first hand are the play, unless they are too big for it, as when the
# guide was ignored for a deal. One card makes at most 14: four of a kind and 31.
MOST_FOR_A_CARD = 14


@dataclass(slots=True)
class SideRecap:
    split: Counter[PegKind] = field(default_factory=Counter)
    """Points from the play (with heels), hands and cribs, in the deals where that is known."""
    par: dict[PegKind, float] = field(default_factory=dict)
    """For the same deals. Empty unless two are playing."""
    muggins_won: int = 0
    muggins_lost: int = 0


@dataclass(frozen=True, slots=True)
class Recap:
    sides: list[SideRecap]
    known_deals: int
    race: list[tuple[int, ...]]
    """The scores at the start and after each peg."""


def recap(game: Game) -> Recap:
    settings = game.settings
    sides = [SideRecap() for _ in settings.sides]
    taken = game.taken
    known = 0
    for deal, of_deal in groupby(taken, key=lambda line: line.deal):
        lines = [line for line in of_deal if not line.is_award]
        if not _is_split_known(lines, settings.seats):
            continue
        known += 1
        for line in lines:
            kind = line.kind if line.kind.is_show else PegKind.PLAY
            sides[line.side].split[kind] += line.points - _bonus(line)
        if settings.seats == 2:
            for seat, side in enumerate(sides):
                for kind, par in (DEALER_PAR if seat == game.deals[deal].dealer else PONE_PAR).items():
                    side.par[kind] = side.par.get(kind, 0) + par

    for line, following in zip(taken, [*taken[1:], None], strict=False):
        if line.verdict:
            awarded = following.points if following else 0
            counter, caller = sides[line.side], sides[line.verdict.caller]
            caller.muggins_won += awarded
            counter.muggins_lost += awarded
            counter.muggins_won += _bonus(line)
            caller.muggins_lost += _bonus(line)

    race = [tuple(0 for _ in sides)]
    for line in taken:
        if line.points:
            scores = list(race[-1])
            scores[line.side] = line.score_after
            race.append(tuple(scores))
    return Recap(sides, known, race)


def _bonus(line: Line) -> int:
    """What a counter took for a false call in a tournament."""
    return max(0, line.verdict.counter_points - line.verdict.actual) if line.verdict else 0


def _is_split_known(lines: list[Line], seats: int) -> bool:
    """Every hand and the crib were counted as such, and whatever else was pegged can be the play."""
    counts = [place for place, line in enumerate(lines) if line.kind.is_show]
    if len(counts) != seats + 1 or any(lines[place].seat is None for place in counts):
        return False
    if any(line.kind is PegKind.UNKNOWN for line in lines[counts[0] :]):
        return False
    keyed = [line.points for line in lines if line.kind is PegKind.UNKNOWN]
    return max(keyed, default=0) <= MOST_FOR_A_CARD and sum(keyed) <= MOST_IN_A_PLAY_PER_SEAT * seats
