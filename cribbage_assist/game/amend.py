"""Putting the log right: undo, corrections and removals."""

from ..errors import CribbageError, OutOfTurnError
from ..scoring.muggins import check_points, hand_claim
from .events import Called, CardLaid, Corrected, GoSaid, Pegged, PegKind, Removed, Undone
from .state import Game, Line

# Long enough for two people to reach for their phones over the same points.
TWIN_SECONDS = 10
_LOCKED = "A call has been made on that claim. Reveal the cards, or withdraw the call."


def undo(game: Game, entry: int | None = None) -> Undone:
    """Take back the latest entry. `entry` is the one that the player saw there."""
    if game.latest is None:
        raise OutOfTurnError("There is nothing to undo.")
    if entry not in (None, game.latest.number):
        raise OutOfTurnError("The board changed before that undo arrived, so nothing was undone.")
    if isinstance(game.latest.event, Called):
        raise OutOfTurnError(_LOCKED)
    return Undone(game.latest.number)


def correct(
    game: Game, entry: int, revision: int, side: int, points: int, kind: PegKind | None = None
) -> Corrected:
    game.settings.check_side(side)
    check_points(points)
    line = _unchanged(game, entry, revision)
    kind = kind if can_change_kind(line) else None
    is_claim = (kind or line.kind).is_show and not line.is_award
    return Corrected(entry, side, hand_claim(points) if is_claim else points, kind)


def remove(game: Game, entry: int, revision: int) -> Removed:
    line = _unchanged(game, entry, revision)
    if not can_remove(line):
        raise CribbageError("That entry cannot be removed by itself. Correct its points to 0 instead.")
    return Removed(entry)


def can_change_kind(line: Line) -> bool:
    """Only a peg from the keys: cards say for themselves what they were."""
    return isinstance(line.entry.event, Pegged) and line.evidence is None


def can_remove(line: Line) -> bool:
    """Later turns hang on a card in the play, and a verdict on its claim."""
    return not isinstance(line.entry.event, (CardLaid, GoSaid)) and not line.verdict


def twin(game: Game) -> Line | None:
    """A recent peg that another phone also made, for the same side and points, within moments."""
    pegs = [line for line in game.lines[-12:] if isinstance(line.entry.event, Pegged) and line.points]
    for later in reversed(pegs[-3:]):
        for earlier in pegs[: pegs.index(later)]:
            if (
                (earlier.side, earlier.points) == (later.side, later.points)
                and earlier.entry.phone != later.entry.phone
                and abs(earlier.entry.at - later.entry.at) <= TWIN_SECONDS
                and later.revision == later.number
            ):
                return later
    return None


def _unchanged(game: Game, entry: int, revision: int) -> Line:
    line = game.line(entry)
    if game.call and game.call.claim == entry:
        raise OutOfTurnError(_LOCKED)
    if revision != line.revision:
        raise OutOfTurnError("That entry was changed on another phone first. This is how it stands now.")
    return line
