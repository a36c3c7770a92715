"""Undo: taking back the latest tap, with everything that it wrote."""

from dataclasses import dataclass

from ...errors import OutOfTurnError
from ...ids import stamp_of
from ..events import Called, Entry, EntryNumber, Event, Settled, Undone
from ..muggins.claims import LOCKED
from ..state import Game

_STALE = "The board changed before that undo arrived, so nothing was undone."


@dataclass(frozen=True)
class Undo:
    """Take back the latest entry. The fields name the entry that the player saw, so that no other is lost."""

    entry: int | None = None
    stamp: str = ""
    request_id: str = ""
    """A phone that has had no reply does not know its tap's entry number, so it names the request instead."""

    def decide(self, game: Game) -> list[Event]:
        latest, entry = game.latest, self.entry
        if self.request_id:
            made = [each.number for each in game.standing if each.request_id == self.request_id]
            if not made:
                return []
            entry = made[-1]
        elif latest and self.stamp not in ("", stamp_of(latest.number, latest.at)):
            raise OutOfTurnError(_STALE)
        if latest is None:
            raise OutOfTurnError("There is nothing to undo.")
        if entry not in (None, latest.number):
            raise OutOfTurnError(_STALE)
        if isinstance(latest.event, Called):
            raise OutOfTurnError(LOCKED)
        return [Undone(latest.number, goes_with(game, latest))]


def goes_with(game: Game, entry: Entry) -> tuple[EntryNumber, ...]:
    """The other entries to take back with this one.

    They are the rest of its request, the call if this is a verdict, and the same count from another phone.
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
