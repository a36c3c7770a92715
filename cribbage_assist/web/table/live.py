"""The part of a game's page that follows the game, and what the phone's projection starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ...game.dealing.knowledge import Knowledge
from ...game.events import CardLaid, GoSaid, PegKind, Rematched, TableEvent
from ...game.mending.undo import goes_with
from ...game.pegging.moves import MOVE_SECONDS, moves_in
from ...game.state import Game, Peg
from ...ids import stamp_of
from . import wording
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


def board_data(game: Game, known: Knowledge, *, is_watched: bool = False) -> Board:
    """Watchers cannot undo, and are not told the request id that Undo would name."""
    settings, dealer = game.settings, known.deal.dealer
    return _standings(game, game.taken) | {
        "version": game.version,
        "target": settings.target,
        "moveSeconds": MOVE_SECONDS,
        "keysLeft": known.keys_left,
        "crib": None if dealer is None else wording.short(settings, dealer),
        "undo": None if is_watched else _undo(game),
    }


def _standings(game: Game, pegs: Sequence[Peg]) -> Board:
    """The part of the board that a tap adds to, as these pegs leave it."""
    moves, target = moves_in(peg for peg in pegs if peg.holes), game.settings.target
    sides = []
    for side in game.settings.sides:
        own = [sum(peg.holes for peg in move) for move in moves if move[0].event.side == side]
        name = wording.short_side(game.settings, side)
        sides.append({"name": name, "score": sum(own), "back": sum(own[:-1])})
    last = moves[-1][-1] if moves else None
    is_growing = last and last.amended.is_peg(PegKind.PLAIN) and last.deal == game.deal.number
    return {
        "sides": sides,
        "winner": next((side for side, each in enumerate(sides) if each["score"] == target), None),
        "growing": last.event.side if last and is_growing else None,
    }


def _undo(game: Game) -> Board | None:
    latest, label = game.latest, wording.undo_label(game)
    if latest is None or not label:
        return None
    # The phone can take away points by itself. Undoing a correction or a verdict shows once it is answered.
    gone, peg = {latest.number, *goes_with(game, latest)}, game.latest_peg
    is_points = isinstance(latest.event, TableEvent)
    return {
        "label": label,
        "entry": latest.number,
        "stamp": stamp_of(latest.number, latest.at),
        "request": latest.request_id,
        "side": peg.event.side if peg else None,
        "isPlay": isinstance(latest.event, (CardLaid, GoSaid)),
        "leaves": _standings(game, [each for each in game.taken if each.number not in gone])
        if is_points
        else None,
    }
