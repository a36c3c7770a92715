"""Muggins in a game: claim, call, cards, reveal."""

from dataclasses import replace

from ..errors import CribbageError, OutOfTurnError
from ..scoring.count import Count
from ..scoring.muggins import Settlement, check_points, hand_claim, settle_muggins
from ..scoring.play import go_point, score_play
from ..scoring.show import count_hand
from .deal import Turn
from .events import Accepted, Call, Called, Evidence, Missed, Pegged, PegKind, Settled, Undone
from .settings import Muggins
from .state import Game, Line


def count_of(evidence: Evidence) -> Count:
    if evidence.kind is PegKind.PLAY:
        return score_play(evidence.cards)
    return count_hand(evidence.cards, evidence.starter or "", crib=evidence.kind is PegKind.CRIB)


def true_points(evidence: Evidence) -> int:
    return count_of(evidence).total + (go_point(evidence.cards) if evidence.go else 0)


def judge(claimed: int, actual: int, call: Call, *, tournament: bool, called: int) -> Settlement:
    """What each pegs, for any of the three calls."""
    if call is Call.CHECK:
        return Settlement(actual, 0)
    if call is Call.TOO_MANY and hand_claim(claimed) <= actual:
        # A challenge of "too many" that proves wrong costs nothing and wins nothing.
        return Settlement(hand_claim(claimed), 0)
    return settle_muggins(claimed, actual, tournament=tournament, called=called)


def why_safe(game: Game, line: Line) -> str | None:
    """Why this entry cannot be challenged, or None if it can."""
    event = line.entry.event
    if line.verdict or line.is_award:
        return "That claim has been settled already."
    if line.kind is PegKind.HEELS:
        return "His heels cannot be mugged."
    if line.number in game.accepted or not isinstance(event, (Pegged, Called)) or _was_counted(event):
        return "The app has shown that count, so it cannot be challenged."
    if line.is_void:
        return "That came after the game was won, so it was never taken."
    # The deal before is still open, because pegging the crib passes the deal at once.
    if line.deal < game.deal.number - 1:
        return "Those cards have been shuffled away. Correct the entry in the log instead."
    return None


def open_claims(game: Game, most: int) -> list[Line]:
    """The latest entries that can be challenged, newest first."""
    return [line for line in game.lines[: -4 * most - 1 : -1] if why_safe(game, line) is None][:most]


def is_sealed(game: Game, line: Line) -> bool:
    """The app holds this claim's cards, and must give no hint of their count yet."""
    if not game.settings.plays_muggins or line.evidence is None:
        return False
    # A void claim counts again if the win before it is taken back.
    return why_safe(game, line._replace(is_void=False)) is None


def open_evidence(game: Game, line: Line) -> Evidence | None:
    """The line's cards, if they are known and may be shown."""
    return None if is_sealed(game, line) else line.evidence


def _names_a_number(rules: Muggins | None, call: Call) -> bool:
    return rules is Muggins.TOURNAMENT and call is Call.MUGGINS


def check_number_named(rules: Muggins | None, call: Call, called: int) -> None:
    if _names_a_number(rules, call) and not called:
        raise CribbageError("Under tournament rules, first say how many points were missed.")


def disputed_line(game: Game, claim: int | None) -> Line:
    """The entry named, or else the one that has been called, or else the latest."""
    if claim is not None:
        return game.line(claim)
    if game.call:
        return game.line(game.call.claim)
    taken = game.taken
    if not taken:
        raise OutOfTurnError("Nothing has been pegged yet.")
    return taken[-1]


def call_claim(game: Game, claim: int | None, caller: int | None, call: Call, called: int) -> Called:
    line = disputed_line(game, claim)
    if reason := why_safe(game, line):
        raise OutOfTurnError(reason)
    return _call(game, line.number, line.side, caller, call, called)


def call_missed(game: Game, side: int, kind: PegKind, caller: int | None, call: Call, called: int) -> Called:
    """Challenge a side that pegged nothing at all."""
    game.settings.check_side(side)
    if kind not in (PegKind.PLAY, PegKind.HAND, PegKind.CRIB):
        raise CribbageError("Say whether the points were missed in the play, a hand or the crib.")
    missed = Missed(side, kind, _place_of_missed(game, side, kind))
    return replace(_call(game, game.version + 1, side, caller, call, called), missed=missed)


def check_open(game: Game, entry: int) -> None:
    if game.open_call is None or game.open_call.number != entry:
        raise OutOfTurnError("That call has been settled or withdrawn already.")


def withdraw(game: Game, entry: int) -> Undone:
    check_open(game, entry)
    return Undone(entry)


def accept(game: Game, claim: int) -> Accepted:
    line = game.line(claim)
    if game.call and game.call.claim == claim:
        raise OutOfTurnError("That claim has been called. Reveal the cards.")
    if not is_sealed(game, line):
        raise OutOfTurnError(why_safe(game, line) or "That claim has no cards to show.")
    return Accepted(claim)


def settle(game: Game, call: Called, evidence: Evidence | None) -> Settled:
    """Reveal the count. With no `evidence`, the cards are the ones that came with the claim."""
    line = game.line(call.claim)
    evidence = evidence or line.evidence
    if evidence is None:
        raise CribbageError("Enter the cards to settle this.")
    actual = true_points(evidence)
    tournament = game.settings.muggins is Muggins.TOURNAMENT
    ruling = judge(line.points, actual, call.call, tournament=tournament, called=call.called)
    taken, pennies = ruling.caller, 0
    if ruling.counter < actual:
        # No one takes more than the holes that a correct count could have moved.
        taken = min(taken, max(0, game.settings.target - line.score_before - ruling.counter))
        pennies = taken if game.settings.pennies else 0
    return Settled(
        call.claim, call.caller, call.call, call.called, evidence,
        claimed=line.points, actual=actual,
        counter_points=ruling.counter, caller_points=taken, pennies=pennies,
    )  # fmt: skip


def dispute(
    game: Game,
    claim: int | None,
    caller: int | None,
    call: Call | None,
    called: int,
    evidence: Evidence | None,
) -> Settled:
    """Settle the open call, or make a call and settle it in one step."""
    made = game.call
    if made is None or claim not in (None, made.claim):
        return settle(game, call_claim(game, claim, caller, call or Call.MUGGINS, called), evidence)
    if caller not in (None, made.caller) or call not in (None, made.call):
        raise OutOfTurnError(f"The call by {game.settings.side_name(made.caller)} came first, and it stands.")
    return settle(game, made, evidence)


def _was_counted(event: Pegged | Called) -> bool:
    return isinstance(event, Pegged) and event.shown


def _call(game: Game, claim: int, counter: int, caller: int | None, call: Call, called: int) -> Called:
    settings = game.settings
    if game.call:
        raise OutOfTurnError("A call is open already. Settle that one first.")
    check_points(called, "call")
    if call is Call.CHECK:
        return Called(claim, counter, call)
    if not settings.plays_muggins:
        raise CribbageError("This game is played without muggins. Use Just check to put a score right.")
    if caller is None:
        if len(settings.sides) > 2:
            raise CribbageError("Say who called.")
        caller = 1 - counter
    settings.check_side(caller)
    if caller == counter:
        raise CribbageError("Only an opponent can call: not the player, nor a partner.")
    called = called if _names_a_number(settings.muggins, call) else 0
    # A verdict is undone to put its cards right, not to make a better call knowing the count.
    if (first := game.revealed.get(claim)) and (first.call, first.called) != (call, called):
        raise OutOfTurnError("The app has shown that count, so only the same call can be made again.")
    return Called(claim, caller, call, called)


def _place_of_missed(game: Game, side: int, kind: PegKind) -> int | None:
    """The first entry that was pegged after the missed score was due."""
    deal = game.deal
    taken = [line for line in game.taken if not line.is_award]
    counts = [line for line in taken if line.deal == deal.number and line.seat is not None]
    later = deal.order
    if kind.is_show:
        turn = deal.turn_of(side, kind)
        if turn is None and counts:
            raise OutOfTurnError(f"No {kind} of theirs is left in this deal. Challenge what they pegged.")
        later = later[later.index(turn) + 1 :] if turn else []
    for line in counts:
        if line.seat is not None and Turn(line.seat, line.kind) in later:
            return line.number
    if game.winner is None:
        return None
    is_before = taken[-1].kind is PegKind.HEELS or (taken[-1].kind is PegKind.PLAY and kind.is_show)
    if is_before or (counts and counts[-1] is taken[-1]):
        raise OutOfTurnError("The game was won before that count came round.")
    return taken[-1].number
