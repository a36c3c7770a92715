"""Making a call, and settling it."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...game.disputes import concession, why_not_callable
from ...game.events import PegKind
from ...game.knowledge import Knowledge
from ...game.moves import moves_in
from ...game.settings import Muggins, Side
from ...game.state import Game, Peg
from ..pad.view import PadView, RunPadView
from ..table import phrases

# Every count of a four-player show.
_MOVES_OFFERED = 5
_TAPS_OFFERED = 8


@dataclass(frozen=True, slots=True)
class Tap:
    entry: int
    points: int
    is_chosen: bool


@dataclass(frozen=True, slots=True)
class Claim:
    """Something that could be challenged."""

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
    pegs = [peg for peg in game.taken[-_MOVES_OFFERED * _TAPS_OFFERED :] if not peg.amended.is_award]
    moves = [move for move in moves_in(pegs) if not why_not_callable(game, move[-1])]
    pegged = [_pegged(game, move, pegs) for move in reversed(moves[-_MOVES_OFFERED:])]
    unpegged = [_unpegged(game, *each) for each in _could_be_missed(game, known)]
    # A hand that was passed over is likelier to be called than any move but the last.
    claims = (*pegged[:2], *unpegged, *pegged[2:])
    claims = tuple(sorted(claims, key=lambda claim: claim.side != of))
    return CallView(claims, settings.plays_muggins, settings.muggins is Muggins.TOURNAMENT)


def _callers(game: Game, counter: Side) -> tuple[tuple[Side, str], ...]:
    return tuple(
        (side, phrases.short_side(game.settings, side)) for side in game.settings.sides if side != counter
    )


def _pegged(game: Game, move: list[Peg], pegs: list[Peg]) -> Claim:
    side, settings = move[0].event.side, game.settings
    # A slow counter leaves long gaps, so the side's other pegs beside the move are offered too.
    others = [place for place, peg in enumerate(pegs) if peg.event.side != side]
    place = pegs.index(move[0])
    start = max((other + 1 for other in others if other < place), default=0)
    end = min((other for other in others if other > place), default=len(pegs))
    kinds = (PegKind.PLAIN,) if move[0].event.kind.is_count else (PegKind.PLAIN, PegKind.HAND, PegKind.CRIB)
    nearby = [
        peg for peg in pegs[start:end] if peg.amended.is_peg(*kinds) and not why_not_callable(game, peg)
    ]
    offered = [peg for peg in pegs if peg in move or peg in nearby[-_TAPS_OFFERED:]]
    taps = tuple(Tap(peg.number, peg.event.points, peg in move) for peg in offered)
    name, points = phrases.move_name(settings, move), sum(peg.event.points for peg in move)
    if len(taps) == 1:
        return Claim(side, name, points, _callers(game, side), {"entry": move[0].number})
    return Claim(
        side, name, points, _callers(game, side), {"from_taps": 1}, taps, phrases.short_side(settings, side)
    )


def _could_be_missed(game: Game, known: Knowledge) -> list[tuple[Side, PegKind, str]]:
    settings, deal = game.settings, game.deal
    is_ordered = known.deal.dealer is not None and known.deal.in_show
    # Once the game is won no count is due, but one that was passed over can still change who won.
    reached = deal.order.index(known.due) if known.due else len(deal.order)
    turns = [
        *known.late,
        *(turn for turn in deal.order[: reached + 1] if is_ordered and turn in deal.to_count),
    ]
    counts = [
        (settings.side_of(seat), kind, f"{phrases.short(settings, seat)} pegged nothing for the {kind}")
        for seat, kind in turns
    ]
    kind, where = (PegKind.PLAY, " in the play") if is_ordered else (PegKind.PLAIN, "")
    return counts + [
        (side, kind, f"{phrases.short_side(settings, side)} pegged nothing{where}") for side in settings.sides
    ]


def _unpegged(game: Game, side: Side, kind: PegKind, name: str) -> Claim:
    return Claim(side, name, 0, _callers(game, side), {"entry": "missed", "side": side, "kind": kind})


def reveal_view(game: Game, pad: PadView | RunPadView | None) -> RevealView:
    entry, call = game.open_call_entry, game.open_call
    assert entry and call
    counter = phrases.short_side(game.settings, game.peg(call.claim).event.side)
    question = f"Did {counter} miss {call.missed}?"
    verdict = concession(game)
    missed, label = (call.missed, phrases.agreed(game, verdict)) if verdict else (0, "")
    return RevealView(entry.number, phrases.open_call(game), missed, question, label, pad)
