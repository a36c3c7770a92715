"""Making a call on a claim, withdrawing it, and letting a claim stand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...errors import CribbageError, OutOfTurnError
from ..deal import Turn
from ..dealing.knowledge import know
from ..events import Accepted, Called, CallKind, EntryNumber, Event, Pegged, PegKind, Settled, Undone
from ..mending.undo import goes_with
from ..replay import after, as_of
from ..settings import Muggins, Side
from ..state import Game
from .claims import NOT_ON_HEELS, as_one_claim, is_sealed, points_claimed, why_not_callable
from .judging import check_call


class CallMade(NamedTuple):
    """A call as the player sent it. A field that is None is taken from the open call, or has a default."""

    caller: Side | None = None
    call_kind: CallKind | None = None
    missed: int = 0


@dataclass(frozen=True)
class CallClaim:
    """Call the claim that was pegged in these entries. With no entries, it is the latest peg."""

    entries: Sequence[int]
    call: CallMade

    def decide(self, game: Game) -> list[Event]:
        return [self.called(game)]

    def called(self, game: Game) -> Called:
        main, parts = as_one_claim(game, self.entries)
        called = replace(_checked(game, main.number, main.event.side, self.call), parts=parts)
        _check_no_better_call(game, called)
        return called


@dataclass(frozen=True)
class CallUnpegged:
    """Call a score that was never pegged. A claim of 0 is logged first, so that there is a claim to call."""

    side: Side
    kind: PegKind
    call: CallMade

    def decide(self, game: Game) -> list[Event]:
        if self.kind is PegKind.HEELS:
            raise CribbageError(NOT_ON_HEELS)
        nothing = self._claim_of_nothing(game)
        called = _checked(game, EntryNumber(game.version + 1), self.side, self.call)
        _check_no_better_call(game, called, unlogged=[nothing])
        return [nothing, called]

    def _claim_of_nothing(self, game: Game) -> Pegged:
        """The claim goes into the log where the score was due, ahead of whatever has been pegged since."""
        side, kind, known = self.side, self.kind, know(game)
        # A crib of anyone but the dealer can only be the previous deal's.
        claim = Pegged(side, 0, kind, in_previous_deal=kind is PegKind.CRIB and side != game.deal.dealer_side)
        deal = game.deal_of(claim)
        counts, later_turns = known.deals[deal.number - 1].counts, deal.order if kind is PegKind.PLAY else []
        if turn := deal.turn_of(side, kind):
            later_turns = deal.order[deal.order.index(turn) + 1 :]
        elif kind.is_count and counts and known.deal.dealer is not None:
            raise OutOfTurnError(f"No {kind} of theirs is left in this deal. Challenge what they pegged.")
        for peg in counts:
            if peg.seat is not None and Turn(peg.seat, peg.event.kind) in later_turns:
                return replace(claim, before=peg.number, in_previous_deal=False)
        if (won := game.winning_claim) is None:
            return claim
        won_earlier = won.event.kind is PegKind.HEELS or (won.event.kind is PegKind.PLAY and kind.is_count)
        if won_earlier or (kind.is_count and won in counts):
            raise OutOfTurnError("The game was won before that count came round.")
        return replace(claim, before=won.number)


@dataclass(frozen=True)
class WithdrawCall:
    entry: int

    def decide(self, game: Game) -> list[Event]:
        if is_settled(game, self.entry):
            raise OutOfTurnError("That call has been settled already.")
        return [Undone(EntryNumber(self.entry), goes_with(game, game.log[self.entry - 1]))]


@dataclass(frozen=True)
class AcceptClaim:
    """Let a sealed claim stand, which shows its true count."""

    entry: int

    def decide(self, game: Game) -> list[Event]:
        peg = game.peg(self.entry)
        if game.open_call and game.open_call.claim == self.entry:
            raise OutOfTurnError("That claim has been called. Settle the call first.")
        if not is_sealed(game, peg):
            raise OutOfTurnError(why_not_callable(game, peg) or "That claim has no cards to show.")
        return [Accepted(peg.number)]


def is_settled(game: Game, call: int) -> bool:
    """Whether the call in this entry has had its verdict. Raises OutOfTurnError if it was withdrawn."""
    if not any(entry.number == call and isinstance(entry.event, Called) for entry in game.standing):
        raise OutOfTurnError("That call has been cancelled.")
    return game.open_call_entry is not game.log[call - 1]


def _checked(game: Game, claim: EntryNumber, counter: Side, call: CallMade) -> Called:
    """The call with its defaults filled in, if this game's rules allow it."""
    settings, call_kind = game.settings, call.call_kind or CallKind.MUGGINS
    if game.open_call:
        raise OutOfTurnError("A call is open already. Settle that one first.")
    check_call(settings.muggins, call_kind, call.missed)
    if call_kind is CallKind.CHECK:
        return Called(claim, counter, call_kind)
    if not settings.plays_muggins:
        raise CribbageError("This game is played without muggins. Switch it on, or only check the count.")
    if call.caller is None and len(settings.sides) > 2:
        raise CribbageError("Say who called.")
    if call.caller == counter:
        raise CribbageError("Only an opponent can call: not the player, nor a partner.")
    missed = call.missed if call_kind is CallKind.MUGGINS else 0
    return Called(claim, Side(1 - counter) if call.caller is None else call.caller, call_kind, missed)


def _check_no_better_call(game: Game, call: Called, unlogged: Sequence[Event] = ()) -> None:
    """Refuse a different call on a count whose true total a verdict has already shown.

    A verdict may be undone to correct its cards, but not so that the caller can make a better call.
    `unlogged` holds the claim, if that will only be logged along with the call.
    """
    if call.call_kind is CallKind.CHECK:
        return
    for entry in game.log:
        if not (isinstance(shown := entry.event, Settled) and shown.evidence):
            continue
        has_new_number = game.settings.muggins is Muggins.TOURNAMENT and shown.missed != call.missed
        if shown.call_kind == call.call_kind and not has_new_number:
            continue
        is_gone = all(peg.number != shown.claim for peg in game.pegs)
        has_same_tap = {call.claim, *call.parts} & {shown.claim, *shown.parts}
        if has_same_tap or (is_gone and _is_made_again(after(game, unlogged), call, entry.number, shown)):
            raise OutOfTurnError("The app has shown that count, so only the same call can be made again.")


def _is_made_again(game: Game, call: Called, verdict_entry: int, shown: Settled) -> bool:
    """Whether the called claim is the verdict's claim, taken back and then pegged again as a new entry.

    It is if the side, the deal and the points are the same, and either the side has pegged nothing else
    since or both claims are for the same kind of count.
    """
    if shown.claimed != points_claimed(game, call):
        return False
    then, now = as_of(game, verdict_entry).peg(shown.claim), game.peg(call.claim)
    if (then.event.side, then.deal) != (now.event.side, now.deal):
        return False
    since = {p.number for p in game.pegs if p.event.side == now.event.side and p.number > verdict_entry}
    return since <= {call.claim, *call.parts} or (
        now.event.kind.is_count and now.event.kind is then.event.kind
    )
