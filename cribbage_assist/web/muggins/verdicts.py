"""A verdict as the table is told it: what was found, who takes what, and each score before and after."""

from dataclasses import dataclass, replace

from ...game.events import CallKind, Evidence, PegKind
from ...game.muggins.judging import Finding, finding
from ...game.settings import Side
from ...game.state import Peg
from ...scoring.muggins import Settlement
from ..request.wording import switched_off
from ..table.table import Table
from ..table.wording import does, pennies, short_side

_HOLES_SHOWN = 20


@dataclass(frozen=True, slots=True)
class ScoreChange:
    side: Side
    name: str
    before: int
    after: int

    @property
    def holes(self) -> range:
        """The stretch of the board that is drawn: whole groups of five, with both scores inside it."""
        first = max(0, min(self.before, self.after) - 3) // 5 * 5
        last = max(first + _HOLES_SHOWN, (max(self.before, self.after) + 4) // 5 * 5)
        return range(first + 1, last + 1)


@dataclass(frozen=True, slots=True)
class Verdict:
    facts: str
    outcome: str
    aside: str = ""
    scores: tuple[ScoreChange, ...] = ()
    key: str = ""
    """It names a game's verdict, so that a phone need not show the same one twice."""


def verdict(
    sides: tuple[str, str], call_kind: CallKind, cards: Evidence, claimed: int, actual: int,
    settlement: Settlement, *, teams: bool = False, said: int | None = None,
) -> Verdict:  # fmt: skip
    """`sides` are the counter and the caller. `said` is the claim as it was put, if not as its points."""
    (counter, caller), kind = sides, cards.kind
    was, takes, pegs = ("were", "take", "peg") if teams else ("was", "takes", "pegs")
    thing = "The card scores" if kind is PegKind.PLAY else f"The {kind} is"
    bonus = f"{settlement.counter - actual} more" if actual else settlement.counter
    extra = f" {caller} {takes} the extra {settlement.caller}." if settlement.caller else ""
    outcome = {
        Finding.CORRECTED: f"{counter} {pegs} {actual} instead, with no penalty.",
        Finding.NOT_TOO_MANY: "That was not too many, so nothing changes.",
        Finding.SHORT: f"{caller} {takes} {_share(settlement.caller, actual - settlement.counter)}.",
        Finding.FALSE_CALL: f"{counter} {was} right, and {takes} {bonus} for the false call.",
        Finding.TOO_HIGH: f"{counter} {pegs} {actual}, not {claimed}.{extra}",
        Finding.RIGHT: f"{counter} {was} right.",
    }[finding(claimed, actual, call_kind, settlement)]
    aside = switched_off(cards.hand) if kind.is_count else ""
    claim = f"{said}, meaning nothing" if said and not claimed else claimed
    return Verdict(f"{counter} claimed {claim}. {thing} {actual}.", outcome, aside)


def _share(taken: int, missed: int) -> str:
    return f"{taken} of the {missed} missed" if taken < missed else str(taken)


def game_verdict(table: Table, peg: Peg) -> Verdict:
    game = table.game
    settled, settings = peg.amended.verdict, game.settings
    assert settled is not None
    counter, caller = (short_side(settings, side) for side in (peg.event.side, settled.caller))
    missed = settled.actual - settled.claimed
    if settled.evidence:
        settlement = Settlement(settled.counter_points, settled.caller_points)
        told = verdict(
            (counter, caller), settled.call_kind, settled.evidence, settled.claimed, settled.actual,
            settlement, teams=settings.teams, said=peg.event.as_said(settled.claimed),
        )  # fmt: skip
    elif settled.call_kind is CallKind.CHECK:
        told = Verdict("Agreed:", f"{does(settings, peg.event.side, 'peg')} {missed} more.")
    else:
        taken = _share(settled.caller_points, missed)
        told = Verdict(
            f"Agreed: {counter} missed {missed}.", f"{does(settings, settled.caller, 'take')} {taken}."
        )

    number = next(entry.number for entry in game.log if entry.event is settled)
    before, after = table.as_of(number - 1), table.as_of(number)
    scores = tuple(
        ScoreChange(side, short_side(settings, side), before.scores[side], after.scores[side])
        for side in settings.sides
        if before.scores[side] != after.scores[side]
    )
    asides = [told.aside]
    if settled.pennies:
        asides.append(f"{does(settings, peg.event.side, 'owe')} {pennies(settled.pennies)}.")
    if game.winner is not None and game.winner == after.winner:
        asides.append(f"{short_side(settings, game.winner)} won the game.")
    return replace(told, aside=" ".join(asides).strip(), scores=scores, key=f"verdict-{number}")
