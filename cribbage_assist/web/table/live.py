"""The part of a game's page that follows the game, and what the phone's projection starts from."""

import json
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any

from ...game import amend
from ...game.deal import order_of_counting
from ...game.events import CardLaid, GoSaid, PegKind, Rematched
from ...game.knowledge import Knowledge, know
from ...game.moves import MOVE_SECONDS, moves_in
from ...game.replay import after
from ...game.seen import hands_laid
from ...game.settings import Seat, Settings, Side
from ...game.state import Game, Peg
from ...ids import stamp_of
from ...phones.stages import Stage, stage_of, stages
from ...scoring.combinations import HIGHEST_COUNT
from ...scoring.hand import Hand
from . import phrases
from .notices import Notice

# A page lists this many of the latest request ids, so that the phone can tell which of its taps have arrived.
_RECENT = 8

# JSON for the phone. The types in static/js/board/projection.js say what each field means.
Board = dict[str, Any]


class Screen(StrEnum):
    """The kinds of page in a game, which differ in what they do when the game changes."""

    BOARD = "board"
    PLAY = "play"
    WATCH = "watch"
    NEWS = "news"
    """An ordinary page, such as the log. It shows a notice of a call or a verdict, and follows a rematch."""
    VERDICT = "verdict"
    """The page that gives a verdict in full, and so needs no notice of it."""
    DISPUTE = "dispute"
    """The page of an open call. It moves on when the call is settled or withdrawn."""


@dataclass(frozen=True, slots=True)
class LiveView:
    screen: Screen
    poll: str
    version: int
    stamp: str
    notice: Notice | None
    follow: str
    """If this address changes while the page is open, the phone goes to it."""
    board: Board | None = None
    game_id: str = ""
    """Blank for watchers, who must not learn it."""
    recent: tuple[str, ...] = ()


def rematch_to_follow(game: Game, url: str) -> str:
    """Screens move to the rematch when it begins. If this game changes after that, they stay to show it."""
    return url if game.log and game.log[-1].event == Rematched() else ""


def live_view(
    game: Game,
    screen: Screen,
    poll: str,
    stamp: str,
    notice: Notice | None,
    follow: str,
    *,
    game_id: str = "",
    board: Board | None = None,
) -> LiveView:
    """The screen will poll with this `stamp`."""
    recent = tuple(entry.request_id for entry in game.log[-_RECENT:] if entry.request_id and game_id)
    return LiveView(screen, poll, game.version, stamp, notice, follow, board, game_id, recent)


def _total(settings: Settings, seat: Seat, hand: Hand) -> dict[str, object]:
    """The button for a hand that was laid in the play. It names any points that unsaid suits could add."""
    points = hand.count().total
    basis = "from the cards laid" if not hand.left_out else f"with no {' or '.join(hand.left_out)}"
    return {"points": points, "label": f"Peg {points} for {phrases.short(settings, seat)}, {basis}"}


def board_data(game: Game, known: Knowledge, *, is_watched: bool = False) -> Board:
    """Watchers cannot undo, and are not told the request id that Undo would name."""
    settings, seats = game.settings, list(map(Seat, range(game.settings.seats)))
    return _position(game, known) | {
        "version": game.version,
        "target": settings.target,
        "teams": settings.teams,
        "seats": [{"name": phrases.short(settings, seat), "side": settings.side_of(seat)} for seat in seats],
        "orders": [[turn._asdict() for turn in order_of_counting(settings, seat)] for seat in seats],
        "moveSeconds": MOVE_SECONDS,
        "reach": HIGHEST_COUNT,
        "warning": phrases.ORDER_WARNING,
        "totals": {seat: _total(settings, seat, five) for seat, five in hands_laid(game, known).items()},
        "isCalled": game.open_call is not None,
        "undo": None if is_watched else _undo(game),
    }


@cache
def stages_json(seats: int, teams: bool) -> str:
    return json.dumps(list(map(_stage, stages(seats, teams))), separators=(",", ":"))


def _position(game: Game, known: Knowledge) -> Board:
    """The part of the board that a tap can change."""
    moves = moves_in(peg for peg in game.taken if peg.holes)
    last = moves[-1][-1] if moves else None
    is_growing = last and last.amended.is_peg(PegKind.PLAIN) and last.deal == game.deal.number
    return _stage(stage_of(game, known)) | {
        "sides": [_standing(game, side, moves) for side in game.settings.sides],
        "winner": game.winner,
        "growing": last.event.side if last and is_growing else None,
        "keyed": known.keyed,
        "cribs": sum(each.has_crib for each in game.deals),
    }


def _stage(stage: Stage) -> Board:
    return {
        "dealer": stage.dealer,
        "due": stage.due,
        "late": stage.late,
        "isUntouched": stage.is_untouched,
        "asksFirstDealer": stage.asks_first_dealer,
        "keysLimit": stage.keys_limit,
        "earlier": stage.earlier,
        "links": stage.links,
    }


def _standing(game: Game, side: Side, moves: list[list[Peg]]) -> Board:
    back = next((move[0].score_before for move in reversed(moves) if move[0].event.side == side), 0)
    hands = sum(peg.event.side == side and peg.amended.is_peg(PegKind.HAND) for peg in game.pegs)
    name = phrases.short_side(game.settings, side)
    return {"name": name, "score": game.scores[side], "back": back, "hands": hands}


def _undo(game: Game) -> Board | None:
    latest, label = game.latest, phrases.undo_label(game)
    if latest is None or not label:
        return None
    undone, peg = after(game, amend.undo(game)), game.latest_peg
    return {
        "label": label,
        "entry": latest.number,
        "stamp": stamp_of(latest.number, latest.at),
        "request": latest.request_id,
        "side": peg.event.side if peg else None,
        "isPlay": isinstance(latest.event, (CardLaid, GoSaid)),
        "leaves": _position(undone, know(undone)),
    }
