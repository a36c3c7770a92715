"""Points that arrive after a claim was called, from a phone that had not heard of the call."""

from itertools import pairwise
from typing import NamedTuple

from ..events import Called, Settled
from ..state import Game, Peg
from ..which_deal import had_seen

# Only this many of the latest pegs are searched, since an older claim's cards have long been shuffled away.
_RECENT_PEGS = 40


class AddedToClaim(NamedTuple):
    """A claim that was called, and a late peg by the same side that may have been meant as part of it."""

    claim: Peg
    added: Peg


def added_to_claim(game: Game) -> AddedToClaim | None:
    """Look for a peg that is next to the latest called claim in the log, but arrived after the call."""
    dispute = game.last_dispute
    if dispute is None:
        return None
    assert isinstance(dispute.event, (Called, Settled))
    number = dispute.event.claim
    call = next(
        (e for e in game.standing if isinstance(e.event, Called) and e.event.claim == number), dispute
    )
    pegs = [peg for peg in game.pegs if not peg.amended.is_award]
    for earlier, later in pairwise(pegs[-_RECENT_PEGS:]):
        claim, added = (earlier, later) if earlier.number == number else (later, earlier)
        is_late = added.holes and added.number > call.number and not had_seen(added.amended, call)
        if claim.number == number and is_late and _could_join(claim, added, is_before=added is earlier):
            return AddedToClaim(claim, added)
    return None


def _could_join(claim: Peg, added: Peg, *, is_before: bool) -> bool:
    """Whether the side's neighbouring peg could be more of the same claim.

    A hand or crib can only be more of the same kind of count. Number keys that come before a hand or crib
    were for the play, so they are no part of it.
    """
    ours, theirs = claim.event, added.event
    if ours.side != theirs.side or (claim.repeats == added.number and ours.points == theirs.points):
        return False
    return ours.kind is theirs.kind or not (theirs.kind.is_count or (ours.kind.is_count and is_before))
