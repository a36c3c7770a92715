"""Where a game's points came from."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ..game.dealing.knowledge import Knowledge
from ..game.events import PegKind
from ..game.state import Game
from .course import known_plays
from .summary import counts_of

# Average points in a two-player deal, from cribbage.org.
DEALER_PAR = {PegKind.PLAY: 3.5, PegKind.HAND: 8.0, PegKind.CRIB: 4.7}
PONE_PAR = {PegKind.PLAY: 2.0, PegKind.HAND: 8.1}


@dataclass(slots=True)
class SideRecap:
    """The holes that a side moved. `holes` and `muggins_won` add up to its score."""

    holes: Counter[PegKind] = field(default_factory=Counter)
    """By kind. `PLAY` includes his heels, and `PLAIN` holds the points whose kind is not known."""
    muggins_won: int = 0
    muggins_lost: int = 0
    par: dict[PegKind, float] = field(default_factory=dict)
    """The average points for as many plays, hands and cribs as this side had. Only in a two-player game."""


def recap(game: Game, known: Knowledge) -> list[SideRecap]:
    sides = [SideRecap() for _ in game.settings.sides]
    played = {peg.number for pegs in known_plays(game, known).values() for peg in pegs}
    for claim, peg in zip([None, *game.taken], game.taken, strict=False):
        side, verdict = sides[peg.event.side], peg.amended.verdict
        if claim and peg.amended.is_award:
            side.muggins_won += peg.holes
            sides[claim.event.side].muggins_lost += peg.holes
            continue
        # In a tournament, a counter who was right also takes the number that was called.
        bonus = max(0, min(peg.holes, verdict.counter_points) - verdict.actual) if verdict else 0
        if verdict:
            side.muggins_won += bonus
            sides[verdict.caller].muggins_lost += bonus
        is_play = peg.event.kind is PegKind.HEELS or peg.number in played
        side.holes[PegKind.PLAY if is_play else peg.event.kind] += peg.holes - bonus
    if game.settings.seats == 2:
        _add_par(game, known, sides)
    return sides


def _add_par(game: Game, known: Knowledge, sides: list[SideRecap]) -> None:
    plays = [deal for deal in game.deals if known.deals[deal.number - 1].in_order or deal.play.laid]
    scored = [(deal, side, PegKind.PLAY) for deal in plays for side in game.settings.sides]
    scored += [(game.deals[count.deal - 1], count.side, count.kind) for count in counts_of(game)]
    for deal, side, kind in scored:
        sides[side].par[kind] = sides[side].par.get(kind, 0) + par_of(
            kind, is_dealer=side == deal.dealer_side
        )


def par_of(kind: PegKind, *, is_dealer: bool) -> float:
    """Late taps can leave a deal with two cribs, so a crib's par does not depend on who dealt."""
    return (DEALER_PAR if is_dealer or kind is PegKind.CRIB else PONE_PAR)[kind]


class Margin(NamedTuple):
    """What one side's lead over another is made of. The parts add up to it."""

    counts: int
    play: int
    muggins: int
    keys: int


def margin(own: SideRecap, other: SideRecap) -> Margin:
    ahead = {kind: own.holes[kind] - other.holes[kind] for kind in PegKind}
    counts, muggins = ahead[PegKind.HAND] + ahead[PegKind.CRIB], own.muggins_won - other.muggins_won
    return Margin(counts, ahead[PegKind.PLAY], muggins, ahead[PegKind.PLAIN])
