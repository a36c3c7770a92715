"""Making a call, and settling it."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...game.claims import Move, latest_moves, unpegged_counts
from ...game.disputes import concession
from ...game.events import PegKind
from ...game.knowledge import Knowledge
from ...game.settings import Muggins, Side
from ...game.state import Game
from ..pad.view import PadView, RunPadView
from ..table import phrases


@dataclass(frozen=True, slots=True)
class Tap:
    entry: int
    points: int
    is_chosen: bool


@dataclass(frozen=True, slots=True)
class Claim:
    """A move, or a score that nobody pegged, on which muggins could be called."""

    side: Side
    name: str
    points: int
    callers: tuple[tuple[Side, str], ...]
    fields: Mapping[str, object]
    taps: tuple[Tap, ...] = ()
    """The side's latest pegs, any of which may be part of the claim."""
    pegger: str = ""


@dataclass(frozen=True, slots=True)
class CallView:
    claims: tuple[Claim, ...]
    """The likeliest first."""
    plays_muggins: bool
    needs_number: bool


@dataclass(frozen=True, slots=True)
class RevealView:
    entry: int
    said: str
    agreed: int
    """The points that can be conceded, if the caller has named any."""
    question: str
    agree_label: str
    pad: PadView | RunPadView | None
    """None if the cards came with the claim."""


def call_view(game: Game, known: Knowledge, of: Side | None) -> CallView:
    """`of` is the side whose cards have been entered already, if any."""
    settings = game.settings
    pegged, unpegged = [_pegged(game, move) for move in latest_moves(game)], _unpegged(game, known)
    # A hand that was passed over is likelier to be called than any move but the last.
    claims = (*pegged[:2], *unpegged, *pegged[2:])
    claims = tuple(sorted(claims, key=lambda claim: claim.side != of))
    return CallView(claims, settings.plays_muggins, settings.muggins is Muggins.TOURNAMENT)


def _callers(game: Game, counter: Side) -> tuple[tuple[Side, str], ...]:
    return tuple(
        (side, phrases.short_side(game.settings, side)) for side in game.settings.sides if side != counter
    )


def _pegged(game: Game, move: Move) -> Claim:
    side, settings = move.taps[0].event.side, game.settings
    taps = tuple(Tap(peg.number, peg.event.points, peg in move.taps) for peg in move.nearby)
    name, points = phrases.move_name(settings, move.taps), sum(peg.event.points for peg in move.taps)
    if len(taps) == 1:
        return Claim(side, name, points, _callers(game, side), {"entry": move.taps[0].number})
    return Claim(
        side, name, points, _callers(game, side), {"from_taps": 1}, taps, phrases.short_side(settings, side)
    )


def _unpegged(game: Game, known: Knowledge) -> list[Claim]:
    settings = game.settings
    claims = [
        (settings.side_of(seat), kind, f"{phrases.short(settings, seat)} pegged nothing for the {kind}")
        for seat, kind in unpegged_counts(game, known)
    ]
    kind, where = (PegKind.PLAY, " in the play") if known.deal.is_showing_in_turn else (PegKind.PLAIN, "")
    for side in settings.sides:
        claims.append((side, kind, f"{phrases.short_side(settings, side)} pegged nothing{where}"))
    return [
        Claim(side, name, 0, _callers(game, side), {"entry": "missed", "side": side, "kind": kind})
        for side, kind, name in claims
    ]


def reveal_view(game: Game, pad: PadView | RunPadView | None) -> RevealView:
    entry, call = game.open_call_entry, game.open_call
    assert entry and call
    counter = phrases.short_side(game.settings, game.peg(call.claim).event.side)
    question = f"Did {counter} miss {call.missed}?"
    verdict = concession(game)
    missed, label = (call.missed, phrases.agreed(game, verdict)) if verdict else (0, "")
    return RevealView(entry.number, phrases.open_call(game), missed, question, label, pad)
