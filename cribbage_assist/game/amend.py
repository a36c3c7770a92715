"""Putting the log right: undo, corrections and removals."""

from ..errors import CribbageError, OutOfTurnError
from ..scoring.muggins import check_points
from .events import Called, Corrected, Entry, EntryNumber, Event, Pegged, PegKind, Removed, Settled, Undone
from .settings import Side
from .state import Game, Peg

STALE_UNDO = "The board changed before that undo arrived, so nothing was undone."
LOCKED = "A call has been made on that claim. Settle the call, or cancel it."


def undo(game: Game, entry: int | None = None) -> list[Event]:
    """Take back the latest entry. `entry` is the one that the player saw there."""
    latest = game.latest
    if latest is None:
        raise OutOfTurnError("There is nothing to undo.")
    if entry not in (None, latest.number):
        raise OutOfTurnError(STALE_UNDO)
    if isinstance(latest.event, Called):
        raise OutOfTurnError(LOCKED)
    return [Undone(latest.number, goes_with(game, latest))]


def undo_request(game: Game, request_id: str) -> list[Event]:
    """Undo a tap by its request id, since a phone that has had no reply does not know the entry number."""
    made = [entry for entry in game.standing if entry.request_id == request_id]
    return undo(game, made[-1].number) if made else []


def goes_with(game: Game, entry: Entry) -> tuple[EntryNumber, ...]:
    """The other entries to take back with this one: the rest of its request, and a verdict's call.

    A count that two phones pegged is one count, so both its entries go.
    """
    claim = entry.event.claim if isinstance(entry.event, Settled) else None
    calls = [each for each in game.standing if isinstance(each.event, Called) and each.event.claim == claim]
    requests = {each.request_id for each in (entry, *calls)} - {None}
    together = [each for each in game.standing if each in calls or each.request_id in requests]
    numbers = {entry.number, *(each.number for each in together)}
    return tuple(sorted(_with_repeats(game, numbers) - {entry.number}))


def _with_repeats(game: Game, numbers: set[EntryNumber]) -> set[EntryNumber]:
    numbers = numbers | {peg.repeats for peg in game.pegs if peg.repeats and peg.number in numbers}
    return numbers | {peg.number for peg in game.pegs if peg.repeats in numbers}


def correct(
    game: Game, entry: int, revision: int, side: Side, points: int, kind: PegKind | None = None
) -> list[Event]:
    check_points(points)
    peg = _unchanged(game, entry, revision)
    kind = kind if can_change_kind(peg) else None
    if not peg.amended.is_award:
        points = (kind or peg.event.kind).worth(points)
    return [Corrected(peg.number, side, points, kind)]


def remove(game: Game, entry: int, revision: int) -> list[Event]:
    peg = _unchanged(game, entry, revision)
    if not can_remove(peg):
        raise CribbageError("That score cannot be removed by itself. Correct its points to 0 instead.")
    repeats = tuple(each.number for each in game.pegs if each.repeats == peg.number)
    return [Removed(peg.number, goes_with(game, peg.amended.entry) if peg.amended.is_award else repeats)]


def can_change_kind(peg: Peg) -> bool:
    """Only points that were pegged without cards can change kind. Cards show what the points were for."""
    return peg.amended.is_tapped and peg.evidence is None


def can_remove(peg: Peg) -> bool:
    """A card or a go must stay, since later turns depend on it. So must a claim that has a verdict."""
    return isinstance(peg.amended.entry.event, (Pegged, Settled)) and not peg.amended.verdict


def _unchanged(game: Game, entry: int, revision: int) -> Peg:
    peg = game.peg(entry)
    if game.open_call and entry in (game.open_call.claim, *game.open_call.parts):
        raise OutOfTurnError(LOCKED)
    if revision != peg.amended.revision:
        raise OutOfTurnError("That score was changed on another phone first. This is how it stands now.")
    return peg
