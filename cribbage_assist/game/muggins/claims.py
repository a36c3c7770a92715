"""A claim is the points that a player pegged for one card, hand or crib, in one tap or in several.

These are the rules for which claims can be called, and for what a claim hides and locks until it is settled.
"""

from collections.abc import Sequence

from ...errors import CribbageError, OutOfTurnError
from ...scoring.hand import Hand
from ...scoring.muggins import check_points
from ..events import Called, EntryNumber, Pegged, PegKind
from ..state import Game, Peg

NOT_ON_HEELS = "Muggins cannot be called on his heels."
LOCKED = "A call has been made on that claim. Settle the call, or cancel it."


def why_not_callable(game: Game, peg: Peg) -> str | None:
    if peg.amended.verdict or peg.amended.is_award:
        return "That claim has been settled already."
    if peg.event.kind is PegKind.HEELS:
        return NOT_ON_HEELS
    if peg.repeats:
        return "Another phone had pegged that count, so it was taken only once."
    if peg.is_void:
        return "That came after the game was won, so it was never taken."
    # Claims in the previous deal can still be called, because pegging the crib passes the deal at once.
    if peg.deal < game.deal.number - 1:
        return "Those cards have been shuffled away. Use Correct a score, on the menu."
    if peg.amended.is_accepted or not peg.amended.is_tapped or peg.event.counted_by_app:
        return "The app has shown that count, so it cannot be challenged."
    return None


def is_sealed(game: Game, peg: Peg) -> bool:
    """The app holds this claim's cards, and must not show their total or hint at it yet."""
    if not game.settings.plays_muggins or peg.evidence is None:
        return False
    # A claim that came after the win stays sealed, because it counts again if that win is taken back.
    return why_not_callable(game, peg._replace(is_void=False)) is None


def would_unseal(game: Game, hand: Hand) -> bool:
    """Whether showing this hand's count would give away a sealed claim's, as the two have the same ranks."""
    return any(
        peg.evidence and peg.evidence.hand.ranks == hand.ranks and is_sealed(game, peg) for peg in game.pegs
    )


def check_not_adding_to_claim(game: Game, said: Pegged) -> None:
    """A call locks the claim, so its side cannot add to it until the call is settled."""
    call = game.open_call
    claim = game.pegs[-1].event if call and game.pegs[-1].number == call.claim else None
    if claim and claim.side == said.side and said.kind in (PegKind.PLAIN, claim.kind):
        raise OutOfTurnError(LOCKED)


def taps_of(game: Game, entries: Sequence[int] = ()) -> list[Peg]:
    """A claim's pegs, oldest first: those in `entries`, or else the open call's, or else the latest peg."""
    if not entries and game.open_call:
        entries = (*game.open_call.parts, game.open_call.claim)
    if not entries and not game.taken:
        raise OutOfTurnError("Nothing has been pegged yet.")
    return sorted({n: game.peg(n) for n in entries}.values(), key=game.pegs.index) or game.taken[-1:]


def main_tap(taps: Sequence[Peg]) -> Peg:
    """The tap that stands for the whole claim: its hand or crib if it has one, or else its last."""
    return next((peg for peg in taps if peg.event.kind.is_count), taps[-1])


def as_one_claim(game: Game, entries: Sequence[int]) -> tuple[Peg, tuple[EntryNumber, ...]]:
    """The claim's `main_tap`, and the entries of its other taps. Refuses taps that cannot be one claim."""
    taps = taps_of(game, entries)
    for peg in taps:
        if reason := why_not_callable(game, peg):
            raise OutOfTurnError(reason)
    if len({peg.event.side for peg in taps}) > 1:
        raise CribbageError("The taps of one claim must all be one side's.")
    if sum(peg.amended.is_peg(PegKind.HAND, PegKind.CRIB) and not peg.is_more for peg in taps) > 1:
        raise CribbageError("Those are separate counts. Challenge one at a time.")
    check_points(sum(peg.event.points for peg in taps), "claim")
    main = main_tap(taps)
    return main, tuple(peg.number for peg in taps if peg is not main)


def points_claimed(game: Game, call: Called) -> int:
    return sum(game.peg(number).event.points for number in (*call.parts, call.claim))
