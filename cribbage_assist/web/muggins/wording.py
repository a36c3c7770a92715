"""Claims and calls in words."""

from collections.abc import Sequence

from ...game import events
from ...game.events import CallKind, PegKind
from ...game.muggins.claims import main_tap, taps_of
from ...game.settings import Settings
from ...game.state import Game, Peg
from ..table.wording import does, short, short_side


def agreed(game: Game, verdict: events.Settled) -> str:
    """The button that concedes a call, with who gets what."""
    return f"Agreed: {does(game.settings, verdict.caller, 'take')} {verdict.caller_points}"


def move_name(settings: Settings, taps: Sequence[Peg]) -> str:
    """A claim as a sentence: "Bob pegged 14 for the hand."."""
    main = main_tap(taps)
    points = main.event.as_said(sum(peg.event.points for peg in taps))
    name = short_side(settings, main.event.side) if main.seat is None else short(settings, main.seat)
    return pegged(name, points, main.event.kind)


def pegged(name: str, points: int, kind: PegKind) -> str:
    where = f" for the {kind}" if kind.is_count else " in the play" if kind is PegKind.PLAY else ""
    return f"{name} pegged {points or 'nothing'}{where}."


def open_call(game: Game) -> str:
    call = game.open_call
    assert call is not None
    claim, caller = move_name(game.settings, taps_of(game)), short_side(game.settings, call.caller)
    if call.call_kind is CallKind.CHECK:
        return f"{claim} The cards will check it."
    if call.call_kind is CallKind.TOO_MANY:
        return f"{claim} {does(game.settings, call.caller, 'say')} that is too many."
    return f"{claim} {caller} called muggins{f' for {call.missed}' if call.missed else ''}."
