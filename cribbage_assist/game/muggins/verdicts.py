"""Settling a call, by its cards or by agreement. If no call is open, one is made and settled in one step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...errors import CribbageError, OutOfTurnError
from ...scoring.combinations import HIGHEST_COUNT
from ..events import Called, CallKind, Event, Evidence, Settled
from ..state import Game
from .calls import CallClaim, CallMade, is_settled
from .claims import as_one_claim, points_claimed, taps_of
from .judging import judge


@dataclass(frozen=True)
class Reveal:
    """Settle a call by counting the cards."""

    entries: Sequence[int]
    call: CallMade
    cards: Evidence | None
    """With None, the cards are those that came with the claim."""
    is_kind_said: bool = True
    """If it was not said whether the cards are a hand or the crib, they are whichever the claim was."""
    open_call: int | None = None
    """The entry of the call that the player was shown."""

    def decide(self, game: Game) -> list[Event]:
        if self.open_call is not None and is_settled(game, self.open_call):
            return []  # Another phone was quicker, and this one is shown the same verdict.
        cards, kind = self.cards, taps_of(game, self.entries)[-1].event.kind
        if cards and cards.kind.is_count and kind.is_count and not self.is_kind_said:
            cards = replace(cards, kind=kind)
        called = _call_to_settle(game, self.entries, self.call)
        cards = cards or game.peg(called.claim).evidence
        if cards is None:
            raise CribbageError("Enter the cards to settle this.")
        return [_verdict(game, called, cards, cards.true_points)]


@dataclass(frozen=True)
class Concede:
    """Settle a call with no cards: both sides accept that so many points were `missed`."""

    entries: Sequence[int]
    call: CallMade
    missed: int
    open_call: int | None = None
    """The entry of the call that the player was shown."""

    def decide(self, game: Game) -> list[Event]:
        if self.open_call is not None and is_settled(game, self.open_call):
            return []
        call = self.call._replace(missed=self.call.missed or self.missed)
        called = _call_to_settle(game, self.entries, call)
        actual = points_claimed(game, called) + self.missed
        if called.call_kind is CallKind.TOO_MANY:
            raise CribbageError("Only missed points can be agreed. Show the cards for too many.")
        if self.missed < 1 or actual > HIGHEST_COUNT:
            raise CribbageError(f"At least 1 must have been missed, and no count passes {HIGHEST_COUNT}.")
        return [_verdict(game, called, None, actual)]


def concession(game: Game) -> Settled | None:
    """The verdict if the open call were conceded. None unless it names a possible number of missed points."""
    call = game.open_call
    actual = points_claimed(game, call) + call.missed if call and call.missed else None
    return _verdict(game, call, None, actual) if call and actual and actual <= HIGHEST_COUNT else None


def _call_to_settle(game: Game, entries: Sequence[int], call: CallMade) -> Called:
    """The open call if these entries are its claim, or else a new call on them."""
    made = game.open_call
    if made and set(entries) > {made.claim, *made.parts}:  # The table says that the claim had more taps.
        main, parts = as_one_claim(game, entries)
        made = replace(made, parts=parts) if main.number == made.claim else made
    if made is None or not set(entries) <= {made.claim, *made.parts}:
        return CallClaim(entries, call).called(game)
    if call.caller not in (None, made.caller) or call.call_kind not in (None, made.call_kind):
        raise OutOfTurnError(f"The call by {game.settings.side_name(made.caller)} came first, and it stands.")
    return made


def _verdict(game: Game, call: Called, evidence: Evidence | None, actual: int) -> Settled:
    claimed, settings, main = points_claimed(game, call), game.settings, game.peg(call.claim)
    is_one_number = evidence is not None and not call.parts
    settlement = judge(
        claimed, actual, call.call_kind, settings.muggins, call.missed, is_one_number=is_one_number
    )
    taken, pennies = settlement.caller, 0
    if settlement.counter < actual:
        # Near the end of the board, the caller takes only the holes that a correct count could have moved.
        start = main.score_before - sum(game.peg(part).holes for part in call.parts if part < main.number)
        taken = min(taken, max(0, settings.target - start - settlement.counter))
        pennies = taken if settings.pennies else 0
    return Settled(
        call.claim, call.caller, call.call_kind, call.missed, evidence, claimed, actual,
        counter_points=settlement.counter, caller_points=taken, pennies=pennies, parts=call.parts,
    )  # fmt: skip
