"""Making a call, and settling it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from ...game.dealing.knowledge import Knowledge
from ...game.events import PegKind
from ...game.muggins.claims import taps_of, why_not_callable
from ...game.muggins.open_to_call import Move, latest_moves, possible_claims, unpegged_counts
from ...game.muggins.verdicts import concession
from ...game.settings import Muggins, Side
from ...game.state import Game
from ..pad.view import PadView, RunPadView
from ..table.wording import short, short_side
from . import wording


class About(StrEnum):
    """Which claims the page offers."""

    LAST = "last"
    EARLIER = "earlier"
    UNPEGGED = "unpegged"


@dataclass(frozen=True, slots=True)
class Tap:
    entry: int
    points: int
    is_chosen: bool


@dataclass(frozen=True, slots=True)
class Claim:
    """A move, or a score that nobody pegged, on which muggins could be called."""

    side: Side
    counter: str
    sentence: str
    points: int
    callers: tuple[tuple[Side, str], ...]
    fields: Mapping[str, object]
    taps: tuple[Tap, ...] = ()
    """The side's latest pegs, any of which may be part of the claim."""


@dataclass(frozen=True, slots=True)
class CallView:
    claims: tuple[Claim, ...]
    """The likeliest first."""
    about: About
    tabs: tuple[tuple[About, str], ...]
    closed: str
    """Why the very last move is not the one that is offered, if it is not."""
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
    is_kind_known: bool
    """The claim was named as a hand, a crib or the play, so the pad need not ask which."""
    counter: str
    claims: Mapping[int, str]
    """The entries of each number that the claim may have been. Empty unless the table has to say which."""


def call_view(game: Game, known: Knowledge, about: About | None, of: Side | None) -> CallView:
    """`of` is the side whose cards have been entered already, if any."""
    settings, last = game.settings, next((peg for peg in game.taken[::-1] if not peg.amended.is_award), None)
    moves = sorted((_pegged(game, move) for move in latest_moves(game)), key=lambda claim: claim.side != of)
    # Players take turns, so whoever pegged last is the least likely to have let a score go by.
    unpegged = sorted(
        _unpegged(game, known),
        key=lambda claim: (claim.side != of, last is not None and claim.side == last.event.side),
    )
    claims = {About.LAST: moves[:1], About.EARLIER: moves[1:], About.UNPEGGED: unpegged}
    offered = [each for each in About if claims[each]]
    shown = about if about and about in offered else offered[0]
    labels = {About.LAST: "Last move", About.EARLIER: "Earlier", About.UNPEGGED: "Forgot to peg"}
    why = why_not_callable(game, last) if last and about is None and of is None else None
    return CallView(
        claims=tuple(claims[shown]),
        about=shown,
        tabs=tuple((each, labels[each]) for each in offered),
        closed=f"{wording.move_name(settings, [last])} {why}" if last and why else "",
        plays_muggins=settings.plays_muggins,
        needs_number=settings.muggins is Muggins.TOURNAMENT,
    )


def _callers(game: Game, counter: Side) -> tuple[tuple[Side, str], ...]:
    return tuple((side, short_side(game.settings, side)) for side in game.settings.sides if side != counter)


def _pegged(game: Game, move: Move) -> Claim:
    side, settings = move.taps[0].event.side, game.settings
    taps = tuple(Tap(peg.number, peg.event.points, peg in move.taps) for peg in move.nearby)
    sentence, points = wording.move_name(settings, move.taps), sum(peg.event.points for peg in move.taps)
    counter, callers = short_side(settings, side), _callers(game, side)
    if len(taps) == 1:
        return Claim(side, counter, sentence, points, callers, {"entry": move.taps[0].number})
    return Claim(side, counter, sentence, points, callers, {"from_taps": 1}, taps)


def _unpegged(game: Game, known: Knowledge) -> list[Claim]:
    settings = game.settings
    claims = [
        (settings.side_of(seat), short(settings, seat), kind) for seat, kind in unpegged_counts(game, known)
    ]
    kind = PegKind.PLAY if known.deal.is_showing_in_turn else PegKind.PLAIN
    claims += [(side, short_side(settings, side), kind) for side in settings.sides]
    return [
        Claim(
            side, name, wording.pegged(name, 0, kind), 0, _callers(game, side),
            {"entry": "missed", "side": side, "kind": kind},
        )
        for side, name, kind in claims
    ]  # fmt: skip


def reveal_view(game: Game, pad: PadView | RunPadView | None) -> RevealView:
    entry, call = game.open_call_entry, game.open_call
    assert entry and call
    counter = short_side(game.settings, game.peg(call.claim).event.side)
    question = f"Did {counter} miss {call.missed}?"
    verdict = concession(game)
    missed, label = (call.missed, wording.agreed(game, verdict)) if verdict else (0, "")
    # This is asked whatever the cards come to, so that it hints at nothing.
    possible = possible_claims(game) if pad and not pad.is_play else []
    claims = {
        sum(tap.event.points for tap in taps): " ".join(str(tap.number) for tap in taps) for taps in possible
    }
    said = wording.open_call(game)
    is_kind_known = pad is not None and any(tap.event.kind is pad.kind for tap in taps_of(game))
    return RevealView(
        entry.number,
        said,
        missed,
        question,
        label,
        pad,
        is_kind_known,
        counter,
        claims if possible[1:] else {},
    )
