"""Muggins in a game: a claim is called, and then conceded or settled by its cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import CribbageError, OutOfTurnError
from ..scoring.combinations import HIGHEST_COUNT
from ..scoring.muggins import check_points
from .amend import goes_with
from .deal import Turn
from .events import (
    Accepted,
    Called,
    CallKind,
    Entry,
    EntryNumber,
    Event,
    Evidence,
    Pegged,
    PegKind,
    Settled,
    Undone,
)
from .evidence import true_points
from .knowledge import know
from .replay import after, replay
from .ruling import check_call, judge
from .settings import Muggins, Side
from .state import Game, Peg

_NOT_HEELS = "Muggins cannot be called on his heels."


class CallMade(NamedTuple):
    """A call as the player sent it. A field that is None is taken from the open call, or has a default."""

    caller: Side | None = None
    call_kind: CallKind | None = None
    missed: int = 0


def why_not_callable(game: Game, peg: Peg) -> str | None:
    if peg.amended.verdict or peg.amended.is_award:
        return "That claim has been settled already."
    if peg.event.kind is PegKind.HEELS:
        return _NOT_HEELS
    if peg.repeats:
        return "Another phone had pegged that count, so it was taken only once."
    if peg.is_void:
        return "That came after the game was won, so it was never taken."
    # The deal before is still open, because pegging the crib passes the deal at once.
    if peg.deal < game.deal.number - 1:
        return "Those cards have been shuffled away. Use Correct a score, on the menu."
    if peg.amended.is_accepted or not peg.amended.is_tapped or peg.event.counted_by_app:
        return "The app has shown that count, so it cannot be challenged."
    return None


def is_sealed(game: Game, peg: Peg) -> bool:
    """The app holds this claim's cards, and must not show their total or hint at it yet."""
    if not game.settings.plays_muggins or peg.evidence is None:
        return False
    # A void claim counts again if the win before it is taken back.
    return why_not_callable(game, peg._replace(is_void=False)) is None


def taps_of(game: Game, entries: Sequence[int] = ()) -> list[Peg]:
    """A claim's pegs, oldest first: those in `entries`, or else the open call's, or else the latest peg."""
    if not entries and game.open_call:
        entries = (*game.open_call.parts, game.open_call.claim)
    if not entries and not game.taken:
        raise OutOfTurnError("Nothing has been pegged yet.")
    return sorted({n: game.peg(n) for n in entries}.values(), key=game.pegs.index) or game.taken[-1:]


def call_claim(game: Game, entries: Sequence[int], call: CallMade) -> Called:
    head, parts = _as_one_claim(game, entries)
    called = replace(_call(game, head.number, head.event.side, call), parts=parts)
    _check_no_better_call(game, called)
    return called


def _as_one_claim(game: Game, entries: Sequence[int]) -> tuple[Peg, tuple[EntryNumber, ...]]:
    """The tap that stands for the claim, and the entries of its other taps."""
    taps = taps_of(game, entries)
    for peg in taps:
        if reason := why_not_callable(game, peg):
            raise OutOfTurnError(reason)
    if len({peg.event.side for peg in taps}) > 1:
        raise CribbageError("The taps of one claim must all be one side's.")
    if sum(peg.amended.is_peg(PegKind.HAND, PegKind.CRIB) and not peg.is_more for peg in taps) > 1:
        raise CribbageError("Those are separate counts. Challenge one at a time.")
    check_points(sum(peg.event.points for peg in taps), "claim")
    # The verdict will stand in the place of one tap: the hand or crib if there is one, or else the last.
    head = next((peg for peg in taps if peg.event.kind.is_count), taps[-1])
    return head, tuple(peg.number for peg in taps if peg is not head)


def call_missed(game: Game, side: Side, kind: PegKind, call: CallMade) -> list[Event]:
    """Call a score that was never pegged. A claim of 0 is logged first, so that there is a claim to call."""
    if kind is PegKind.HEELS:
        raise CribbageError(_NOT_HEELS)
    nothing = _in_its_place(game, Pegged(side, 0, kind))
    called = _call(game, EntryNumber(game.version + 1), side, call)
    _check_no_better_call(after(game, [nothing]), called)
    return [nothing, called]


def is_settled(game: Game, call: int) -> bool:
    """Whether the call in this entry has had its verdict. Raises OutOfTurnError if it was withdrawn."""
    if not any(entry.number == call and isinstance(entry.event, Called) for entry in game.standing):
        raise OutOfTurnError("That call has been cancelled.")
    return game.open_call_entry is not game.log[call - 1]


def withdraw(game: Game, call: int) -> list[Event]:
    if is_settled(game, call):
        raise OutOfTurnError("That call has been settled already.")
    return [Undone(EntryNumber(call), goes_with(game, game.log[call - 1]))]


def accept(game: Game, claim: int) -> list[Event]:
    peg = game.peg(claim)
    if game.open_call and game.open_call.claim == claim:
        raise OutOfTurnError("That claim has been called. Settle the call first.")
    if not is_sealed(game, peg):
        raise OutOfTurnError(why_not_callable(game, peg) or "That claim has no cards to show.")
    return [Accepted(peg.number)]


def reveal(game: Game, entries: Sequence[int], call: CallMade, evidence: Evidence | None) -> list[Event]:
    """Settle by the cards. With no `evidence`, they are the ones that came with the claim."""
    called = _open_or_new(game, entries, call)
    evidence = evidence or game.peg(called.claim).evidence
    if evidence is None:
        raise CribbageError("Enter the cards to settle this.")
    return [_verdict(game, called, evidence, true_points(evidence))]


def concession(game: Game) -> Settled | None:
    """The verdict if the open call were conceded. None unless it names a possible number of missed points."""
    call = game.open_call
    actual = _claimed(game, call) + call.missed if call and call.missed else None
    return _verdict(game, call, None, actual) if call and actual and actual <= HIGHEST_COUNT else None


def concede(game: Game, entries: Sequence[int], call: CallMade, missed: int) -> list[Event]:
    """Settle with no cards: both sides accept that so many points were missed."""
    called = _open_or_new(game, entries, call._replace(missed=call.missed or missed))
    actual = _claimed(game, called) + missed
    if called.call_kind is CallKind.TOO_MANY:
        raise CribbageError("Only missed points can be agreed. Show the cards for too many.")
    if missed < 1 or actual > HIGHEST_COUNT:
        raise CribbageError(f"At least 1 must have been missed, and no count passes {HIGHEST_COUNT}.")
    return [_verdict(game, called, None, actual)]


def _open_or_new(game: Game, entries: Sequence[int], call: CallMade) -> Called:
    made = game.open_call
    if made and set(entries) > {made.claim, *made.parts}:  # The table says that the claim had more taps.
        head, parts = _as_one_claim(game, entries)
        made = replace(made, parts=parts) if head.number == made.claim else made
    if made is None or not set(entries) <= {made.claim, *made.parts}:
        return call_claim(game, entries, call)
    if call.caller not in (None, made.caller) or call.call_kind not in (None, made.call_kind):
        raise OutOfTurnError(f"The call by {game.settings.side_name(made.caller)} came first, and it stands.")
    return made


def _claimed(game: Game, call: Called) -> int:
    return sum(game.peg(number).event.points for number in (*call.parts, call.claim))


def _verdict(game: Game, call: Called, evidence: Evidence | None, actual: int) -> Settled:
    claimed, settings, head = _claimed(game, call), game.settings, game.peg(call.claim)
    is_one_number = evidence is not None and not call.parts
    ruling = judge(
        claimed, actual, call.call_kind, settings.muggins, call.missed, is_one_number=is_one_number
    )
    taken, pennies = ruling.caller, 0
    if ruling.counter < actual:
        # No one takes more than the holes that a correct count could have moved.
        start = head.score_before - sum(game.peg(part).holes for part in call.parts if part < head.number)
        taken = min(taken, max(0, settings.target - start - ruling.counter))
        pennies = taken if settings.pennies else 0
    return Settled(
        call.claim, call.caller, call.call_kind, call.missed, evidence, claimed, actual,
        counter_points=ruling.counter, caller_points=taken, pennies=pennies, parts=call.parts,
    )  # fmt: skip


def _call(game: Game, claim: EntryNumber, counter: Side, call: CallMade) -> Called:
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
    called = call.missed if call_kind is CallKind.MUGGINS else 0
    return Called(claim, Side(1 - counter) if call.caller is None else call.caller, call_kind, called)


def _check_no_better_call(game: Game, call: Called) -> None:
    """Refuse a different call on a count whose true total a verdict has already shown.

    A verdict may be undone to correct its cards, but not so that the caller can make a better call.
    """
    if call.call_kind is CallKind.CHECK:
        return
    for entry in game.log:
        if not (isinstance(shown := entry.event, Settled) and shown.evidence):
            continue
        has_new_number = game.settings.muggins is Muggins.TOURNAMENT and shown.missed != call.missed
        if (shown.call_kind != call.call_kind or has_new_number) and _is_same_count(game, call, entry, shown):
            raise OutOfTurnError("The app has shown that count, so only the same call can be made again.")


def _is_same_count(game: Game, call: Called, entry: Entry, shown: Settled) -> bool:
    """Whether a call is about the count that the verdict in this entry showed.

    The claim may have been taken back and made again under a new entry, as a claim of nothing always is.
    """
    taps = {call.claim, *call.parts}
    if taps & {shown.claim, *shown.parts}:
        return True
    if shown.claimed != _claimed(game, call) or any(peg.number == shown.claim for peg in game.pegs):
        return False
    then, now = replay(game.settings, game.log[: entry.number]).peg(shown.claim), game.peg(call.claim)
    if (then.event.side, then.deal) != (now.event.side, now.deal):
        return False
    since = {
        peg.number for peg in game.pegs if peg.event.side == now.event.side and peg.number > entry.number
    }
    return since <= taps or (now.event.kind.is_count and now.event.kind is then.event.kind)


def _in_its_place(game: Game, missed: Pegged) -> Pegged:
    """Place a missed score in the log where it was due, ahead of whatever has been pegged since."""
    side, kind = missed.side, missed.kind
    missed = replace(missed, late=kind is PegKind.CRIB and side != game.deal.dealer_side)
    deal, known = game.deal_of(missed), know(game)
    counts, later = known.deals[deal.number - 1].counts, deal.order if kind is PegKind.PLAY else []
    if turn := deal.turn_of(side, kind):
        later = deal.order[deal.order.index(turn) + 1 :]
    elif kind.is_count and counts and known.deal.dealer is not None:
        raise OutOfTurnError(f"No {kind} of theirs is left in this deal. Challenge what they pegged.")
    for peg in counts:
        if peg.seat is not None and Turn(peg.seat, peg.event.kind) in later:
            return replace(missed, before=peg.number, late=False)
    if (won := game.winning_claim) is None:
        return missed
    won_earlier = won.event.kind is PegKind.HEELS or (won.event.kind is PegKind.PLAY and kind.is_count)
    if won_earlier or (kind.is_count and won in counts):
        raise OutOfTurnError("The game was won before that count came round.")
    return replace(missed, before=won.number)
