"""Who pegs what when a claim is called."""

from dataclasses import dataclass

from ..errors import CribbageError
from .combinations import HIGHEST_COUNT

NINETEEN = 19


@dataclass(frozen=True, slots=True)
class Settlement:
    """What the player who counted, and the caller, each end up pegging for the disputed count."""

    counter: int
    caller: int


def settle_muggins(claimed: int, actual: int, *, tournament: bool = False, called: int = 0) -> Settlement:
    """Settle a claim against the true count. In a tournament the caller first names `called` points.

    Raises CribbageError for a number outside 0 to 29.
    """
    for what, points in (("claim", claimed), ("count", actual), ("call", called)):
        check_points(points, what)
    return settle_points(claimed if claimed == actual else hand_claim(claimed), actual, tournament, called)


def settle_points(claimed: int, actual: int, tournament: bool, called: int) -> Settlement:
    """Settle as `settle_muggins` does, but take a claim of 19 as nineteen points and not as none."""
    if claimed > actual:
        return Settlement(actual, claimed - actual if tournament else 0)
    if claimed == actual:
        return Settlement(claimed + (called if tournament else 0), 0)
    missed = actual - claimed
    return Settlement(claimed, min(called, missed) if tournament else missed)


def hand_claim(points: int) -> int:
    """No hand makes nineteen, so it is what players say for no points."""
    return 0 if points == NINETEEN else points


def check_points(points: object, what: str = "peg") -> None:
    if not isinstance(points, int) or not 0 <= points <= HIGHEST_COUNT:
        raise CribbageError(f"A {what} is a whole number from 0 to {HIGHEST_COUNT}.")
