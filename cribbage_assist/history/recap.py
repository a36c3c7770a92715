"""Where a game's points came from."""

from collections import Counter
from dataclasses import dataclass, field

from ..game.dealing.knowledge import Knowledge, know
from ..game.events import PegKind
from ..game.state import Game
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


def recap(game: Game) -> list[SideRecap]:
    sides = [SideRecap() for _ in game.settings.sides]
    known, shown = know(game), set[int]()
    plays = _known_plays(game, known)
    for claim, peg in zip([None, *game.taken], game.taken, strict=False):
        if peg.event.kind.is_count:
            shown.add(peg.deal)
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
        is_play = peg.event.kind is PegKind.HEELS or (peg.deal in plays and peg.deal not in shown)
        side.holes[PegKind.PLAY if is_play else peg.event.kind] += peg.holes - bonus
    if game.settings.seats == 2:
        _add_par(game, known, sides)
    return sides


def _known_plays(game: Game, known: Knowledge) -> set[int]:
    """The deals in which the plain pegs before the first count can only be from the play.

    That is so if the deal's counts were named in order. It is also taken to be so for a last deal that has
    reached no count yet, if the table named its counts in every deal before it.
    """
    named = {deal.number for deal in game.deals if known.deals[deal.number - 1].in_order}
    is_habit = bool(named) and named == set(range(1, game.deal.number))
    return named | {game.deal.number} if is_habit and known.deal.last_dealer is not None else named


def running_scores(game: Game) -> list[tuple[int, ...]]:
    """The scores at the start and after each peg."""
    steps = [tuple(0 for _ in game.scores)]
    for peg in game.taken:
        if peg.holes:
            steps.append(
                tuple(peg.score_after if s == peg.event.side else n for s, n in enumerate(steps[-1]))
            )
    return steps


def _add_par(game: Game, known: Knowledge, sides: list[SideRecap]) -> None:
    plays = [deal for deal in game.deals if known.deals[deal.number - 1].in_order or deal.play.laid]
    scored = [(deal, side, PegKind.PLAY) for deal in plays for side in game.settings.sides]
    scored += [(game.deals[count.deal - 1], count.side, count.kind) for count in counts_of(game)]
    for deal, side, kind in scored:
        par = DEALER_PAR if side == deal.dealer_side else PONE_PAR
        sides[side].par[kind] = sides[side].par.get(kind, 0) + par[kind]
